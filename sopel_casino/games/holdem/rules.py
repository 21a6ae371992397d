"""Hold'em's settings, the state of one hand, and which moves that state allows.

Seats run from the left of the button, so the button is the last. A seat's `bet` is what it has put
in on this street, and the state's `price` is the bet to match. `choices` works out what a seat may
do by the betting rules of the Poker TDA; the prompt, the computer and `require_legal` all go by
it.
"""

from copy import copy
from enum import Enum

from msgspec import Struct, structs

from sopel_casino.core.options import Option, number, timer, whole_number
from sopel_casino.core.phrases import _
from sopel_casino.games.cards import Card
from sopel_casino.games.events import Illegal, Refused

FEWEST_SEATS, MOST_SEATS = 2, 9
FEWEST_BIG_BLINDS, MOST_BIG_BLINDS = 20, 200
"""In a stack that has just been bought."""
TIMEOUTS_TO_SIT_OUT = 2
RESERVE_SECONDS = 60


class Blinds(Struct, frozen=True):
    small: int
    big: int

    def __str__(self) -> str:
        return f"{self.small}/{self.big}"


def read_blinds(text: str) -> Blinds | None:
    """Reads `5/10`."""
    first, second = text.partition("/")[::2]
    small, big = whole_number(first.strip()), whole_number(second.strip())
    return Blinds(small, big) if small and big and small <= big else None


def _spelled_blinds(text: str) -> str | None:
    blinds = read_blinds(text)
    return str(blinds) if blinds else None


SECONDS = timer("holdem_seconds", 45, "seconds for a move in hold'em", 1)
BLINDS = Option(
    "holdem_blinds",
    "5/10",
    "the blinds in hold'em",
    _("a small and a big blind, like 5/10"),
    _spelled_blinds,
)
LEVEL_HANDS = number("holdem_level_hands", 10, "hands until a tournament's blinds rise", 1)

# Not for owners: a series adds these to the settings of each hand that it deals.
HAND_NUMBER = "holdem_hand_number"
DEAD_SMALL_BLIND = "holdem_dead_small_blind"
DEAD_BUTTON = "holdem_dead_button"
TIMEOUTS = "holdem_timeouts"
"""Each seat's timeouts in a row so far, as in `0 2 0`."""


class Verb(Enum):
    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    RAISE = "raise"
    """A bet is a raise from nothing."""


class Move(Struct, frozen=True):
    verb: Verb
    to: int = 0
    """For a raise: the seat's whole bet on this street."""


FOLD, CHECK, CALL = Move(Verb.FOLD), Move(Verb.CHECK), Move(Verb.CALL)


class Action(Struct, frozen=True, array_like=True):
    """A move that was made."""

    seat: int
    verb: Verb
    board: int
    """How many cards of the board were showing."""
    price: int
    """The bet to match before it."""
    to: int
    """The seat's bet on this street after it."""
    added: int
    pot: int
    """Before it."""


class HoldemSeat(Struct, kw_only=True, omit_defaults=True):
    cards: tuple[Card, ...]
    stack: int
    """Chips not yet bet; once the hand is over, all that the seat has."""
    started_with: int
    computer: str | None = None
    ante: int = 0
    """Chips in the main pot that are no part of `started_with` or `paid`."""
    straddle: int = 0
    """A further blind. Only replayed hands have antes and straddles."""
    bet: int = 0
    """On this street."""
    paid: int = 0
    """In the whole hand."""
    won: int = 0
    """From the pots, the seat's own chips in them included."""
    acted_at: int | None = None
    """The bet to match when the seat last moved on this street."""
    folded: bool = False
    will_fold: bool = False
    will_pay: int | None = None
    """The price of an early call, or 0 for a check. Early moves are secret until they are made."""
    left: bool = False
    left_after: int = 0
    """How many actions there had been."""
    shown: bool = False
    timeouts: int = 0
    """In a row."""

    @property
    def away(self) -> bool:
        return self.timeouts >= TIMEOUTS_TO_SIT_OUT

    @property
    def all_in(self) -> bool:
        return self.paid == self.started_with

    @property
    def can_bet(self) -> bool:
        return not self.folded and self.stack > 0

    @property
    def contends(self) -> bool:
        """A leaver is out at once, though the fold is only made when the turn comes."""
        return not self.folded and (self.all_in or not self.left)


class State(Struct, kw_only=True):
    """The engine changes only its own `copy`."""

    blinds: Blinds
    dead_small_blind: bool = False
    """Whoever was due to post it has gone, so the first seat has the big blind."""
    dead_button: bool = False
    """Whoever was due to hold it has gone. The last seat still moves last."""
    seats: list[HoldemSeat]
    full_board: tuple[Card, ...]
    showing: int = 0
    turn: int | None = None
    """None once the hand is over."""
    price: int = 0
    """The bet to match on this street."""
    full_raise: int = 0
    """The least by which the price may be raised."""
    actions: list[Action] = []
    mucked: tuple[int, ...] = ()
    """Seats that give up at the showdown without showing, the first to do so first."""
    number: int = 1
    seconds: int = 45
    key: bytes = b""

    def copy(self) -> "State":
        return structs.replace(self, seats=list(map(copy, self.seats)), actions=[*self.actions])

    @property
    def over(self) -> bool:
        return self.turn is None

    @property
    def board(self) -> tuple[Card, ...]:
        return self.full_board[: self.showing]

    @property
    def pot(self) -> int:
        """The bets on this street included."""
        return sum(seat.ante + seat.paid for seat in self.seats)

    @property
    def button(self) -> int:
        return len(self.seats) - 1

    @property
    def blind_seats(self) -> tuple[int | None, int]:
        return (None, 0) if self.dead_small_blind else blind_seats(len(self.seats))

    @property
    def contenders(self) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if seat.contends]


def blind_seats(seats: int) -> tuple[int, int]:
    """The small and the big blind. Heads-up, the button posts the small one."""
    return (1, 0) if seats == 2 else (0, 1)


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


def is_still_to_move(state: State, index: int) -> bool:
    """Whether the seat has yet to answer the present price."""
    return state.seats[index].acted_at != state.price


def may_show(state: State, index: int) -> bool:
    seat = state.seats[index]
    return state.over and seat.contends and not seat.shown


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
