"""The computer's players. Each gets a seat's view and some dice, and returns a move."""

from collections.abc import Callable

from sopel_casino.games.fairness import numbers
from sopel_casino.games.uno.computer.baselines import play_random, play_simple
from sopel_casino.games.uno.computer.expert import play_expert
from sopel_casino.games.uno.rules import UnoMove, UnoState
from sopel_casino.games.uno.view import Dice, UnoView, view_from

Strategy = Callable[[UnoView, Dice], UnoMove]

LEVELS: dict[str, Strategy] = {"random": play_random, "simple": play_simple, "expert": play_expert}


def decide(state: UnoState, seat: int, strategy: Strategy) -> UnoMove:
    return strategy(view_from(state, seat), numbers(state.key, f"computer {state.steps}"))
