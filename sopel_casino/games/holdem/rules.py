"""The fixed numbers of the game, and the settings that change it."""

from msgspec import Struct

from sopel_casino.core.options import Option, number, whole_number
from sopel_casino.core.phrases import _

FEWEST_SEATS, MOST_SEATS = 2, 9
FEWEST_BIG_BLINDS, MOST_BIG_BLINDS = 20, 200
"""In a stack that has just been bought."""
TIMEOUTS_TO_SIT_OUT = 2


class Blinds(Struct, frozen=True):
    small: int
    big: int

    def __str__(self) -> str:
        return f"{self.small}/{self.big}"


def read_blinds(text: str) -> Blinds | None:
    """Reads `5/10`."""
    first, second = text.partition("/")[::2]
    small, big = whole_number(first.strip()), whole_number(second.strip())
    return Blinds(small, big) if small and big and small <= big else None


def _spelled_blinds(text: str) -> str | None:
    blinds = read_blinds(text)
    return str(blinds) if blinds else None


SECONDS = number("holdem_seconds", 45, "seconds for a move in hold'em", 1)
BLINDS = Option(
    "holdem_blinds",
    "5/10",
    "the blinds in hold'em",
    _("a small and a big blind, like 5/10"),
    _spelled_blinds,
)
LEVEL_HANDS = number("holdem_level_hands", 10, "hands until a tournament's blinds rise", 1)

# Not for owners: a series adds these to the settings of each hand that it deals.
HAND_NUMBER = "holdem_hand_number"
TIMEOUTS = "holdem_timeouts"
"""Each seat's timeouts in a row so far, as in `0 2 0`."""
