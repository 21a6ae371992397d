"""From a game's secret seed to its shuffle, and the proof of it. See docs/fairness.md."""

import hashlib
import re
from collections.abc import Sequence
from typing import NamedTuple

from sopel_casino.games.shuffle import derive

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
