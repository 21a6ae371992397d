"""What happened. A public event never carries a card that is not face up."""

from enum import Enum, auto

from sopel_casino.games.events import Event, SeatEvent
from sopel_casino.games.uno.cards import Card, Cards, Colour
from sopel_casino.games.uno.rules import Ending


class Started(Event, frozen=True):
    first_card: Card


class Played(Event, frozen=True):
    seat: int
    card: Card
    colour: Colour | None
    drew: int
    """How many cards the player drew first."""


class ColourNamed(Event, frozen=True):
    seat: int
    colour: Colour


class ColourPicked(Event, frozen=True):
    """By chance, for a player who left or timed out."""

    seat: int
    colour: Colour


class Passed(Event, frozen=True):
    seat: int
    drew: int


class Skipped(Event, frozen=True):
    seat: int


class Reversed(Event, frozen=True):
    pass


class Swapped(Event, frozen=True):
    seat: int
    other: int
    gave: int
    got: int


class HandsPassed(Event, frozen=True):
    """Each to the next player."""


class Took(Event, frozen=True):
    """Penalty cards."""

    seat: int
    count: int


class Called(Event, frozen=True):
    seat: int


class Caught(Event, frozen=True):
    seat: int
    by: int


class Challenged(Event, frozen=True):
    seat: int
    by: int
    bluffed: bool


class Reshuffled(Event, frozen=True):
    pass


class Resumed(Event, frozen=True):
    """An idler drew before anyone jumped in."""

    seat: int


class PassedOver(Event, frozen=True):
    seat: int
    count: int


class IdledOut(Event, frozen=True):
    seat: int


class JoinedLate(Event, frozen=True):
    seat: int
    count: int
    again: bool


class WentOut(Event, frozen=True):
    """Only when play goes on: otherwise the ending tells it."""

    seat: int
    place: int


class GameEnded(Event, frozen=True):
    ending: Ending


class NewHand(SeatEvent, frozen=True):
    """The seat has a hand that it has not seen."""


class Prompted(SeatEvent, frozen=True):
    """The seat has a new decision to make."""


class Drew(SeatEvent, frozen=True):
    cards: Cards


class Revealed(SeatEvent, frozen=True):
    attacker: int
    hand: Cards


class Recapped(Event, frozen=True):
    pass


class HandRecapped(SeatEvent, frozen=True):
    pass


class Cost(Enum):
    SEAT = auto()
    COLOUR = auto()
    GAME = auto()
    TURN = auto()


class Warned(SeatEvent, frozen=True):
    """What a timeout would cost."""

    cost: Cost
