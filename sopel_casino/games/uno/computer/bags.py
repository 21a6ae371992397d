"""A heap of cards as one integer, so that counting any kind of card is a single operation.

A bag has four layers, one for each copy that a face can have, with a bit per face in each. A
mask is a bag with every copy of some faces: `(bag & mask).bit_count()` counts them.
"""

from collections.abc import Iterable
from functools import cache

from sopel_casino.games.uno import cards, tells
from sopel_casino.games.uno.cards import FACES, INDEX, Card, Colour, Rank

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
    return mask_of(tells.matching(top, colour))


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
