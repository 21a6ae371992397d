"""The one judge of moves, behind the prompt, the hint and the move itself."""

from enum import Enum, auto

from sopel_casino.games.blackjack.rules import MOST_HANDS
from sopel_casino.games.blackjack.state import POINTS, Move, State
from sopel_casino.games.events import Illegal, Refused


class Fault(Enum):
    ROUND_OVER = auto()
    NOT_YET = auto()
    FINISHED = auto()
    NOT_IN_A_DUEL = auto()
    CARD_TAKEN = auto()
    UNEQUAL_CARDS = auto()
    TOO_MANY_HANDS = auto()
    ALREADY_SPLIT = auto()
    TOO_FEW_CHIPS = auto()


class IllegalMove(Illegal, frozen=True):
    fault: Fault
    move: Move
    wallet: int | None = None


def fault_in(state: State, seat: int, move: Move, wallet: int | None = None) -> Fault | None:
    """Without a `wallet`, chips are no object."""
    if state.acting is None:
        return Fault.ROUND_OVER
    if seat != state.acting:
        return Fault.FINISHED if state.seats[seat].playing is None else Fault.NOT_YET
    if move is Move.HIT or move is Move.STAND:
        return None
    if state.rules.duel:
        return Fault.NOT_IN_A_DUEL
    hand = state.hand
    if len(hand.cards) > 2:
        return Fault.CARD_TAKEN
    if move is Move.SURRENDER and hand.from_split:
        return Fault.ALREADY_SPLIT
    if move is Move.SPLIT:
        if POINTS[hand.cards[0]] != POINTS[hand.cards[1]]:
            return Fault.UNEQUAL_CARDS
        if len(state.seats[seat].hands) == MOST_HANDS:
            return Fault.TOO_MANY_HANDS
    if move is not Move.SURRENDER and wallet is not None and wallet < state.seats[seat].stake:
        return Fault.TOO_FEW_CHIPS
    return None


def allows(state: State, move: Move, wallet: int | None = None) -> bool:
    """Whether the seat on turn may make this move."""
    return state.acting is not None and fault_in(state, state.acting, move, wallet) is None


def check(state: State, seat: int, move: Move, wallet: int | None) -> None:
    if fault := fault_in(state, seat, move, wallet):
        raise Refused(IllegalMove(fault, move, wallet))
