"""A seat's share of the pot against its opponents' ranges, by dealing the hand out many times."""

from random import Random

from msgspec import Struct

from sopel_casino.games.cards import DECK
from sopel_casino.games.holdem.computer import ranges
from sopel_casino.games.holdem.ranking import CODE, code, strength_of_code
from sopel_casino.games.holdem.view import View

_HANDS_DEALT = 900
"""To all seats together. A count, not a time, so that a decision can be repeated."""


class Prospects(Struct, frozen=True):
    equity: float
    when_called: float
    """The equity against the hands that would call a bet."""
    folds: float
    """How often everyone would fold to that bet."""


def prospects(view: View, size: float, dice: Random) -> Prospects:
    """`size` is the bet in question, as a part of the pot."""
    deals = max(_HANDS_DEALT // (len(view.opponents) + 1), 150)
    wild = ranges.wildness(view)
    places = range(len(ranges.HANDS))
    holdings = [
        dice.choices(places, ranges.weights(view, seat, wild), k=deals) for seat in view.opponents
    ]
    unseen = [card for card in DECK if card not in view.cards + view.board]
    calls = ranges.calls(size).of(ranges.powers_on(view.board))
    own, showing = code(view.cards), code(view.board)
    shares = called = shares_called = 0.0
    for held in zip(*holdings, strict=True):
        # For speed, two opponents may be given the same card.
        taken = {card for hand in held for card in ranges.HANDS[hand]}
        board = showing
        for _ in range(5 - len(view.board)):
            while (card := dice.choice(unseen)) in taken:
                pass
            taken.add(card)
            board += CODE[card]
        mine = strength_of_code(own + board)
        sharers = share = all_fold = keeps = 1.0
        for seat, hand in zip(view.opponents, held, strict=True):
            theirs = strength_of_code(ranges.CODES[hand] + board)
            result = sharers / (sharers + 1) if mine == theirs else mine > theirs
            sharers += mine == theirs
            stays = wild + (1 - wild) * calls[hand] if view.stacks[seat] else 1
            share *= result
            all_fold *= 1 - stays
            keeps *= 1 - stays + stays * result
        shares += share
        called += 1 - all_fold
        shares_called += keeps - all_fold
    return Prospects(shares / deals, shares_called / called, 1 - called / deals)
