"""Rank all 133,784,560 seven-card hands: in the known numbers, and in the same order as treys.

Only the ranks matter, and which of them make a flush. So one hand is ranked for each such class,
and counts for all the hands in it.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, pairwise
from math import comb, prod

import treys

from sopel_casino.games.cards import DECK, RANK, SUIT, SUITS, Card
from sopel_casino.games.holdem.phh.cards import spell
from sopel_casino.games.holdem.ranking import category, strength
from sopel_casino.games.poker_hands import Category

STRENGTHS = 4_824
KNOWN_COUNTS = {
    Category.STRAIGHT_FLUSH: 41_584,
    Category.FOUR_OF_A_KIND: 224_848,
    Category.FULL_HOUSE: 3_473_184,
    Category.FLUSH: 4_047_644,
    Category.STRAIGHT: 6_180_020,
    Category.THREE_OF_A_KIND: 6_461_620,
    Category.TWO_PAIR: 31_433_400,
    Category.PAIR: 58_627_800,
    Category.HIGH_CARD: 23_294_460,
}
CARDS = {(RANK[card], SUITS.index(SUIT[card])): card for card in DECK}


def classes() -> Iterator[tuple[list[Card], int]]:
    """A hand, and how many it stands for."""
    for turn, ranks in enumerate(combinations_with_replacement(range(2, 15), 7)):
        held = Counter(ranks)
        unsuited = prod(comb(4, count) for count in held.values())
        if not unsuited:
            continue
        for size in (5, 6, 7):
            for flush in combinations(held, size):
                rest = held - Counter(flush)
                hands = 4 * prod(comb(3, count) for count in rest.values())
                unsuited -= hands
                cards = [CARDS[rank, turn % 4] for rank in flush]
                cards += [CARDS[r, (turn + 1 + n) % 4] for r in rest for n in range(rest[r])]
                yield cards, hands
        yield [CARDS[rank, place % 4] for place, rank in enumerate(ranks)], unsuited


def main() -> int:
    oracle = treys.Evaluator()
    theirs = {card: treys.Card.new(spell([card])) for card in DECK}
    counts: Counter[Category] = Counter()
    ranked = set()
    for cards, hands in classes():
        counts[category(strength(cards))] += hands
        ranked.add((strength(cards), oracle.evaluate([theirs[card] for card in cards], [])))
    # Treys gives the best hand the lowest number.
    in_order = all(a < b and x > y for (a, x), (b, y) in pairwise(sorted(ranked)))
    order = "ordered as treys does" if in_order else "NOT ordered as treys does"
    print(f"{counts.total():,} hands of {len(ranked):,} strengths, {order}")
    for name, known in KNOWN_COUNTS.items():
        row = f"{name.name.replace('_', ' ').lower():16}{counts[name]:12,}"
        print(row if counts[name] == known else f"{row}  MISMATCH: expected {known:,}")
    return 0 if in_order and len(ranked) == STRENGTHS and counts == KNOWN_COUNTS else 1


if __name__ == "__main__":
    sys.exit(main())
