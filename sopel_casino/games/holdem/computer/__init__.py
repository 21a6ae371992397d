"""The computer's levels. Each is given a seat's view and some dice, never the state."""

from collections.abc import Callable
from random import Random

from sopel_casino.games.fairness import derive
from sopel_casino.games.holdem.computer import baselines, expert
from sopel_casino.games.holdem.rules import Move, State
from sopel_casino.games.holdem.view import View, view_of

Strategy = Callable[[View, Random], Move]

LEVELS: dict[str, Strategy] = {
    "expert": expert.decide,
    "simple": baselines.simple,
    "random": baselines.at_random,
}


def decide(strategy: Strategy, state: State, seat: int) -> Move:
    dice = Random(derive(state.key, f"computer:{len(state.actions)}"))
    return strategy(view_of(state, seat), dice)
