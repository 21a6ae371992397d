"""What happens in a hand, and what may be asked about it."""

from sopel_casino.games.cards import Card
from sopel_casino.games.events import Event, SeatEvent
from sopel_casino.games.holdem.rules import Action, Move


class BlindsPosted(Event, frozen=True):
    small: int
    big: int
    """What the blinds could pay."""


class HoleCards(SeatEvent, frozen=True):
    cards: tuple[Card, ...]
    board: tuple[Card, ...] = ()
    prompts: bool = False


class Acted(Event, frozen=True):
    action: Action
    all_in: bool
    timed_out: bool = False


class MoveWaits(SeatEvent, frozen=True):
    will_pay: int | None
    """None for a fold."""


class SatOut(Event, frozen=True):
    player: int


class CameBack(Event, frozen=True):
    player: int


class LeftHand(Event, frozen=True):
    player: int
    folds: bool
    plays_on: bool


class BoardDealt(Event, frozen=True):
    """A street with betting to come."""

    board: tuple[Card, ...]
    contenders: tuple[int, ...]


class TurnedUp(Event, frozen=True):
    """The betting is over with cards to come. A `RanOut` follows for each street."""

    hands: dict[int, tuple[Card, ...]]
    board: tuple[Card, ...]


class RanOut(Event, frozen=True):
    board: tuple[Card, ...]
    hands: dict[int, tuple[Card, ...]]
    """Those that were turned up."""


class Mucked(Event, frozen=True):
    player: int


class Returned(Event, frozen=True):
    """Chips that nobody matched."""

    player: int
    amount: int


class Shown(Event, frozen=True):
    player: int
    cards: tuple[Card, ...]
    strength: int


class Awarded(Event, frozen=True):
    pot: int
    """0 for the main pot."""
    pots: int
    shares: dict[int, int]
    """By seat."""
    strength: int = 0
    """0 if nobody showed a hand against it."""
    runner_up: int = 0


class HandEnded(Event, frozen=True):
    stacks: tuple[int, ...]


class Hinted(SeatEvent, frozen=True):
    move: Move


class FoldLooms(Event, frozen=True):
    """The warning before a timeout that would fold."""
