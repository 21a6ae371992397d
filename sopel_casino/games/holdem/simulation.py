"""Hands between strategies through the real engine, with no table and no wording."""

from collections import Counter
from collections.abc import Sequence

from sopel_casino.games.game import Entrant
from sopel_casino.games.holdem import computer, engine
from sopel_casino.games.holdem.computer import baselines
from sopel_casino.games.holdem.game import Holdem
from sopel_casino.games.holdem.rules import BLINDS, SECONDS

BIG_BLIND = 10
STACK = 100 * BIG_BLIND
STRATEGIES = computer.LEVELS | {
    "always-call": baselines.always_call,
    "always-raise": baselines.always_raise,
}

_SETTINGS = {BLINDS.name: f"{BIG_BLIND // 2}/{BIG_BLIND}", SECONDS.name: SECONDS.default}


def play_games(players: Sequence[str], seed: int, games: range) -> list[Counter[int]]:
    """For each entry of `players`, how many deals ended with each gain in chips."""
    strategies = [STRATEGIES[name] for name in players]
    tallies: list[Counter[int]] = [Counter() for _ in players]
    for game in games:
        for tally, gain in zip(tallies, play_deal(strategies, f"{seed}:{game}"), strict=True):
            tally[gain] += 1
    return tallies


def play_deal(strategies: Sequence[computer.Strategy], key: str, stack: int = STACK) -> list[int]:
    """What each strategy gains in chips.

    A deal is played once for each seat, the players moving round while the cards stay. So everyone
    holds the same cards, and much of the luck cancels.
    """
    seats = len(strategies)
    dealt = Holdem().deal("free", _SETTINGS, [Entrant(stake=stack)] * seats, key.encode()).state
    gains = [0] * seats
    for shift in range(seats):
        state = dealt
        while (turn := state.turn) is not None:
            move = computer.decide(strategies[(turn + shift) % seats], state, turn)
            state = engine.play(state, turn, move).state
        for index, seat in enumerate(state.seats):
            gains[(index + shift) % seats] += seat.stack - stack
    return gains
