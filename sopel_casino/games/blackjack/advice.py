"""What one player is told on asking or erring: help, hints and refusals."""

from sopel_casino.games.base import Scene
from sopel_casino.games.blackjack.duel_strategy import duel_move
from sopel_casino.games.blackjack.legality import Objection
from sopel_casino.games.blackjack.notation import typed
from sopel_casino.games.blackjack.rules import MOST_HANDS
from sopel_casino.games.blackjack.state import BLACKJACK, POINTS, Move, State, count
from sopel_casino.games.blackjack.strategy import basic_move
from sopel_casino.games.blackjack.wording import choices
from sopel_casino.text import counted

_WHY_NOT = {
    Objection.NOT_IN_A_DUEL: "You cannot {move} in a duel.",
    Objection.CARD_TAKEN: "You cannot {move} after taking a card.",
    Objection.UNEQUAL_CARDS: "You can split only two cards of equal value.",
    Objection.TOO_MANY_HANDS: f"You cannot split into more than {MOST_HANDS} hands.",
    Objection.ALREADY_SPLIT: "You cannot surrender after a split.",
    Objection.TOO_FEW_CHIPS: "To {move} takes {stake} more, and you have {wallet:,}.",
}


def help_lines(topic: str, prefix: str) -> list[str]:
    duel = (
        f"{prefix}blackjack duel is for 2 to 7 players, with private hands and no dealer. Take "
        f"turns with {prefix}card and {prefix}enough; the highest total up to 21 takes it."
    )
    if topic == "duel":
        return [duel]
    return [
        f"{prefix}blackjack opens a table, {prefix}join takes a seat and {prefix}deal starts at "
        f"once. Get closer to 21 than the dealer without going over: {prefix}card takes a card "
        f"and {prefix}enough stops. Aces count 11 or 1, faces 10.",
        f"On two cards you may {prefix}double (twice the bet, one last card), {prefix}split equal "
        f"values or {prefix}surrender half the bet. {prefix}hint suggests a move and "
        f"{prefix}status shows the table. Scores: {prefix}blackjack stats, {prefix}blackjack top.",
        duel,
    ]


def refusal(state: State, move: Move, objection: Objection, scene: Scene) -> str:
    if state.acting is None:
        return f"This round is over. {scene.prefix}blackjack opens another."
    if objection is Objection.NOT_YET:
        return f"It is {scene.names[state.acting]}'s turn. Yours is still to come."
    if objection is Objection.FINISHED:
        return f"Your hand is finished. It is {scene.names[state.acting]}'s turn."
    stake = counted(state.seats[state.acting].stake, "chip")
    why = _WHY_NOT[objection].format(move=move.value, stake=stake, wallet=scene.wallet)
    return f"{why} Type {choices(state, scene.prefix, scene.wallet)}."


def hint(state: State, prefix: str, wallet: int | None) -> str:
    """For the seat on turn."""
    total, soft = count(state.hand.cards)
    holding = f"soft {total}" if soft else str(total)
    if state.rules.duel:
        rivals = len(state.contenders) - 1
        move = duel_move(state.hand, rivals)
        if total >= BLACKJACK:
            return f"{typed(move, prefix)} (no card can help {total})"
        verdict = "is too low" if move is Move.HIT else "is worth keeping"
        return f"{typed(move, prefix)} ({holding} {verdict} against {counted(rivals, 'rival')})"
    move = basic_move(state, wallet)
    up_card = POINTS[state.dealer.cards[0]]
    against = f"{holding} against the dealer's {'ace' if up_card == 1 else up_card}"
    return f"{typed(move, prefix)} ({against}: {_reason(move, total, soft)})"


def _reason(move: Move, total: int, soft: bool) -> str:
    match move:
        case Move.HIT if soft or total <= 11:
            return "one card cannot bust you"
        case Move.HIT:
            return "standing loses more often than drawing"
        case Move.STAND if total < 17:
            return "let the dealer risk the bust"
        case Move.STAND:
            return "another card would do more harm than good"
        case Move.DOUBLE:
            return "with one more card you are the favourite"
        case Move.SPLIT:
            return "these cards do better as two hands"
        case Move.SURRENDER:
            return "playing on costs more than half a bet on average"
