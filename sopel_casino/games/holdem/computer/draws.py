"""Straights and flushes that lack one card."""

from collections.abc import Sequence
from functools import cache, lru_cache

from sopel_casino.games.cards import ACE, RANK, SUIT, Card

_RUNS = [
    frozenset(ACE if rank == 1 else rank for rank in range(low, low + 5)) for low in range(1, 11)
]


def outs(cards: Sequence[Card], board: tuple[Card, ...]) -> int:
    """Roughly how many cards would complete a straight or a flush that the board alone does not."""
    if len(board) == 5:
        return 0
    first, second = cards
    ranks, suits = _ranks_and_suits(board)
    needed = 2 if SUIT[first] == SUIT[second] else 3
    has_four = needed in (suits.count(SUIT[first]), suits.count(SUIT[second]))
    fillers = len(_fillers(ranks | {RANK[first], RANK[second]}) - _fillers(ranks))
    return 9 + 3 * fillers if has_four else 4 * fillers


@lru_cache(maxsize=4)
def _ranks_and_suits(board: tuple[Card, ...]) -> tuple[frozenset[int], str]:
    return frozenset(RANK[card] for card in board), "".join(SUIT[card] for card in board)


@cache
def _fillers(ranks: frozenset[int]) -> frozenset[int]:
    return frozenset(rank for run in _RUNS if len(run - ranks) == 1 for rank in run - ranks)
