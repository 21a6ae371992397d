"""What a rival is likely to hold, from the cards not yet seen and from what they drew on."""

from itertools import groupby

from sopel_casino.games.uno.computer import bags
from sopel_casino.games.uno.computer.bags import Bag
from sopel_casino.games.uno.tells import Tells
from sopel_casino.games.uno.view import View


def unseen_by(view: View) -> Bag:
    """The deck and the other hands."""
    return bags.DECK & ~bags.pack(view.hand + view.discards)


class Odds:
    """Takes each of a rival's cards to be any unseen card that has not been ruled out for it."""

    def __init__(self, tells: Tells, unseen: Bag) -> None:
        self._unseen = unseen
        self._groups: list[tuple[Bag, int, int]] = []
        for ruled_out, alike in groupby(tells.ruled_out):
            if pool := unseen & ~bags.mask_of(ruled_out) or unseen:
                self._groups.append((pool, pool.bit_count(), len(list(alike))))

    def of_holding(self, mask: Bag, extra_cards: int = 0) -> float:
        """The chance of at least one card of `mask`, after drawing `extra_cards` more."""
        none = (1 - bags.share(self._unseen, mask)) ** extra_cards if extra_cards else 1.0
        for pool, size, cards in self._groups:
            none *= (1 - (pool & mask).bit_count() / size) ** cards
        return 1 - none
