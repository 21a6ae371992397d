"""The 108 cards, and what anyone watching can infer about a hand of them.

A player who draws rather than play shows that they held nothing that fits. `Tells` keeps such
facts for each hand, and the computer reads them. Only public facts ever go into it.
"""

from collections.abc import Iterable
from enum import Enum
from functools import cache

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


@cache
def matching(top: Card, colour: Colour | None) -> int:
    """The faces that go on this pile, as one bit for each of `FACES`."""
    return sum(1 << INDEX[card] for card in FACES if card.matches(top, colour))


class Tells(Struct, frozen=True):
    ruled_out: tuple[int, ...] = ()
    """For each card held, oldest first: the faces it would have been played as, had it been one."""
    favoured: Colour | None = None
    """The colour that the player last changed to, until they draw on it."""
    avoided: Colour | None = None
    """The colour that the player last spent a wild on, until they play it or take more cards."""

    @property
    def cards(self) -> int:
        return len(self.ruled_out)

    def after_taking(self, count: int) -> "Tells":
        return Tells(self.ruled_out + (0,) * count, self.favoured)

    def after_declining(self, top: Card, colour: Colour | None) -> "Tells":
        """The player drew or passed rather than play on this pile."""
        faces = matching(top, colour)
        favoured = None if self.favoured is colour else self.favoured
        return Tells(tuple([known | faces for known in self.ruled_out]), favoured, self.avoided)

    def after_playing(self, card: Card, on: Colour | None) -> "Tells":
        face = 1 << INDEX[card]
        left = list(self.ruled_out)
        for place, known in enumerate(left):
            if not known & face:
                del left[place]
                break
        else:
            # They held it back on purpose. That is usual with a wild, and says little else.
            left = [0 if card.colour else known & ~face for known in left[1:]]
        if not card.colour:
            return Tells(tuple(left), None, on)
        favoured = self.favoured if card.colour is on else card.colour
        return Tells(tuple(left), favoured, None if self.avoided is card.colour else self.avoided)

    def after_naming(self, colour: Colour) -> "Tells":
        return Tells(self.ruled_out, colour, None if self.avoided is colour else self.avoided)
