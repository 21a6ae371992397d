"""A hand of poker as data."""

from enum import Enum

from msgspec import Struct

from sopel_casino.games.cards import WILD, Card
from sopel_casino.games.poker.ranking import evaluate
from sopel_casino.games.poker.rules import Rules
from sopel_casino.games.poker_hands import Value

Cards = tuple[Card, ...]
Places = frozenset[int]
"""Positions in a hand as shown, counted from 0."""


class Status(Enum):
    CHOOSING = "choosing"
    READY = "ready"
    FOLDED = "folded"
    LEFT = "left"


class Seat(Struct, frozen=True):
    cards: Cards
    """As shown. They change only at the showdown."""
    status: Status = Status.CHOOSING
    discards: Places = frozenset()
    """Among the five first dealt."""
    wild_is_ace: bool = False

    @property
    def in_hand(self) -> bool:
        return self.status in (Status.CHOOSING, Status.READY)

    @property
    def value(self) -> Value:
        return evaluate(self.cards, wild_is_ace=self.wild_is_ace)


class State(Struct, frozen=True):
    rules: Rules
    deck: Cards
    """Top card first."""
    seats: tuple[Seat, ...]
    discarded: Cards = ()
    over: bool = False

    @property
    def choosing(self) -> tuple[int, ...]:
        return tuple(i for i, seat in enumerate(self.seats) if seat.status is Status.CHOOSING)

    @property
    def contenders(self) -> tuple[int, ...]:
        return tuple(i for i, seat in enumerate(self.seats) if seat.in_hand)


def without(cards: Cards, discards: Places) -> Cards:
    return tuple(card for place, card in enumerate(cards) if place not in discards)


def turns_into_ace(kept: Cards) -> bool:
    """The price of drawing four to a WILD."""
    return kept == (WILD,)
