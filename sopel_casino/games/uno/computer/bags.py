"""Heaps of cards as integers, and from them what a rival is likely to hold.

A bag has four layers, one for each copy that a face can have, with a bit per face in each. A mask
is a bag with every copy of some faces: `(bag & mask).bit_count()` counts them, in a single
operation.
"""

from collections.abc import Iterable
from functools import cache
from itertools import groupby

from sopel_casino.games.uno import cards
from sopel_casino.games.uno.cards import FACES, INDEX, Card, Colour, Rank, Tells
from sopel_casino.games.uno.view import UnoView

Bag = int

_LAYER = len(FACES)
_ALL_LAYERS = sum(1 << _LAYER * layer for layer in range(max(cards.COPIES.values())))


def pack(heap: Iterable[Card]) -> Bag:
    bag = 0
    for card in heap:
        bit = 1 << INDEX[card]
        while bag & bit:
            bit <<= _LAYER
        bag |= bit
    return bag


def mask_of(faces: int) -> Bag:
    """From one bit per face, as in `Tells`."""
    return faces * _ALL_LAYERS


def _mask(faces: Iterable[Card]) -> Bag:
    return mask_of(pack(faces))


@cache
def matching(top: Card, colour: Colour | None) -> Bag:
    return mask_of(cards.matching(top, colour))


def share(bag: Bag, mask: Bag) -> float:
    return (bag & mask).bit_count() / (bag.bit_count() or 1)


def remove(bag: Bag, card: Card) -> Bag:
    copies = bag & FACE[card]
    return bag ^ (copies & -copies)


DECK = pack(cards.DECK)
FACE = {card: _mask([card]) for card in FACES}
COLOUR = {colour: _mask(card for card in FACES if card.colour is colour) for colour in Colour}
RANK = {rank: _mask(card for card in FACES if card.rank is rank) for rank in Rank}
WILDS = _mask(card for card in FACES if not card.colour)
NUMBERS = _mask(card for card in FACES if card.rank in cards.NUMBERS)
ACTIONS = _mask(card for card in FACES if card.rank in cards.ACTIONS)


def unseen_by(view: UnoView) -> Bag:
    """The deck and the other hands."""
    return DECK & ~pack(view.hand + view.discards)


class RivalOdds:
    """Takes each of a rival's cards to be any unseen card that has not been ruled out for it."""

    def __init__(self, tells: Tells, unseen: Bag) -> None:
        self._unseen = unseen
        self._groups: list[tuple[Bag, int, int]] = []
        for ruled_out, alike in groupby(tells.ruled_out):
            if pool := unseen & ~mask_of(ruled_out) or unseen:
                self._groups.append((pool, pool.bit_count(), len(list(alike))))

    def of_holding(self, mask: Bag, extra_cards: int = 0) -> float:
        """The chance of at least one card of `mask`, after drawing `extra_cards` more."""
        none = (1 - share(self._unseen, mask)) ** extra_cards if extra_cards else 1.0
        for pool, size, held in self._groups:
            none *= (1 - (pool & mask).bit_count() / size) ** held
        return 1 - none
