"""The rules of the house, and the settings that change them."""

from msgspec import Struct

from sopel_casino.core.options import number, switch
from sopel_casino.games.cards import DECK

SHOE = DECK * 6
MOST_HANDS = 4
DEALER_STANDS_ON = 17

COVER_SECONDS = 8
"""How long a duellist with 21 or more keeps the turn, so as to stand like anybody else."""
INSURANCE_SECONDS = 15
"""Short, because the whole table waits and silence costs nothing."""
INSURANCE_PAYS = 2

SECONDS = number("blackjack_seconds", 60, "seconds for each blackjack decision", 1)
HITS_SOFT_17 = switch("dealer_hits_soft_17", False, "the dealer takes a card on a soft 17")
INSURANCE = switch("insurance", False, "offer insurance when the dealer shows an ace")


class Rules(Struct, frozen=True, kw_only=True):
    duel: bool = False
    dealer_hits_soft_17: bool = False
    seconds: int = 60
    insurance: bool = False
