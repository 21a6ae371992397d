"""What happened in a step. The game is played face up, so every event is for the whole table."""

from msgspec import Struct

from sopel_casino.games.poker.state import Seat


class Public(Struct, frozen=True):
    pass


class Dealt(Public, frozen=True):
    seats: tuple[Seat, ...]


class Chose(Public, frozen=True):
    """The new cards come at the showdown, so that nobody draws knowing them."""

    seat: int
    cards_wanted: int
    wild_is_ace: bool


class Folded(Public, frozen=True):
    seat: int


class Left(Public, frozen=True):
    seat: int


class TimedOut(Public, frozen=True):
    seats: tuple[int, ...]


class Showdown(Public, frozen=True):
    hands: dict[int, Seat]
    winners: tuple[int, ...]


class Unopposed(Public, frozen=True):
    winner: int
