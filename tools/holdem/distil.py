"""From all that the trainer learnt to a table small enough to ship.

A situation that came up seldom gets no row, and shares that of a shorter situation. A cell with few
visits is mostly noise, so each leans on the same cell of the shorter situation. The shortest rows,
which know only the street, the price, the chips behind and the raises, hold a cautious rule.
"""

from functools import cache
from itertools import product

import numpy as np

from sopel_casino.games.holdem.computer.holdings import (
    BEST_COLUMNS,
    COLUMNS,
    GOOD_DRAWS,
    THIN_DRAWS,
)
from sopel_casino.games.holdem.computer.situations import (
    GIVE_UP,
    PLAYS,
    POT_ODDS,
    PREFLOP,
    SMALL_RAISE,
    STAY,
)
from tools.holdem.model import TINY
from tools.holdem.people import PLACES, SHARES

_FEWEST_VISITS = 12_000
"""For a row of its own."""
_LEANING = 1_500
"""The shorter situation counts as so many visits to a cell."""
_RAREST_PLAY = 0.25
"""Beside the commonest. Rarer plays are mostly what is left of the early training."""
_SHORTEST = 10_000
"""Situations below this have four digits."""


def distil(learnt: dict[int, np.ndarray]) -> dict[int, bytes]:
    """`learnt` has for each situation and column the sum for each play, and then the visits."""
    digits = product(range(1, 5), range(10), range(8), range(5))
    kept = [int("".join(map(str, four))) for four in digits]
    totals, level = {}, learnt
    uncovered = {key: float(row[:, -1].sum()) for key, row in learnt.items()}
    while min(level) >= _SHORTEST:
        totals |= level
        shorter = {}
        for key, row in sorted(level.items()):
            shorter[key // 10] = shorter.get(key // 10, 0) + row
            if uncovered.get(key, 0) >= _FEWEST_VISITS or key // 10 < _SHORTEST:
                kept.append(key)
            else:
                uncovered[key // 10] = uncovered.get(key // 10, 0) + uncovered.get(key, 0)
        level = shorter

    @cache
    def chances(key: int) -> np.ndarray:
        if key < _SHORTEST:
            return _cautious(key)
        sums, visits = totals[key][:, :-1], totals[key][:, -1:]
        own = sums / np.maximum(sums.sum(1, keepdims=True), TINY)
        return (visits * own + _LEANING * chances(key // 10)) / (visits + _LEANING)

    return {key: _rounded(chances(key), int(str(key)[0]) - 1) for key in sorted(kept)}


def _cautious(key: int) -> np.ndarray:
    """Believe every raise, and call if a rough guess at the hand's equity meets the price."""
    first, price, room, raises = map(int, str(key))
    limits = (0, *POT_ODDS, 0.5)
    odds = (limits[price] + limits[price + 1]) / 2 if price else 0
    if first - 1 != PREFLOP:
        columns, share = np.arange(COLUMNS), SHARES
        drawing = np.where(columns >= THIN_DRAWS, 0.1, 0.25 * (columns >= GOOD_DRAWS))
        equity = drawing + share ** (3 * raises * (1 + 2 * odds))
        raising = share >= (0.975 if raises else 0.88)
    elif raises:
        equity, raising = 0.18 + 0.6 * (1 - PLACES) ** (4 * raises**2), PLACES < 0.015
    else:
        width = 0.15 + 0.85 / (1 + room) ** 2
        equity, raising = 0, width > PLACES
    plays = np.where(raising, SMALL_RAISE, np.where(equity >= odds, STAY, GIVE_UP))
    return np.eye(len(PLAYS))[plays]


def _rounded(chances: np.ndarray, street: int) -> bytes:
    kept = np.where(chances < _RAREST_PLAY * chances.max(1, keepdims=True), 0, chances)
    for best in (0,) if street == PREFLOP else BEST_COLUMNS:  # only noise makes these fold
        kept[best, STAY] += kept[best, GIVE_UP]
        kept[best, GIVE_UP] = 0
    return np.rint(12 * kept / kept.sum(1, keepdims=True)).astype(np.uint8).tobytes()
