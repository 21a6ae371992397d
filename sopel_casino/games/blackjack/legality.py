"""The one judge of moves, behind the prompt, the hint and the move itself."""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import zip_longest

from sopel_casino.games.blackjack.rules import MOST_HANDS
from sopel_casino.games.blackjack.state import INSURANCE_MOVES, POINTS, Hand, Move, Seat, State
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
    NO_INSURANCE = auto()
    OTHERS_INSURING = auto()


class IllegalMove(Illegal, frozen=True):
    fault: Fault
    move: Move
    wallet: int | None = None


def fault_in(state: State, seat: int, move: Move, wallet: int | None = None) -> Fault | None:
    """Without a `wallet`, chips are no object."""
    if state.is_over:
        return Fault.ROUND_OVER
    if state.offered:
        return _fault_in_answer(state, seat, move, wallet)
    if move in INSURANCE_MOVES:
        return Fault.NO_INSURANCE
    if seat != state.acting:
        return Fault.FINISHED if state.seats[seat].playing is None else Fault.NOT_YET
    if move is Move.HIT or move is Move.STAND:
        return None
    if state.rules.duel:
        return Fault.NOT_IN_A_DUEL
    return _fault_in_extra(state.seats[seat], state.hand, move, wallet)


def _fault_in_answer(state: State, number: int, move: Move, wallet: int | None) -> Fault | None:
    """Playing on is an answer too. It is judged before the peek, so a refusal tells nothing."""
    seat = state.seats[number]
    if number not in state.offered:
        return Fault.OTHERS_INSURING
    if move is Move.INSURE:
        return None if _covers(wallet, seat.insurance_price) else Fault.TOO_FEW_CHIPS
    if move in (Move.DECLINE, Move.HIT, Move.STAND):
        return None
    return _fault_in_extra(seat, seat.hands[0], move, wallet)


def _fault_in_extra(seat: Seat, hand: Hand, move: Move, wallet: int | None) -> Fault | None:
    """A double, a split or a surrender."""
    if len(hand.cards) > 2:
        return Fault.CARD_TAKEN
    if move is Move.SURRENDER and hand.from_split:
        return Fault.ALREADY_SPLIT
    if move is Move.SPLIT:
        if POINTS[hand.cards[0]] != POINTS[hand.cards[1]]:
            return Fault.UNEQUAL_CARDS
        if len(seat.hands) == MOST_HANDS:
            return Fault.TOO_MANY_HANDS
    if move is not Move.SURRENDER and not _covers(wallet, seat.stake):
        return Fault.TOO_FEW_CHIPS
    return None


def _covers(wallet: int | None, chips: int) -> bool:
    return wallet is None or wallet >= chips


def insurable(state: State, wallets: Sequence[int | None]) -> tuple[int, ...]:
    """The seats that are offered insurance on this deal."""
    if not state.rules.insurance or state.rules.duel or POINTS[state.dealer.cards[0]] != 1:
        return ()
    prices = (seat.insurance_price for seat in state.seats)
    return tuple(
        number
        for number, (price, wallet) in enumerate(zip_longest(prices, wallets))
        if price and _covers(wallet, price)
    )


def allows(state: State, move: Move, wallet: int | None = None) -> bool:
    """Whether the seat on turn may make this move."""
    return state.acting is not None and fault_in(state, state.acting, move, wallet) is None


def check(state: State, seat: int, move: Move, wallet: int | None) -> None:
    if fault := fault_in(state, seat, move, wallet):
        raise Refused(IllegalMove(fault, move, wallet))
