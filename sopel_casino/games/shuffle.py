"""Unbiased shuffles that anyone holding the key can repeat. docs/fairness.md is the contract."""

import hmac
import struct
from collections.abc import Iterator, Sequence
from itertools import count
from typing import TypeVar

T = TypeVar("T")

DECK = "deck"
"""The label of the shuffle that a game is dealt from."""

_RANGE = 1 << 32
_WORDS = struct.Struct(">8I")


def derive(key: bytes, label: str) -> bytes:
    """32 bytes that reveal nothing about the key or about any other label's bytes."""
    return hmac.digest(key, label.encode(), "sha256")


def numbers(key: bytes, label: str) -> Iterator[int]:
    """An endless stream of 32-bit numbers."""
    for block in count():
        yield from _WORDS.unpack(derive(key, f"{label}:{block}"))


def below(bound: int, stream: Iterator[int]) -> int:
    # Numbers in the last, incomplete run of `bound` values would favour small results.
    limit = _RANGE - _RANGE % bound
    number = next(stream)
    while number >= limit:
        number = next(stream)
    return number % bound


def dealing(cards: Sequence[T], key: bytes, label: str = DECK) -> Iterator[T]:
    """Fisher-Yates from the top down, so taking a few cards costs only a few swaps."""
    deck = list(cards)
    stream = numbers(key, label)
    for place in range(len(deck)):
        pick = place + below(len(deck) - place, stream)
        deck[place], deck[pick] = deck[pick], deck[place]
        yield deck[place]


def shuffled(cards: Sequence[T], key: bytes, label: str = DECK) -> list[T]:
    """The whole deck, top card first."""
    return list(dealing(cards, key, label))
