"""The rules of the house, and the settings that change them."""

from msgspec import Struct

from sopel_casino.core.options import number
from sopel_casino.games.cards import DECK, WILD, Card

HAND_SIZE = 5
MOST_DRAWN = 3
"""One more when the only card kept is an ace or a WILD."""
MOST_JOKERS = 2

SECONDS = number("poker_seconds", 45, "seconds for the draw in poker", 1)
JOKERS = number("poker_jokers", MOST_JOKERS, "wild cards in the poker deck", 0, MOST_JOKERS)


class Rules(Struct, frozen=True, kw_only=True):
    seconds: int = 45


def deck(jokers: int) -> tuple[Card, ...]:
    return DECK + (WILD,) * jokers
