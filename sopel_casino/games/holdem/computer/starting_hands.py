"""The 169 kinds of starting hand, and what `tools/holdem/solve.py` worked out about them."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import msgspec

from sopel_casino.games.cards import RANK, SUIT, Card

FILE_NAME = "starting_hands.json"
DEEPEST_PUSH = 12
"""In big blinds: up to here a hand is played by going all in or folding."""

_LETTERS = "..23456789TJQKA"


class Solved(msgspec.Struct, frozen=True):
    places: dict[str, float]
    """The share of hands that are better, counting half of the hand's own kind."""
    pushes: dict[int, frozenset[str]]
    """Heads-up, by the shorter stack in big blinds: what the small blind goes all in with."""
    calls: dict[int, frozenset[str]]


@cache
def solved() -> Solved:
    data = files("sopel_casino.games.holdem.computer").joinpath(FILE_NAME).read_bytes()
    return msgspec.json.decode(data, type=Solved)


def kind(cards: Sequence[Card]) -> str:
    """`QQ`, `AKs` or `72o`."""
    first, second = cards
    low, high = sorted((RANK[first], RANK[second]))
    suits = "" if low == high else "s" if SUIT[first] == SUIT[second] else "o"
    return _LETTERS[high] + _LETTERS[low] + suits


def place(cards: Sequence[Card]) -> float:
    """Near 0 for aces, and near 1 for the worst hand."""
    return solved().places[kind(cards)]
