"""What a hand is called."""

from sopel_casino.games.cards import ACE, RANK_NAMES
from sopel_casino.games.poker.ranking import Category, Value

_NAMES = {
    Category.HIGH_CARD: "{top} high",
    Category.PAIR: "a pair of {tops}",
    Category.TWO_PAIR: "two pair, {tops} and {seconds}",
    Category.THREE_OF_A_KIND: "three {tops}",
    Category.STRAIGHT: "a straight, {top} high",
    Category.FLUSH: "a flush, {top} high",
    Category.FULL_HOUSE: "a full house, {tops} over {seconds}",
    Category.FOUR_OF_A_KIND: "four {tops}",
    Category.STRAIGHT_FLUSH: "a straight flush, {top} high",
    Category.FIVE_OF_A_KIND: "five {tops}",
}


def hand_name(value: Value) -> str:
    if value == Value(Category.STRAIGHT_FLUSH, (ACE,)):
        return "a royal flush"
    top, second = (value.ranks * 2)[:2]
    return _NAMES[value.category].format(
        top=RANK_NAMES[top], tops=_plural(top), seconds=_plural(second)
    )


def deciding_card(winner: Value, runner_up: Value) -> str | None:
    """The rank that parts two unequal hands, if their names do not."""
    if hand_name(winner) != hand_name(runner_up):
        return None
    pairs = zip(winner.ranks, runner_up.ranks, strict=True)
    return next(RANK_NAMES[mine] for mine, theirs in pairs if mine != theirs)


def _plural(rank: int) -> str:
    name = RANK_NAMES[rank]
    return f"{name}es" if name.endswith("x") else f"{name}s"
