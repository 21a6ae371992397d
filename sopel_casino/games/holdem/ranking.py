"""What the best five of up to seven cards are worth.

Each card has a code, and a hand is the sum of its cards' codes. The sum holds a count for each
rank, a count for each suit, and the ranks held in each suit. One of two tables then gives the
strength. They fill as hands come up, so there is nothing to build at the start.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate, combinations
from random import Random

from sopel_casino.games.cards import ACE, DECK, RANK, SUIT, SUITS, Card
from sopel_casino.games.poker_hands import Category, Value

_RANKS = range(ACE, 1, -1)
_SUIT_COUNTS, _SUIT_RANKS = 40, 56  # where those parts of a code begin
_RANK_COUNTS = (1 << _SUIT_COUNTS) - 1
_SHUFFLES = 250
"""Enough for a chance to be right within about a point."""

CODE = {
    card: 1 << 3 * (RANK[card] - 2)
    | 1 << _SUIT_COUNTS + 4 * SUITS.index(SUIT[card])
    | 1 << _SUIT_RANKS + 13 * SUITS.index(SUIT[card]) + RANK[card] - 2
    for card in DECK
}


def code(cards: Iterable[Card]) -> int:
    return sum(map(CODE.__getitem__, cards))


def strength(cards: Iterable[Card]) -> int:
    """Higher is better. Saved scores hold it, so its scale must not change."""
    return strength_of_code(code(cards))


def strength_of_code(hand: int) -> int:
    # Adding 3 to a suit's count sets its top bit from five cards up. Seven cards that hold a
    # flush cannot also hold a full house or four of a kind.
    if flush := (hand >> _SUIT_COUNTS) + 0x3333 & 0x8888:
        suit = flush.bit_length() // 4 - 1
        return _suited(hand >> _SUIT_RANKS + 13 * suit & 0x1FFF)
    return _unsuited(hand & _RANK_COUNTS)


def chances(hands: Sequence[Sequence[Card]], board: Sequence[Card]) -> list[float]:
    """The share of the pot that each hand expects. Exact from the flop on, and sampled before."""
    known = {*board, *(card for hand in hands for card in hand)}
    unseen = [CODE[card] for card in DECK if card not in known]
    endings = list(map(sum, combinations(unseen, 5 - len(board))) if board else _boards(unseen))
    codes, shares = [code((*hand, *board)) for hand in hands], [0.0] * len(hands)
    for ending in endings:
        made = [strength_of_code(hand + ending) for hand in codes]
        best = max(made)
        for place, each in enumerate(made):
            if each == best:
                shares[place] += 1 / made.count(best)
    return [share / len(endings) for share in shares]


def _boards(unseen: list[int]) -> Iterator[int]:
    """Every five in a row of a shuffled ring, so that all cards come up equally often."""
    dice = Random(0)
    for _ in range(_SHUFFLES):
        dice.shuffle(unseen)
        sums = list(accumulate(unseen + unseen[:4], initial=0))
        yield from (after - before for before, after in zip(sums, sums[5:], strict=False))


def category(strength: int) -> Category:
    return Category(strength >> 20)


@cache
def _suited(held: int) -> int:
    ranks = [rank for rank in _RANKS if held >> rank - 2 & 1]
    if top := _straight(ranks):
        return _packed(Category.STRAIGHT_FLUSH, top)
    return _packed(Category.FLUSH, *ranks[:5])


@cache
def _unsuited(counts: int) -> int:
    held = {rank: count for rank in _RANKS if (count := counts >> 3 * (rank - 2) & 7)}
    first, *rest = sorted(held, key=held.__getitem__, reverse=True)
    pairs = [rank for rank in rest if held[rank] > 1]
    if held[first] == 4:
        return _packed(Category.FOUR_OF_A_KIND, first, max(rest, default=0))
    if held[first] == 3 and pairs:
        return _packed(Category.FULL_HOUSE, first, pairs[0])
    if top := _straight(held):
        return _packed(Category.STRAIGHT, top)
    if held[first] == 3:
        return _packed(Category.THREE_OF_A_KIND, first, *rest[:2])
    if pairs:
        return _packed(Category.TWO_PAIR, first, pairs[0], max(rest[1:], default=0))
    if held[first] == 2:
        return _packed(Category.PAIR, first, *rest[:3])
    return _packed(Category.HIGH_CARD, first, *rest[:4])


def _straight(ranks: Iterable[int]) -> int:
    """The top of the highest straight, or 0."""
    held = sum(1 << rank for rank in ranks)
    held |= held >> ACE << 1
    tops = held & held << 1 & held << 2 & held << 3 & held << 4
    return tops.bit_length() - 1 if tops else 0


def _packed(category: Category, *ranks: int) -> int:
    return Value(category, ranks).strength
