"""What a hand is called."""

from collections.abc import Sequence

from sopel_casino.games.cards import ACE, RANK, RANK_NAMES, Card
from sopel_casino.games.holdem.ranking import Category, category, deciding_ranks, strength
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


def hand_name(strength: int) -> Text:
    first, second = (deciding_ranks(strength) * 2)[:2]
    rank, ranks, others = RANK_NAMES[first], _PLURALS[first], _PLURALS[second]
    match category(strength):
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
    return _("a royal flush") if first == ACE else _("a straight flush, {rank} high", rank=rank)


def deciding_card(winner: int, runner_up: int) -> Text:
    """The rank that parts two unequal hands, if their names do not."""
    if not runner_up or hand_name(winner) != hand_name(runner_up):
        return ""
    pairs = zip(deciding_ranks(winner), deciding_ranks(runner_up), strict=True)
    return next(RANK_NAMES[mine] for mine, theirs in pairs if mine != theirs)


def held(cards: Sequence[Card], board: Sequence[Card]) -> Text:
    """For its holder, who might take the board's hand for their own."""
    mine = strength((*cards, *board))
    name = hand_name(mine)
    if category(mine) > Category.HIGH_CARD and name == hand_name(strength(board)):
        return _("{hand}, on the board", hand=name)
    return name


def highest_first(cards: Sequence[Card]) -> list[Card]:
    return sorted(cards, key=RANK.__getitem__, reverse=True)
