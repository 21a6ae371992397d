"""What happened in a step. An event's base class says who may know."""

from msgspec import Struct

from sopel_casino.games.blackjack.state import Hand, Seat


class Public(Struct, frozen=True):
    """For the whole table."""


class Private(Struct, frozen=True):
    """For one seat."""

    seat: int


class Shown(Public, frozen=True):
    """A seat's face-up hands, newly dealt or changed."""

    seat: int
    hands: tuple[Hand, ...]


class DealtFaceDown(Public, frozen=True):
    pass


class StoodFaceDown(Public, frozen=True):
    """A duellist has finished, whether on 12, on 21 or bust."""

    seat: int
    cards_held: int


class TimedOut(Public, frozen=True):
    seat: int


class Left(Public, frozen=True):
    seat: int


class Ended(Public, frozen=True):
    """Every card is turned over."""

    seats: tuple[Seat, ...]
    dealer: Hand


class Received(Private, frozen=True):
    """A duellist's hand, newly dealt or one card longer."""

    hand: Hand


Event = Public | Private
