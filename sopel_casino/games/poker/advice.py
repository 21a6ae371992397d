"""What one player is told on asking or erring: help, hints and refusals."""

from sopel_casino.games.cards import painted
from sopel_casino.games.poker.legality import Objection
from sopel_casino.games.poker.notation import typed
from sopel_casino.games.poker.state import State, without
from sopel_casino.games.poker.strategy import best_draw

_LIMIT = "You may take three new cards, or four if the one you keep is an ace or a WILD."

_OVERVIEW = (
    "{prefix}poker calls a hand of five-card draw, face up, and the first five to type "
    "{prefix}deal play. Everyone draws once: {prefix}draw 1 4 swaps the first and fourth cards, "
    "{prefix}keep holds all five, {prefix}fold gives up.",
    "Best first: five of a kind, straight flush, four of a kind, full house, flush, straight, "
    "three of a kind, two pair, pair, high card. A WILD is whichever card helps most.",
    "More: {prefix}poker help deal, draw, keep or fold. {prefix}hint suggests a draw. "
    "Scores: {prefix}poker stats, {prefix}poker top.",
)
_TOPICS = {
    "deal": (
        "After {prefix}poker, type {prefix}deal for one of five seats. Everyone gets five cards "
        "face up. If you sit alone, the bot deals itself a hand and never draws to it.",
    ),
    "draw": (
        "{prefix}draw 3 5, or {prefix}draw 35, swaps your third and fifth cards from the left. "
        "{prefix}draw alone holds all five. New cards come once everyone has chosen.",
        f"{_LIMIT} A WILD kept that way becomes an ace of any suit.",
    ),
    "keep": (
        "{prefix}keep 2 5, or {prefix}keep 25, holds your second and fifth cards from the left "
        "and swaps the others. {prefix}keep alone holds all five.",
        f"{_LIMIT} A WILD kept that way becomes an ace of any suit.",
    ),
    "fold": (
        "{prefix}fold gives up the hand, before or after your draw, and so does leaving. "
        "If all but one fold, the hand goes to that player.",
    ),
}
_WHY_NOT = {
    Objection.HAND_OVER: "This hand is over. {prefix}poker calls another.",
    Objection.OUT_OF_HAND: "You have folded. You can play again in the next hand.",
    Objection.ALREADY_DRAWN: "You have made your one draw. Wait for the others, or {prefix}fold.",
    Objection.TOO_MANY: f"{_LIMIT} Try {{prefix}}draw 3 4 5 or {{prefix}}keep 1 2.",
}


def help_lines(topic: str, prefix: str) -> list[str]:
    return [line.format(prefix=prefix) for line in _TOPICS.get(topic, _OVERVIEW)]


def refusal(objection: Objection, prefix: str) -> str:
    return _WHY_NOT[objection].format(prefix=prefix)


def hint(state: State, seat: int, prefix: str) -> str:
    discards, chance = best_draw(state, seat)
    kept = painted(without(state.seats[seat].cards, discards)) if discards else "all five"
    return f"{typed(discards, prefix)} (holding {kept} comes out best {_how_often(chance)})"


def _how_often(chance: float) -> str:
    if chance < 0.01:
        return "less than 1% of the time, and no draw does better"
    if chance > 0.99:
        return "more than 99% of the time"
    return f"about {chance:.0%} of the time"
