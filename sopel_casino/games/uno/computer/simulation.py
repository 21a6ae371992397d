"""Computer players against each other, on the real engine."""

from collections.abc import Sequence
from types import MappingProxyType

from msgspec.structs import replace

from sopel_casino.core.options import Values
from sopel_casino.games.fairness import derive
from sopel_casino.games.game import Entrant
from sopel_casino.games.uno import engine, scores
from sopel_casino.games.uno.computer import LEVELS, Strategy, decide
from sopel_casino.games.uno.rules import FEWEST_PLAYERS, MOST_PLAYERS, PRESETS, UnoRules

STRATEGIES = tuple(LEVELS)
DEFAULT_RULES = replace(PRESETS["official"], wild_draw_four="strict", uno_call="auto")


def play_games(
    players: Sequence[str], seed: int, games: range, settings: Values = MappingProxyType({})
) -> list[int]:
    """The wins of each entry of `players`.

    A game depends only on the seed and its number, so a range may be split between processes.
    """
    if not FEWEST_PLAYERS <= len(players) <= MOST_PLAYERS:
        raise ValueError(f"UNO takes {FEWEST_PLAYERS} to {MOST_PLAYERS} players.")
    rules = DEFAULT_RULES.overridden(settings)
    wins = [0] * len(players)
    for game in games:
        seating = [(game + seat) % len(players) for seat in range(len(players))]
        strategies = [LEVELS[players[entry]] for entry in seating]
        winner = play_game(strategies, rules, game_key(seed, game))
        if winner is not None:
            wins[seating[winner]] += 1
    return wins


def game_key(seed: int, game: int) -> bytes:
    return derive(str(seed).encode(), f"uno {game}")


def play_game(strategies: Sequence[Strategy], rules: UnoRules, key: bytes) -> int | None:
    """The winning seat."""
    state = engine.deal(rules, [Entrant()] * len(strategies), key).state
    while not state.ending:
        seat = state.turn
        state = engine.apply(state, seat, decide(state, seat, strategies[seat])).state
    return scores.winner(state)
