"""The exact chances of each hand after a draw."""

from collections import Counter
from itertools import combinations
from math import comb

from sopel_casino.games.cards import SUIT, SUITS, WILD
from sopel_casino.games.poker.ranking import evaluate_ranks, ranks_of, suits_of
from sopel_casino.games.poker.rules import HAND_SIZE
from sopel_casino.games.poker.state import Cards, turns_into_ace
from sopel_casino.games.poker_hands import Value

Ranks = tuple[int, ...]


class Odds:
    """Counts draws by their ranks, and visits single cards only where a flush is possible."""

    def __init__(self, unseen: Cards) -> None:
        self._unseen = unseen
        self._draws = _draws_by_size(Counter(ranks_of(unseen)))

    def after_keeping(self, kept: Cards) -> dict[Value, int]:
        """In how many of the equally likely draws the hand ends with each value."""
        held = tuple(ranks_of(kept, wild_is_ace=turns_into_ace(kept)))
        wanted = HAND_SIZE - len(kept)
        suited = self._suited_draws(kept, wanted)
        tally: dict[Value, int] = {}
        for drawn, ways in self._draws[wanted]:
            ranks = tuple(sorted(held + drawn))
            if suited_ways := suited.get(drawn):
                value = evaluate_ranks(ranks, True)
                tally[value] = tally.get(value, 0) + suited_ways
                ways -= suited_ways
            if ways:
                value = evaluate_ranks(ranks, False)
                tally[value] = tally.get(value, 0) + ways
        return tally

    def _suited_draws(self, kept: Cards, wanted: int) -> Counter[Ranks]:
        draws: Counter[Ranks] = Counter()
        for suit in SUITS:
            if suits_of(kept) <= {suit}:
                fitting = (card for card in self._unseen if card == WILD or SUIT[card] == suit)
                draws.update(combinations(sorted(ranks_of(fitting)), wanted))
        return draws


def _draws_by_size(supply: Counter[int]) -> list[list[tuple[Ranks, int]]]:
    """For draws of 0 to 4 cards: each sorted set of ranks, and the ways to get it."""
    by_size: list[list[tuple[Ranks, int]]] = [[((), 1)], [], [], [], []]
    for rank, copies in sorted(supply.items()):
        for size in range(len(by_size) - 1, 0, -1):
            for taken in range(1, min(size, copies) + 1):
                more, choices = (rank,) * taken, comb(copies, taken)
                by_size[size] += [
                    (drawn + more, ways * choices) for drawn, ways in by_size[size - taken]
                ]
    return by_size
