"""Choosing a draw from what the whole table can see."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache
from itertools import accumulate
from math import prod

from sopel_casino.games.cards import WILD
from sopel_casino.games.poker.legality import legal_draws
from sopel_casino.games.poker.odds import Odds
from sopel_casino.games.poker.ranking import evaluate, ranks_of
from sopel_casino.games.poker.rules import MOST_DRAWN
from sopel_casino.games.poker.state import Cards, Places, Seat, State, Status, without
from sopel_casino.games.poker_hands import Category, Value


def rule_of_thumb(cards: Cards) -> Places:
    """Hold a straight or better; otherwise keep WILDs and matched cards, or else the highest."""
    if evaluate(cards).category >= Category.STRAIGHT:
        return frozenset()
    ranks = ranks_of(cards)
    loose = [i for i, card in enumerate(cards) if card != WILD and ranks.count(ranks[i]) == 1]
    loose.sort(key=ranks.__getitem__)
    return frozenset(loose[: MOST_DRAWN - 1 if cards.count(WILD) == 2 else MOST_DRAWN])


def best_draw(state: State, seat: int) -> tuple[Places, float]:
    """The draw likeliest to end with the best hand, and roughly that chance.

    Rivals are taken to draw independently, by the rule of thumb unless they have chosen.
    """
    # Every dealt card is face up, so what the deck holds is no secret; its order is.
    odds = Odds(tuple(sorted(state.deck)))
    rivals = [
        _chance_to_beat(odds.after_keeping(_likely_kept(state.seats[rival])))
        for rival in state.contenders
        if rival != seat
    ]

    @cache
    def chance_with(value: Value) -> float:
        return prod([beats(value) for beats in rivals])

    def prospects(discards: Places) -> tuple[float, float]:
        tally = odds.after_keeping(without(state.seats[seat].cards, discards))
        draws = sum(tally.values())
        chance = sum([chance_with(value) * ways for value, ways in tally.items()]) / draws
        # Where the result is certain either way, aim for the finer hand.
        fineness = sum([value.category * ways for value, ways in tally.items()]) / draws
        return round(chance, 9), fineness

    rated = {discards: prospects(discards) for discards in legal_draws(state, seat)}
    best = max(rated, key=rated.__getitem__)
    return best, rated[best][0]


def _likely_kept(rival: Seat) -> Cards:
    chosen = rival.status is Status.READY
    return without(rival.cards, rival.discards if chosen else rule_of_thumb(rival.cards))


def _chance_to_beat(tally: dict[Value, int]) -> Callable[[Value], float]:
    """A tie counts as half."""
    values = sorted(tally)
    below = [0, *accumulate(tally[value] for value in values)]
    return lambda value: (below[bisect_left(values, value)] + tally.get(value, 0) / 2) / below[-1]
