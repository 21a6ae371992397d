"""What happened in a step. The game is played face up, so only a hint is private."""

from sopel_casino.games.events import Event, SeatEvent
from sopel_casino.games.poker.rules import Places, PokerSeat


class DealtFaceUp(Event, frozen=True):
    seats: tuple[PokerSeat, ...]


class Chose(Event, frozen=True):
    """The new cards come at the showdown, so that nobody draws knowing them."""

    seat: int
    cards_wanted: int
    wild_is_ace: bool
    is_correction: bool = False


class Folded(Event, frozen=True):
    seat: int


class TimeRanOut(Event, frozen=True):
    seats: tuple[int, ...]


class Showdown(Event, frozen=True):
    hands: dict[int, PokerSeat]
    winners: tuple[int, ...]


class Unopposed(Event, frozen=True):
    winner: int


class OpenHandAsked(Event, frozen=True):
    seat: int


class PokerHint(SeatEvent, frozen=True):
    discards: Places
    chance: float
    """Of ending with the best hand."""
