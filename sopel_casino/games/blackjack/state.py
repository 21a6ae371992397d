"""A round of blackjack as data."""

from collections.abc import Iterable
from enum import Enum

from msgspec import Struct

from sopel_casino.games.blackjack.rules import Rules
from sopel_casino.games.cards import ACE, RANK, Card

BLACKJACK = 21

POINTS = {card: 1 if rank == ACE else min(rank, 10) for card, rank in RANK.items()}
"""An ace is 1 here; `count` makes it 11 where that is better."""


class Move(Enum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "no"


INSURANCE_MOVES = (Move.INSURE, Move.DECLINE)


class Status(Enum):
    OPEN = "open"
    DONE = "done"
    """Stood or bust."""
    DOUBLED = "doubled"
    SURRENDERED = "surrendered"


def count(cards: Iterable[Card]) -> tuple[int, bool]:
    """The best total, and whether it is soft, which is to say that an ace counts 11."""
    total, has_ace = 0, False
    for card in cards:
        points = POINTS[card]
        total += points
        if points == 1:
            has_ace = True
    if has_ace and total + 10 <= BLACKJACK:
        return total + 10, True
    return total, False


class Hand(Struct, frozen=True):
    cards: tuple[Card, ...]
    status: Status = Status.OPEN
    from_split: bool = False

    @property
    def total(self) -> int:
        return count(self.cards)[0]

    @property
    def bust(self) -> bool:
        return self.total > BLACKJACK

    @property
    def natural(self) -> bool:
        return len(self.cards) == 2 and not self.from_split and self.total == BLACKJACK

    @property
    def bets(self) -> int:
        return 2 if self.status is Status.DOUBLED else 1


class Seat(Struct, frozen=True):
    hands: tuple[Hand, ...]
    stake: int = 0
    """The opening bet."""
    conceded: bool = False
    """Left a duel, and so cannot win it."""
    insurance: int = 0
    """The chips bet on a dealer's natural."""

    @property
    def on_hands(self) -> int:
        return self.stake * sum(hand.bets for hand in self.hands)

    @property
    def staked(self) -> int:
        return self.on_hands + self.insurance

    @property
    def insurance_price(self) -> int:
        return self.stake // 2

    @property
    def playing(self) -> int | None:
        """Which of the hands is next to be played."""
        for index, hand in enumerate(self.hands):
            if hand.status is Status.OPEN:
                return index
        return None


class State(Struct, frozen=True):
    rules: Rules
    shoe: tuple[Card, ...]
    """Top card first."""
    dealer: Hand
    """The second card is the hole card. In a duel there are none."""
    seats: tuple[Seat, ...]
    acting: int | None = None
    """The seat on turn; None while insurance is on offer, and once the round is over."""
    decisions: int = 0
    offered: tuple[int, ...] = ()
    """The seats that have yet to take or decline insurance. The dealer peeks when none is left."""

    @property
    def is_over(self) -> bool:
        return self.acting is None and not self.offered

    @property
    def contenders(self) -> list[int]:
        """The seats that have not conceded."""
        return [index for index, seat in enumerate(self.seats) if not seat.conceded]

    @property
    def hand(self) -> Hand:
        """The hand being played."""
        assert self.acting is not None
        seat = self.seats[self.acting]
        return seat.hands[seat.playing or 0]
