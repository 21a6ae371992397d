"""What happened. An event's base class is its audience."""

from msgspec import Struct

from sopel_casino.games.uno.cards import Card, Cards, Colour


class TableEvent(Struct, frozen=True):
    """Anyone may know. It never carries a card that is not face up."""


class SeatEvent(Struct, frozen=True):
    """Only this seat may know."""

    seat: int


Event = TableEvent | SeatEvent


class Started(TableEvent, frozen=True):
    first_card: Card


class Played(TableEvent, frozen=True):
    seat: int
    card: Card
    colour: Colour | None
    after_drawing: bool


class ColourNamed(TableEvent, frozen=True):
    seat: int
    colour: Colour


class ColourPicked(TableEvent, frozen=True):
    """By chance, for a player who left or timed out."""

    seat: int
    colour: Colour


class Passed(TableEvent, frozen=True):
    seat: int
    drew: bool


class Skipped(TableEvent, frozen=True):
    seat: int


class Reversed(TableEvent, frozen=True):
    pass


class Took(TableEvent, frozen=True):
    """Penalty cards."""

    seat: int
    count: int
    loses_turn: bool = False


class Called(TableEvent, frozen=True):
    seat: int


class Caught(TableEvent, frozen=True):
    seat: int
    by: int


class Challenged(TableEvent, frozen=True):
    seat: int
    by: int
    bluffed: bool


class Reshuffled(TableEvent, frozen=True):
    pass


class TimedOut(TableEvent, frozen=True):
    seat: int


class Resumed(TableEvent, frozen=True):
    """An idler drew before anyone jumped in."""

    seat: int


class PassedOver(TableEvent, frozen=True):
    seat: int
    count: int


class Left(TableEvent, frozen=True):
    seat: int
    idle: bool = False


class Joined(TableEvent, frozen=True):
    seat: int
    count: int
    again: bool


class WentOut(TableEvent, frozen=True):
    """Only when play goes on: otherwise the ending tells it."""

    seat: int
    place: int


class Dealt(SeatEvent, frozen=True):
    """The seat has a hand that it has not seen."""


class Prompted(SeatEvent, frozen=True):
    """The seat has a new decision to make."""


class Drew(SeatEvent, frozen=True):
    cards: Cards


class Shown(SeatEvent, frozen=True):
    attacker: int
    hand: Cards
