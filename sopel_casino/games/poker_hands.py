"""What a poker hand is worth and what it is called, in any game that has them."""

from enum import IntEnum
from typing import NamedTuple

from sopel_casino.games.cards import ACE, RANK_NAMES
from sopel_casino.phrases import Text, _

_PLURALS = {
    2: _("twos"),
    3: _("threes"),
    4: _("fours"),
    5: _("fives"),
    6: _("sixes"),
    7: _("sevens"),
    8: _("eights"),
    9: _("nines"),
    10: _("tens"),
    11: _("jacks"),
    12: _("queens"),
    13: _("kings"),
    ACE: _("aces"),
}


class Category(IntEnum):
    HIGH_CARD = 1
    PAIR = 2
    TWO_PAIR = 3
    THREE_OF_A_KIND = 4
    STRAIGHT = 5
    FLUSH = 6
    FULL_HOUSE = 7
    FOUR_OF_A_KIND = 8
    STRAIGHT_FLUSH = 9
    FIVE_OF_A_KIND = 10


class Value(NamedTuple):
    """Compares as hands do."""

    category: Category
    ranks: tuple[int, ...]
    """What decides within the category, the weightiest first."""

    @property
    def strength(self) -> int:
        """The same order as one number. Saved scores hold it, so its scale must not change."""
        digits = (self.category, *self.ranks, 0, 0, 0, 0)[:6]
        return sum(digit << 4 * place for place, digit in enumerate(reversed(digits)))


def hand_name(value: Value) -> Text:
    first, second = (value.ranks * 2)[:2]
    rank, ranks, others = RANK_NAMES[first], _PLURALS[first], _PLURALS[second]
    match value.category:
        case Category.HIGH_CARD:
            return _("{rank} high", rank=rank)
        case Category.PAIR:
            return _("a pair of {ranks}", ranks=ranks)
        case Category.TWO_PAIR:
            return _("two pair, {ranks} and {others}", ranks=ranks, others=others)
        case Category.THREE_OF_A_KIND:
            return _("three {ranks}", ranks=ranks)
        case Category.STRAIGHT:
            return _("a straight, {rank} high", rank=rank)
        case Category.FLUSH:
            return _("a flush, {rank} high", rank=rank)
        case Category.FULL_HOUSE:
            return _("a full house, {ranks} over {others}", ranks=ranks, others=others)
        case Category.FOUR_OF_A_KIND:
            return _("four {ranks}", ranks=ranks)
        case Category.STRAIGHT_FLUSH if first == ACE:
            return _("a royal flush")
        case Category.STRAIGHT_FLUSH:
            return _("a straight flush, {rank} high", rank=rank)
        case Category.FIVE_OF_A_KIND:
            return _("five {ranks}", ranks=ranks)


def deciding_card(winner: Value, runner_up: Value) -> Text:
    """The rank that parts two unequal hands, if their names do not."""
    if hand_name(winner) != hand_name(runner_up):
        return ""
    pairs = zip(winner.ranks, runner_up.ranks, strict=True)
    return next(RANK_NAMES[mine] for mine, theirs in pairs if mine != theirs)
