"""What a game reports: what happened, or why a move did not.

An event's base class says who may know of it. Those that several games share stand here, and each
game's own in its `events` module.
"""

from enum import Enum

from msgspec import Struct


class Event(Struct, frozen=True):
    """Anyone may know, unless it is a `SeatEvent`. It holds no wording."""


class SeatEvent(Event, frozen=True):
    """Only this seat may know."""

    seat: int


class Objection(Struct, frozen=True):
    """What is wrong with a move, as fields."""


class Unreadable(Objection, frozen=True):
    """The words name no card, colour or move at all."""


class Illegal(Objection, frozen=True):
    """The move is understood, but the rules do not allow it now."""


class Refused(Exception):
    """Nothing changed."""

    def __init__(self, objection: Objection) -> None:
        super().__init__(objection)
        self.objection = objection


class Left(Event, frozen=True):
    seat: int


class TimedOut(Event, frozen=True):
    seat: int


class Topic(Enum):
    """What anyone may ask about, by the question's verb."""

    STATUS = "status"
    TURN = "turn"
    TOP = "top"
    ORDER = "order"
    COUNT = "count"
    STATS = "stats"
    STACKS = "stacks"
    POT = "pot"


class Asked(Event, frozen=True):
    topic: Topic


class HandAsked(SeatEvent, frozen=True):
    """The seat sees its hidden cards again."""
