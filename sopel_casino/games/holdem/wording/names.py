"""What a hand is called."""

from collections.abc import Sequence

from sopel_casino.core.phrases import Text, _
from sopel_casino.games import poker_hands
from sopel_casino.games.cards import RANK, Card
from sopel_casino.games.holdem.ranking import category, deciding_ranks, strength
from sopel_casino.games.poker_hands import Category


def hand_name(strength: int) -> Text:
    return poker_hands.hand_name(_value(strength))


def deciding_card(winner: int, runner_up: int) -> Text:
    return poker_hands.deciding_card(_value(winner), _value(runner_up)) if runner_up else ""


def held(cards: Sequence[Card], board: Sequence[Card]) -> Text:
    """For its holder, who might take the board's hand for their own."""
    mine = strength((*cards, *board))
    name = hand_name(mine)
    if category(mine) > Category.HIGH_CARD and name == hand_name(strength(board)):
        # TRANSLATORS: The community cards make this hand by themselves.
        return _("{hand}, on the board", hand=name)
    return name


def highest_first(cards: Sequence[Card]) -> list[Card]:
    return sorted(cards, key=RANK.__getitem__, reverse=True)


def _value(strength: int) -> poker_hands.Value:
    return poker_hands.Value(category(strength), tuple(deciding_ranks(strength)))
