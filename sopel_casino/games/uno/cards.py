"""The 108 cards."""

from collections.abc import Iterable
from enum import Enum

from msgspec import Struct


class Colour(str, Enum):
    RED = "R"
    GREEN = "G"
    BLUE = "B"
    YELLOW = "Y"


class Rank(str, Enum):
    ZERO = "0"
    ONE = "1"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    SKIP = "S"
    REVERSE = "R"
    DRAW_TWO = "D"
    WILD = "W"
    WILD_DRAW_FOUR = "WD"


class Card(Struct, frozen=True, array_like=True, cache_hash=True):
    colour: Colour | None
    """None for a wild, even once played: the colour named belongs to the game, not the card."""
    rank: Rank

    def __str__(self) -> str:
        return (self.colour.value if self.colour else "") + self.rank.value

    def matches(self, top: "Card", colour: Colour | None) -> bool:
        """Whether it goes on `top` while `colour` is in force. Anything goes on no colour."""
        return not colour or not self.colour or self.colour is colour or self.rank is top.rank


Cards = tuple[Card, ...]

COLOURS = tuple(Colour)
NUMBERS = tuple(Rank(str(number)) for number in range(10))
ACTIONS = (Rank.SKIP, Rank.REVERSE, Rank.DRAW_TWO)
SWAPS = (Rank.SEVEN, Rank.ZERO)
"""The ranks that move hands under the 7-0 rule."""
PENALTIES = {Rank.DRAW_TWO: 2, Rank.WILD_DRAW_FOUR: 4}

WILD = Card(None, Rank.WILD)
WILD_DRAW_FOUR = Card(None, Rank.WILD_DRAW_FOUR)

FACES: Cards = (
    *(Card(colour, rank) for colour in COLOURS for rank in NUMBERS + ACTIONS),
    WILD,
    WILD_DRAW_FOUR,
)
"""Each different card once, in the order in which hands are shown."""
INDEX = {card: index for index, card in enumerate(FACES)}
COPIES = {card: 4 if not card.colour else 1 if card.rank is Rank.ZERO else 2 for card in FACES}
DECK: Cards = tuple(card for card in FACES for _ in range(COPIES[card]))


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=INDEX.__getitem__))


def without(cards: Cards, card: Card) -> Cards:
    """The cards less one copy of `card`."""
    place = cards.index(card)
    return cards[:place] + cards[place + 1 :]


def holds_colour(cards: Cards, colour: Colour | None) -> bool:
    return colour is not None and any(card.colour is colour for card in cards)


def value(cards: Iterable[Card]) -> int:
    return sum(
        50 if not card.colour else 20 if card.rank in ACTIONS else int(card.rank) for card in cards
    )
