"""Players for the trainer's tables who do not learn.

A regular plays few hands, and bets what they hold. A bluffer bets without looking at the cards.
Perfect play wins little from either, and most people are more like them than like the sparring
partner. Meeting some of them teaches the expert which way to lean where it is close.
"""

import numpy as np
from numba.extending import register_jitable

from sopel_casino.games.holdem.computer import holdings
from sopel_casino.games.holdem.computer.holdings import COLUMNS, GOOD_DRAWS, THIN_DRAWS
from sopel_casino.games.holdem.computer.situations import FLOP, PREFLOP, RIVER, SELF
from sopel_casino.games.holdem.computer.starting_hands import solved
from tools.holdem.model import CALLS, FOLDS, raise_by

PLACES, SHARES = np.zeros(COLUMNS), np.zeros(COLUMNS)
"""For each column: how many starting hands are better, and how many hands it beats later on."""
for _name, _column in holdings.STARTING_COLUMNS.items():
    PLACES[_column] += solved().places[_name]
PLACES /= np.bincount(list(holdings.STARTING_COLUMNS.values()))
for _step, _share in enumerate(holdings.SHARES, 1):
    SHARES[_step] = SHARES[holdings.ON_DANGEROUS_BOARD + _step] = _share
SHARES[GOOD_DRAWS:THIN_DRAWS] = (0, *holdings.DRAW_SHARES) * 3


@register_jitable
def bluffer_move(spot):
    if spot.can_raise and np.random.random() < 0.8 / (1 + spot.raises):
        return raise_by(spot, 1.3 * np.random.random())
    return FOLDS if spot.to_call and np.random.random() < 0.5 else CALLS


@register_jitable
def regular_move(spot, column):
    raises, calls = _wishes(spot, column)
    if raises and spot.can_raise:
        return raise_by(spot, 0.4 + 0.7 * np.random.random())
    return CALLS if raises or calls or not spot.to_call else FOLDS


@register_jitable
def _wishes(spot, column):
    """Whether to raise, and whether to call."""
    odds, whim = spot.to_call / (spot.pot + spot.to_call), 0.7 + 0.7 * np.random.random()
    if spot.street == PREFLOP:
        place = PLACES[column] / whim / (1.8 if spot.seats == 2 else 1)
        if not spot.raises:
            return place < min(0.7 / spot.opponents, 0.4), odds < 0.15
        return place < 0.06 / spot.raises, place < (0.25 if odds < 0.33 else 0.12) / spot.raises
    share, has_draw = SHARES[column], GOOD_DRAWS <= column < THIN_DRAWS
    if not spot.raises:
        follows_up = spot.street == FLOP and spot.last_leader == SELF and spot.opponents == 1
        return share >= 0.88 or has_draw or (follows_up and whim > 0.9), True
    worth = 1 if share >= 0.95 else 0.4 if share >= 0.83 else 0.3 if has_draw else 0.05
    if 0.62 <= share < 0.83:
        worth = 0.2 if spot.street == RIVER else 0.3
    return share >= 0.95 and spot.raises == 1, odds * spot.raises**0.5 < worth * whim
