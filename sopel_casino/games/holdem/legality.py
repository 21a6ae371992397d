"""Which moves are open, by the betting rules of the Poker TDA."""

from msgspec import Struct

from sopel_casino.games.events import Illegal, Refused
from sopel_casino.games.holdem.state import Move, State, Verb


class HandOver(Illegal, frozen=True):
    pass


class OutOfHand(Illegal, frozen=True):
    pass


class AlreadyAllIn(Illegal, frozen=True):
    pass


class NotYourTurn(Illegal, frozen=True):
    turn: int


class MustPay(Illegal, frozen=True):
    to_call: int


class NotReopened(Illegal, frozen=True):
    """Only an all-in short of a full raise has come since the seat moved."""


class NobodyToRaise(Illegal, frozen=True):
    pass


class TooLittle(Illegal, frozen=True):
    least: int


class TooMuch(Illegal, frozen=True):
    most: int


class NothingToShow(Illegal, frozen=True):
    pass


class Choices(Struct, frozen=True):
    to_call: int
    """No more than the seat has."""
    least: int
    most: int
    """The smallest and largest total to raise to, if `no_raise` is None."""
    no_raise: Illegal | None


def choices(state: State, index: int) -> Choices:
    seat = state.seats[index]
    most = seat.bet + seat.stack
    others = (other for other in state.seats if other is not seat and not other.folded)
    no_raise: Illegal | None = None
    if most <= state.price:
        no_raise = TooMuch(most)
    elif not any(other.bet + other.stack > state.price for other in others):
        no_raise = NobodyToRaise()
    elif seat.acted_at is not None and state.price - seat.acted_at < state.full_raise:
        no_raise = NotReopened()
    least = min(state.price + state.full_raise, most)
    return Choices(min(state.price, most) - seat.bet, least, most, no_raise)


def require_stake(state: State, index: int) -> None:
    """The seat still has a decision to make, now or later."""
    if state.over:
        raise Refused(HandOver())
    if not state.seats[index].contends:
        raise Refused(OutOfHand())
    if state.seats[index].all_in:
        raise Refused(AlreadyAllIn())


def require_turn(state: State, index: int) -> None:
    require_stake(state, index)
    if state.turn is not None and state.turn != index:
        raise Refused(NotYourTurn(state.turn))


def require_legal(state: State, index: int, move: Move) -> None:
    require_turn(state, index)
    open_ = choices(state, index)
    if move.verb is Verb.CHECK and open_.to_call:
        raise Refused(MustPay(open_.to_call))
    if move.verb is Verb.RAISE:
        if open_.no_raise is not None:
            raise Refused(open_.no_raise)
        if move.to > open_.most:
            raise Refused(TooMuch(open_.most))
        if move.to < open_.least:
            raise Refused(TooLittle(open_.least))
