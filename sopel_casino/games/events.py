"""What a game reports: what happened, or why a move did not."""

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


class TableAsked(Event, frozen=True):
    pass


class TurnAsked(Event, frozen=True):
    pass
