"""The computer's players. Each gets a seat's view and some dice, and returns a move."""

from collections.abc import Callable

from sopel_casino.games.shuffle import numbers
from sopel_casino.games.uno.computer.baselines import play_random, play_simple
from sopel_casino.games.uno.computer.expert import play_expert
from sopel_casino.games.uno.rules import Move, State
from sopel_casino.games.uno.view import Dice, View, view_from

Strategy = Callable[[View, Dice], Move]

LEVELS: dict[str, Strategy] = {"random": play_random, "simple": play_simple, "expert": play_expert}


def decide(state: State, seat: int, strategy: Strategy) -> Move:
    return strategy(view_from(state, seat), numbers(state.key, f"computer {state.steps}"))
