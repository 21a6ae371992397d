"""What happened in a step. An event's base class says who may know."""

from sopel_casino.games.blackjack.rules import BlackjackSeat, Hand
from sopel_casino.games.events import Event, SeatEvent


class HandsChanged(Event, frozen=True):
    """A seat's face-up hands, newly dealt or changed."""

    seat: int
    hands: tuple[Hand, ...]


class DealtFaceDown(Event, frozen=True):
    pass


class StoodFaceDown(Event, frozen=True):
    """A duellist has finished, whether on 12, on 21 or bust."""

    seat: int
    cards_held: int


class Answered(SeatEvent, frozen=True):
    """To the offer of insurance, while others have yet to."""

    is_insured: bool


class Peeked(Event, frozen=True):
    """All have answered the offer of insurance, and the dealer has looked at the hole card."""

    insurance: tuple[int, ...]
    """Each seat's."""
    natural: bool


class StandLooms(Event, frozen=True):
    """A timeout would make the seat on turn stand."""


class RoundEnded(Event, frozen=True):
    """Every card is turned over."""

    seats: tuple[BlackjackSeat, ...]
    dealer: Hand


class Received(SeatEvent, frozen=True):
    """A duellist's hand, newly dealt or one card longer."""

    hand: Hand
