"""What five cards are worth, with up to two of them wild."""

from collections.abc import Iterable, Sequence
from functools import cache

from sopel_casino.games.cards import ACE, RANK, SUIT, WILD, Card
from sopel_casino.games.poker_hands import Category, Value

ANY_RANK = 0
"""Stands for a WILD in a list of ranks."""

_STRAIGHTS = {
    top: frozenset(ACE if rank == 1 else rank for rank in range(top - 4, top + 1))
    for top in range(ACE, 4, -1)
}


_BY_GROUP_SIZES: dict[tuple[int, ...], Category] = {
    (1, 1, 1, 1, 1): Category.HIGH_CARD,
    (2, 1, 1, 1): Category.PAIR,
    (2, 2, 1): Category.TWO_PAIR,
    (3, 1, 1): Category.THREE_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (4, 1): Category.FOUR_OF_A_KIND,
    (5,): Category.FIVE_OF_A_KIND,
}


def evaluate(cards: Sequence[Card], *, wild_is_ace: bool = False) -> Value:
    """With `wild_is_ace`, one WILD is an ace of any suit; a second is still fully wild."""
    one_suit = len(suits_of(cards)) == 1
    return evaluate_ranks(tuple(sorted(ranks_of(cards, wild_is_ace=wild_is_ace))), one_suit)


def ranks_of(cards: Iterable[Card], *, wild_is_ace: bool = False) -> list[int]:
    ranks = [RANK.get(card, ANY_RANK) for card in cards]
    if wild_is_ace:
        ranks[ranks.index(ANY_RANK)] = ACE
    return ranks


def suits_of(cards: Iterable[Card]) -> set[str]:
    return {SUIT[card] for card in cards if card != WILD}


@cache  # there are under 12,000 different arguments
def evaluate_ranks(ranks: tuple[int, ...], one_suit: bool) -> Value:
    """The best hand from five sorted ranks, given whether the natural cards share a suit."""
    wilds = ranks.count(ANY_RANK)
    held = set(ranks[wilds:])
    if len(held) + wilds == len(ranks):  # no pair, so a straight or a flush beats any group
        for top, run in _STRAIGHTS.items():
            if held <= run:
                return Value(Category.STRAIGHT_FLUSH if one_suit else Category.STRAIGHT, (top,))
        if one_suit:
            missing = [rank for rank in range(ACE, 1, -1) if rank not in held]
            return Value(Category.FLUSH, tuple(sorted([*held, *missing[:wilds]], reverse=True)))
    groups = sorted([(ranks.count(rank), rank) for rank in held], reverse=True)
    sizes, order = zip(*groups, strict=True)
    return Value(_BY_GROUP_SIZES[(sizes[0] + wilds, *sizes[1:])], order)


def arranged(cards: Sequence[Card]) -> tuple[Card, ...]:
    """In the order shown: the largest group first, then by rank, and any WILD last."""
    ranks = ranks_of(cards)

    def weight(card: Card) -> tuple[int, int]:
        return (0, 0) if card == WILD else (ranks.count(RANK[card]), RANK[card])

    return tuple(sorted(cards, key=weight, reverse=True))
