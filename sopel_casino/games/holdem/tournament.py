"""A sit-and-go's blinds and prizes."""

from collections.abc import Sequence
from itertools import islice

from sopel_casino.games.holdem.rules import Blinds

STACK = 1_500

_SMALL_BLINDS = (
    10,
    15,
    25,
    50,
    75,
    100,
    150,
    200,
    300,
    400,
    600,
    1_000,
    1_500,
    2_500,
    4_000,
    7_000,
)
"""The last big blind is more than all the chips of nine players."""


def blinds(level: int) -> Blinds:
    small = _SMALL_BLINDS[min(level, len(_SMALL_BLINDS) - 1)]
    return Blinds(small, 2 * small)


def prizes(standings: Sequence[Sequence[str]], pot: int) -> dict[str, int]:
    """Everyone's part of the pot. Players who tied share the prizes of the places they fill."""
    entered = sum(map(len, standings))
    percentages = (50, 30, 20) if entered >= 7 else (65, 35) if entered >= 5 else (100,)
    by_place = (pot * percentage // 100 for percentage in percentages)
    won: dict[str, int] = {}
    for tied in standings:
        won |= dict.fromkeys(tied, sum(islice(by_place, len(tied))) // len(tied))
    won[standings[0][0]] += pot - sum(won.values())
    return won
