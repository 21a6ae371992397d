"""Draws as they are typed."""

import re

from sopel_casino.games.events import Refused, Unreadable
from sopel_casino.games.poker.rules import HAND_SIZE
from sopel_casino.games.poker.state import Places

_ALL = frozenset(range(HAND_SIZE))


class NoSuchPlace(Unreadable, frozen=True):
    verb: str
    number: int


def read_discards(verb: str, words: str) -> Places:
    """Read `draw` or `keep`. Only the digits count, and with none all five cards stay."""
    named = frozenset(int(digit) - 1 for digit in re.findall("[0-9]", words))
    if strays := named - _ALL:
        raise Refused(NoSuchPlace(verb, min(strays) + 1))
    return _ALL - named if verb == "keep" and named else named


def is_only_places(words: str) -> bool:
    return re.fullmatch(r"(?:[1-5]+(?:(?:[ ,]+|,? and )[1-5])*)?", words) is not None


def spell(discards: Places) -> str:
    if not discards:
        return "keep"
    return f"draw {' '.join(str(place + 1) for place in sorted(discards))}"
