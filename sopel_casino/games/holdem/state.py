"""One hand. Seats run from the left of the button, so the button is the last."""

from copy import copy
from enum import Enum

from msgspec import Struct, structs

from sopel_casino.games.cards import Card
from sopel_casino.games.holdem.rules import TIMEOUTS_TO_SIT_OUT, Blinds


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


class Seat(Struct, kw_only=True, omit_defaults=True):
    cards: tuple[Card, ...]
    stack: int
    """Chips not yet bet; once the hand is over, all that the seat has."""
    started_with: int
    computer: str | None = None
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
    """A secret until its turn comes."""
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
    """The engine changes only its own `draft`."""

    blinds: Blinds
    seats: list[Seat]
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

    def draft(self) -> "State":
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
        return sum(seat.paid for seat in self.seats)

    @property
    def button(self) -> int:
        return len(self.seats) - 1

    @property
    def contenders(self) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if seat.contends]


def blind_seats(seats: int) -> tuple[int, int]:
    """The small and the big blind. Heads-up, the button posts the small one."""
    return (1, 0) if seats == 2 else (0, 1)
