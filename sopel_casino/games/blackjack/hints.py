"""The best move, and the reason to give for it."""

from enum import Enum, auto

from sopel_casino.games.blackjack.duel_strategy import duel_move
from sopel_casino.games.blackjack.legality import check
from sopel_casino.games.blackjack.state import BLACKJACK, Move, State, count
from sopel_casino.games.blackjack.strategy import basic_move
from sopel_casino.games.events import SeatEvent


class Reason(Enum):
    CANNOT_BUST = auto()
    STANDING_IS_WORSE = auto()
    DEALER_MAY_BUST = auto()
    DRAWING_IS_WORSE = auto()
    FAVOURITE = auto()
    BETTER_AS_TWO = auto()
    CHEAPER_TO_GIVE_UP = auto()
    NO_CARD_HELPS = auto()
    TOO_LOW_FOR_DUEL = auto()
    ENOUGH_FOR_DUEL = auto()
    POOR_ODDS = auto()


class Hint(SeatEvent, frozen=True):
    move: Move
    reason: Reason


def hint(state: State, seat: int, wallet: int | None) -> Hint:
    check(state, seat, Move.STAND, wallet)
    if state.offered:
        return Hint(seat, Move.DECLINE, Reason.POOR_ODDS)
    total, soft = count(state.hand.cards)
    if not state.rules.duel:
        move = basic_move(state, wallet)
        return Hint(seat, move, _against_dealer(move, total, soft))
    move = duel_move(state.hand, len(state.contenders) - 1)
    if total >= BLACKJACK:
        return Hint(seat, move, Reason.NO_CARD_HELPS)
    return Hint(seat, move, Reason.TOO_LOW_FOR_DUEL if move is Move.HIT else Reason.ENOUGH_FOR_DUEL)


def _against_dealer(move: Move, total: int, soft: bool) -> Reason:
    match move:
        case Move.HIT:
            return Reason.CANNOT_BUST if soft or total <= 11 else Reason.STANDING_IS_WORSE
        case Move.STAND:
            return Reason.DEALER_MAY_BUST if total < 17 else Reason.DRAWING_IS_WORSE
        case Move.DOUBLE:
            return Reason.FAVOURITE
        case Move.SPLIT:
            return Reason.BETTER_AS_TWO
        case Move.SURRENDER:
            return Reason.CHEAPER_TO_GIVE_UP
        case Move.INSURE | Move.DECLINE:
            return Reason.POOR_ODDS
