"""What a poker hand is worth and what it is called, in any game that has them."""

from enum import IntEnum
from typing import NamedTuple

from sopel_casino.core.phrases import Text, _, pgettext
from sopel_casino.games.cards import ACE, RANK_NAMES
from sopel_casino.games.scores import Badge, earned

_PLURALS = {
    # TRANSLATORS: Plurals without article, for two pair and a full house.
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
_OF_A_KIND = {
    # TRANSLATORS: For a pair, and three, four or five of a kind. It may include a preposition:
    # French has "de rois" but "d'as".
    2: pgettext("of a kind", "twos"),
    3: pgettext("of a kind", "threes"),
    4: pgettext("of a kind", "fours"),
    5: pgettext("of a kind", "fives"),
    6: pgettext("of a kind", "sixes"),
    7: pgettext("of a kind", "sevens"),
    8: pgettext("of a kind", "eights"),
    9: pgettext("of a kind", "nines"),
    10: pgettext("of a kind", "tens"),
    11: pgettext("of a kind", "jacks"),
    12: pgettext("of a kind", "queens"),
    13: pgettext("of a kind", "kings"),
    ACE: pgettext("of a kind", "aces"),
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

    @classmethod
    def of(cls, strength: int) -> "Value":
        ranks = (strength >> shift & 15 for shift in (16, 12, 8, 4, 0))
        return cls(Category(strength >> 20), tuple(filter(None, ranks)))

    @property
    def strength(self) -> int:
        """The same order as one number. Saved scores hold it, so its scale must not change."""
        digits = (self.category, *self.ranks, 0, 0, 0, 0)[:6]
        return sum(digit << 4 * place for place, digit in enumerate(reversed(digits)))


def hand_name(value: Value) -> Text:
    first, second = (value.ranks * 2)[:2]
    rank, ranks, others = RANK_NAMES[first], _PLURALS[first], _PLURALS[second]
    kind = _OF_A_KIND[first]
    match value.category:
        case Category.HIGH_CARD:
            # TRANSLATORS: Hand names stand alone, after "wins with" and after "You have". If your
            # language inflects them, leave out articles, and put a colon or brackets in those
            # sentences.
            return _("{rank} high", rank=rank)
        case Category.PAIR:
            # TRANSLATORS: {ranks} is the form with the context "of a kind", as it is for three,
            # four and five.
            return _("a pair of {ranks}", ranks=kind)
        case Category.TWO_PAIR:
            # TRANSLATORS: "two pair, kings and fours".
            return _("two pair, {ranks} and {others}", ranks=ranks, others=others)
        case Category.THREE_OF_A_KIND:
            # TRANSLATORS: Three of a kind.
            return _("three {ranks}", ranks=kind)
        case Category.STRAIGHT:
            return _("a straight, {rank} high", rank=rank)
        case Category.FLUSH:
            return _("a flush, {rank} high", rank=rank)
        case Category.FULL_HOUSE:
            # TRANSLATORS: Three {ranks} and two {others}.
            return _("a full house, {ranks} over {others}", ranks=ranks, others=others)
        case Category.FOUR_OF_A_KIND:
            return _("four {ranks}", ranks=kind)
        case Category.STRAIGHT_FLUSH if first == ACE:
            return _("a royal flush")
        case Category.STRAIGHT_FLUSH:
            return _("a straight flush, {rank} high", rank=rank)
        case Category.FIVE_OF_A_KIND:
            return _("five {ranks}", ranks=kind)


def deciding_card(winner: Value, runner_up: Value) -> Text:
    """The rank that parts two unequal hands, if their names do not."""
    if hand_name(winner) != hand_name(runner_up):
        return ""
    pairs = zip(winner.ranks, runner_up.ranks, strict=True)
    return next(RANK_NAMES[mine] for mine, theirs in pairs if mine != theirs)


FULL_HOUSE = Badge("full_houses", _("Full house"), _("Reach a showdown with a full house"), "3+2")
QUADS = Badge("quads", _("Four of a kind"), _("Reach a showdown with four of a kind"), "4")
ROYAL_FLUSH = Badge(
    "royal_flushes", _("Royal flush"), _("Reach a showdown with a royal flush"), "A♠"
)
FIVE_OF_A_KIND = Badge("fives", _("Five of a kind"), _("Reach a showdown with five of a kind"), "5")


def badges_for_showing(value: Value) -> dict[str, int]:
    return earned(
        (FULL_HOUSE, value.category is Category.FULL_HOUSE),
        (QUADS, value.category is Category.FOUR_OF_A_KIND),
        (ROYAL_FLUSH, value == (Category.STRAIGHT_FLUSH, (ACE,))),
        (FIVE_OF_A_KIND, value.category is Category.FIVE_OF_A_KIND),
    )
