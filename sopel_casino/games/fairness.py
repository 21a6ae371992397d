"""From a game's secret seed to its shuffle, and the proof of it. docs/fairness.md is the contract.

A `Proof` stirs the players and their cuts into the seed, which gives the game's key. Every random
choice comes from that key and a label, so that anyone holding the key can repeat it.
"""

import hashlib
import hmac
import re
import struct
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple, TypeVar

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


_SEED = re.compile("[0-9a-f]{64}")
_CUT_MARK = "+"


def commitment(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


class Proof(NamedTuple):
    seed: str
    deck: str
    stirred: tuple[str, ...]
    """The players in seat order, then the cuts, each as one word that is safe in a shell."""

    @classmethod
    def of(cls, seed: str, deck: str, players: Sequence[str], cuts: Sequence[str]) -> "Proof":
        return cls(seed, deck, (*map(_escaped, players), *(_CUT_MARK + _escaped(c) for c in cuts)))

    @classmethod
    def read(cls, words: Sequence[str]) -> "Proof":
        """Check the words of a proof. A ValueError says what does not hold."""
        if len(words) < 5:
            raise ValueError("a proof is a hash, a seed, a deck, the players and a check word")
        claimed_hash, seed, deck, *stirred, check = words
        if not _SEED.fullmatch(seed):
            raise ValueError("the seed is not 64 lower-case hexadecimal digits")
        if commitment(seed) != claimed_hash:
            raise ValueError("the seed does not have that hash")
        proof = cls(seed, deck, tuple(stirred))
        if proof.words()[-1] != check:
            raise ValueError("the check word does not match the deck, players and cuts")
        return proof

    @property
    def key(self) -> bytes:
        return derive(bytes.fromhex(self.seed), " ".join((self.deck, *self.stirred)))

    def words(self) -> list[str]:
        check = derive(self.key, "check").hex()[:12]
        return [commitment(self.seed), self.seed, self.deck, *self.stirred, check]


def _escaped(text: str) -> str:
    return re.sub(rb"\W", lambda match: b"%%%02X" % match[0][0], text.encode()).decode()


def hand_key(table_key: bytes, number: int) -> bytes:
    """Where one seed serves a whole table, each hand's key follows from its number."""
    return derive(table_key, f"hand {number}")
