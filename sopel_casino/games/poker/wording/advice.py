"""What one player is told on asking or erring: help, hints and refusals."""

from sopel_casino.core.phrases import Percentage, Text, _, sentences
from sopel_casino.games.cards import painted
from sopel_casino.games.events import Objection
from sopel_casino.games.poker.events import Hint
from sopel_casino.games.poker.legality import Fault, IllegalMove
from sopel_casino.games.poker.notation import NoSuchPlace, spell
from sopel_casino.games.poker.state import State, without
from sopel_casino.games.wording import command

_LIMIT = _("You may take three new cards, or four if the one you keep is an ace or a WILD.")
_LIMIT_IN_FULL = sentences(_LIMIT, _("A WILD kept that way becomes an ace of any suit."))

OVERVIEW = (
    _(
        "{prefix}poker calls a hand of five-card draw, face up, and the first five to type "
        "{prefix}deal play. Everyone draws once: {prefix}draw 1 4 swaps the first and fourth "
        "cards, {prefix}keep holds all five, {prefix}fold gives up. To bet, add an amount: "
        "{prefix}poker 20 makes a pot of 20 chips each."
    ),
    _(
        "Best first: five of a kind, straight flush, four of a kind, full house, flush, straight, "
        "three of a kind, two pair, pair, high card. A WILD is whichever card helps most."
    ),
    # TRANSLATORS: Keep `deal` `draw` `keep` `fold`.
    _(
        "More: {prefix}poker help deal, draw, keep or fold. {prefix}hint suggests a draw. "
        "Scores: {prefix}poker stats, {prefix}poker top."
    ),
)
TOPICS: dict[str, tuple[Text, ...]] = {
    "deal": (
        _(
            "After {prefix}poker, type {prefix}deal for one of five seats. Everyone gets five "
            "cards face up. If you sit alone, the bot deals itself a hand and never draws to it."
        ),
    ),
    "draw": (
        _(
            "{prefix}draw 3 5, or {prefix}draw 35, swaps your third and fifth cards from the left. "
            "{prefix}draw alone holds all five. New cards come once everyone has chosen, and "
            "until then you can choose again."
        ),
        _LIMIT_IN_FULL,
    ),
    "keep": (
        _(
            "{prefix}keep 2 5, or {prefix}keep 25, holds your second and fifth cards from the left "
            "and swaps the others. {prefix}keep alone holds all five."
        ),
        _LIMIT_IN_FULL,
    ),
    "fold": (
        _(
            "{prefix}fold gives up the hand, before or after your draw, and so does leaving. "
            "If all but one fold, the hand goes to that player."
        ),
    ),
}
_WHY_NOT = {
    Fault.HAND_OVER: _("This hand is over. {prefix}poker calls another."),
    Fault.OUT_OF_HAND: _("You have folded. You can play again in the next hand."),
    Fault.TOO_MANY: sentences(_LIMIT, _("Try {prefix}draw 3 4 5 or {prefix}keep 1 2.")),
}


def refusal(objection: Objection) -> Text:
    if isinstance(objection, IllegalMove):
        return _WHY_NOT[objection.fault]
    assert isinstance(objection, NoSuchPlace)
    return _(
        "There is no card {number}. They are numbered 1 to 5 from the left, as in {example}.",
        number=objection.number,
        example=command(f"{objection.verb} 1 2"),
    )


def hint(state: State, hint: Hint) -> Text:
    move = command(spell(hint.discards))
    kept = without(state.seats[hint.seat].cards, hint.discards)
    # TRANSLATORS: "holding all five".
    cards = painted(kept) if hint.discards else _("all five")
    if hint.chance < 0.01:
        return _(
            "{move} (holding {cards} comes out best less than {odds} of the time, "
            "and no draw does better)",
            move=move,
            cards=cards,
            odds=Percentage(0.01),
        )
    if hint.chance > 0.99:
        return _(
            "{move} (holding {cards} comes out best more than {odds} of the time)",
            move=move,
            cards=cards,
            odds=Percentage(0.99),
        )
    # TRANSLATORS: {move} is a command, {cards} are those kept, and {odds} is "40%".
    return _(
        "{move} (holding {cards} comes out best about {odds} of the time)",
        move=move,
        cards=cards,
        odds=Percentage(hint.chance),
    )
