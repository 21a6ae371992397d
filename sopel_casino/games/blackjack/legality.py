"""The one judge of moves, behind the prompt, the hint and the move itself."""

from enum import Enum, auto

from sopel_casino.games.blackjack.rules import MOST_HANDS
from sopel_casino.games.blackjack.state import POINTS, Move, State


class Objection(Enum):
    ROUND_OVER = auto()
    NOT_YET = auto()
    FINISHED = auto()
    NOT_IN_A_DUEL = auto()
    CARD_TAKEN = auto()
    UNEQUAL_CARDS = auto()
    TOO_MANY_HANDS = auto()
    ALREADY_SPLIT = auto()
    TOO_FEW_CHIPS = auto()


class Illegal(Exception):
    def __init__(self, objection: Objection) -> None:
        super().__init__(objection)
        self.objection = objection


def objection_to(
    state: State, seat: int, move: Move, wallet: int | None = None
) -> Objection | None:
    """Without a `wallet`, chips are no object."""
    if state.acting is None:
        return Objection.ROUND_OVER
    if seat != state.acting:
        return Objection.FINISHED if state.seats[seat].playing is None else Objection.NOT_YET
    if move is Move.HIT or move is Move.STAND:
        return None
    if state.rules.duel:
        return Objection.NOT_IN_A_DUEL
    hand = state.hand
    if len(hand.cards) > 2:
        return Objection.CARD_TAKEN
    if move is Move.SURRENDER and hand.from_split:
        return Objection.ALREADY_SPLIT
    if move is Move.SPLIT:
        if POINTS[hand.cards[0]] != POINTS[hand.cards[1]]:
            return Objection.UNEQUAL_CARDS
        if len(state.seats[seat].hands) == MOST_HANDS:
            return Objection.TOO_MANY_HANDS
    if move is not Move.SURRENDER and wallet is not None and wallet < state.seats[seat].stake:
        return Objection.TOO_FEW_CHIPS
    return None


def allows(state: State, move: Move, wallet: int | None = None) -> bool:
    """Whether the seat on turn may make this move."""
    return state.acting is not None and objection_to(state, state.acting, move, wallet) is None


def check(state: State, seat: int, move: Move, wallet: int | None) -> None:
    if objection := objection_to(state, seat, move, wallet):
        raise Illegal(objection)
