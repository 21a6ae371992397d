"""Draws as they are typed."""

import re

from sopel_casino.games.base import Unreadable
from sopel_casino.games.poker.rules import HAND_SIZE
from sopel_casino.games.poker.state import Places

_ALL = frozenset(range(HAND_SIZE))


def read_discards(verb: str, words: str, prefix: str) -> Places:
    """Read `draw` or `keep`. Only the digits count, and with none all five cards stay."""
    named = frozenset(int(digit) - 1 for digit in re.findall("[0-9]", words))
    if strays := named - _ALL:
        raise Unreadable(
            f"There is no card {min(strays) + 1}. They are numbered 1 to {HAND_SIZE} from the "
            f"left, as in {prefix}{verb} 1 2."
        )
    return _ALL - named if verb == "keep" and named else named


def typed(discards: Places, prefix: str) -> str:
    if not discards:
        return f"{prefix}keep"
    return f"{prefix}draw {' '.join(str(place + 1) for place in sorted(discards))}"
