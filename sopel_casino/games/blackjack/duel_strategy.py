"""When to stand in a duel, supposing an endless shoe and rivals who draw to 17."""

from collections.abc import Iterator
from functools import cache
from math import comb

from sopel_casino.games.blackjack.rules import DEALER_STANDS_ON
from sopel_casino.games.blackjack.state import BLACKJACK, POINTS, Hand, Move, count
from sopel_casino.games.cards import DECK

_ONE_SUIT = [POINTS[card] for card in DECK[:13]]
_BUST = BLACKJACK + 1


def duel_move(hand: Hand, rivals: int) -> Move:
    total, soft = count(hand.cards)
    if total < BLACKJACK and _share_by_hitting(total, soft, rivals) > _share(total, rivals):
        return Move.HIT
    return Move.STAND


def _after_a_card(total: int, soft: bool) -> Iterator[tuple[int, bool]]:
    """The thirteen equally likely hands."""
    for points in _ONE_SUIT:
        hard = total - 10 * soft + points
        if (soft or points == 1) and hard + 10 <= BLACKJACK:
            yield hard + 10, True
        else:
            yield min(hard, _BUST), False


@cache
def _rival_ends_on(final: int, total: int = 0, soft: bool = False) -> float:
    if total >= DEALER_STANDS_ON:
        return float(total == final)
    return sum(_rival_ends_on(final, *hand) for hand in _after_a_card(total, soft)) / 13


def _share(total: int, rivals: int) -> float:
    """The expected part of the pot for standing."""
    level = _rival_ends_on(total)
    beaten = 0.0 if total == _BUST else sum(map(_rival_ends_on, (_BUST, *range(total))))
    return sum(
        comb(rivals, ties) * level**ties * beaten ** (rivals - ties) / (ties + 1)
        for ties in range(rivals + 1)
    )


@cache
def _share_by_hitting(total: int, soft: bool, rivals: int) -> float:
    return sum(_best_share(*hand, rivals) for hand in _after_a_card(total, soft)) / 13


def _best_share(total: int, soft: bool, rivals: int) -> float:
    if total >= BLACKJACK:
        return _share(total, rivals)
    return max(_share(total, rivals), _share_by_hitting(total, soft, rivals))
