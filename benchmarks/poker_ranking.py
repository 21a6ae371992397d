"""Rank every five-card hand: in the same order as treys, and in the known numbers with jokers."""

import sys
from collections import Counter
from itertools import combinations, pairwise

import treys

from sopel_casino.games.cards import DECK, WILD, Card
from sopel_casino.games.poker.ranking import evaluate
from sopel_casino.games.poker_hands import Category, Value

CLASSES = 7_462
KNOWN_COUNTS = {  # with no joker, one and two
    Category.FIVE_OF_A_KIND: (0, 13, 78),
    Category.STRAIGHT_FLUSH: (40, 204, 624),
    Category.FOUR_OF_A_KIND: (624, 3_120, 9_360),
    Category.FULL_HOUSE: (3_744, 6_552, 9_360),
    Category.FLUSH: (5_108, 7_804, 11_388),
    Category.STRAIGHT: (10_200, 20_532, 34_704),
    Category.THREE_OF_A_KIND: (54_912, 137_280, 232_968),
    Category.TWO_PAIR: (123_552, 123_552, 123_552),
    Category.PAIR: (1_098_240, 1_268_088, 1_437_936),
    Category.HIGH_CARD: (1_302_540, 1_302_540, 1_302_540),
}


def in_treys(card: Card) -> int:
    spelling = card.replace("10", "T").translate(str.maketrans("♠♥♦♣", "shdc"))
    return int(treys.Card.new(spelling))


def natural_hands() -> Counter[tuple[Value, int]]:
    """How many hands have each pair of our value and treys' rank."""
    oracle = treys.Evaluator()
    hands = zip(combinations(DECK, 5), combinations(map(in_treys, DECK), 5), strict=True)
    return Counter((evaluate(ours), oracle.evaluate(list(theirs), [])) for ours, theirs in hands)


def wild_hands(wilds: int) -> Counter[Category]:
    hands = combinations(DECK, 5 - wilds)
    return Counter(evaluate(hand + (WILD,) * wilds).category for hand in hands)


def same_order(classes: list[tuple[Value, int]]) -> bool:
    """Treys gives the best hand the lowest number."""
    return all(
        worse < better and worse.strength < better.strength and worse_rank > better_rank
        for (worse, worse_rank), (better, better_rank) in pairwise(sorted(classes))
    )


def main() -> int:
    natural = natural_hands()
    agrees = len(natural) == CLASSES and same_order(list(natural))
    order = "ordered as treys does" if agrees else "NOT ordered as treys does"
    print(f"{natural.total():,} hands in {len(natural):,} classes, {order}")

    no_wild: Counter[Category] = Counter()
    for (value, _), hands in natural.items():
        no_wild[value.category] += hands
    one_wild, two_wilds = wild_hands(1), wild_hands(2)

    print(f"{'':16}{'52 cards':>12}{'1 joker':>12}{'2 jokers':>12}")
    for category, known in KNOWN_COUNTS.items():
        none, one, two = no_wild[category], one_wild[category], two_wilds[category]
        counts = (none, none + one, none + 2 * one + two)
        row = f"{category.name.replace('_', ' ').lower():16}"
        row += "".join(f"{count:12,}" for count in counts)
        print(row if counts == known else f"{row}  MISMATCH: expected {known}")
        agrees = agrees and counts == known
    return 0 if agrees else 1


if __name__ == "__main__":
    sys.exit(main())
