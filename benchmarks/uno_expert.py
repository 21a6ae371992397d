"""How long the UNO expert takes to decide: `python -m benchmarks.uno_expert`."""

import argparse
import random
import sys
import time
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from sopel_casino.core.options import Values
from sopel_casino.games.game import Entrant
from sopel_casino.games.uno import engine
from sopel_casino.games.uno.cards import DECK, NUMBERS, Cards, Tells, without
from sopel_casino.games.uno.computer import LEVELS, decide
from sopel_casino.games.uno.computer.simulation import game_key
from sopel_casino.games.uno.rules import PRESETS, UnoMove, UnoRules, UnoSeat, UnoState

USUAL_LIMIT_MS = 20
LONG_HAND_LIMIT_MS = 50
HOUSE = dict.fromkeys(("mixed_stacking", "seven_zero", "draw_to_match"), True)
LONG_HANDS: Sequence[tuple[int, int, int, Values]] = (
    (2, 40, 0, {}),
    (2, 40, 24, {}),
    (2, 40, 32, {}),
    (10, 40, 32, {}),
    (2, 90, 32, HOUSE),
    (10, 60, 32, HOUSE),
)
"""Players, cards held, how many of those at least are actions or wilds, and settings."""
ACTIONS_AND_WILDS = [card for card in DECK if card.rank not in NUMBERS]


def timed(state: UnoState) -> tuple[UnoMove, float]:
    """Processor time, so that other work on the machine is not counted."""
    started = time.process_time()
    move = decide(state, state.turn, LEVELS["expert"])
    return move, (time.process_time() - started) * 1000


def whole_games(players: int, games: int, settings: Values) -> Iterator[float]:
    presets = list(PRESETS.values())
    for game in range(games):
        rules = replace(presets[game % len(presets)], stacking=game % 2 == 0).overridden(settings)
        state = engine.deal(rules, [Entrant()] * players, game_key(0, game)).state
        while not state.ending:
            move, milliseconds = timed(state)
            yield milliseconds
            state = engine.apply(state, state.turn, move).state


def long_hands(
    players: int, size: int, actions: int, hands: int, settings: Values
) -> Iterator[float]:
    """At least `actions` of the cards are actions or wilds, whose chains are costly to search."""
    rng, rules = random.Random(0), PRESETS["official"].overridden(settings)
    for _ in range(hands):
        chosen = tuple(rng.sample(ACTIONS_AND_WILDS, actions))
        yield timed(position(chosen, players, size, rules, rng))[1]


def position(
    chosen: Cards, players: int, longest: int, rules: UnoRules, rng: random.Random
) -> UnoState:
    deck = tuple(rng.sample(DECK, len(DECK)))
    for card in chosen:
        deck = without(deck, card)
    top = next(card for card in deck if card.colour)
    deck = chosen + without(deck, top)
    seats = []
    for size in [longest] + [5] * (players - 1):
        seats.append(UnoSeat(hand=deck[:size], tells=Tells().after_taking(size)))
        deck = deck[size:]
    return UnoState(
        rules=rules, key=b"", seats=seats, deck=deck, discards=(top,), colour=top.colour
    )


def report(label: str, times: Sequence[float]) -> tuple[float, float]:
    ordered = sorted(times)
    median, p99, worst = ordered[len(times) // 2], ordered[len(times) * 99 // 100], ordered[-1]
    print(f"{label:<60}{len(times):>10,}{median:>9.2f}{p99:>9.2f}{worst:>9.2f}")
    return p99, worst


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.uno_expert", description=__doc__)
    parser.add_argument("--games", type=int, default=300, help="games or hands for each row")
    games = parser.parse_args().games
    print(f"{'milliseconds':<60}{'decisions':>10}{'median':>9}{'p99':>9}{'worst':>9}")
    in_time = True
    for players, settings in ((2, {}), (4, {}), (10, {}), (2, HOUSE), (10, HOUSE)):
        label = f"whole games, {players} players" + ", house rules" * bool(settings)
        p99, _ = report(label, list(whole_games(players, games, settings)))
        in_time &= p99 <= USUAL_LIMIT_MS
    for players, size, actions, settings in LONG_HANDS:
        kind = f"{actions}+ actions and wilds" if actions else "any"
        label = f"{size} cards, {kind}, {players} players" + ", house rules" * bool(settings)
        _, worst = report(label, list(long_hands(players, size, actions, games, settings)))
        in_time &= worst <= LONG_HAND_LIMIT_MS
    if not in_time:
        print(f"Too slow: the limits are {USUAL_LIMIT_MS} ms (p99) and {LONG_HAND_LIMIT_MS} ms.")
    return 0 if in_time else 1


if __name__ == "__main__":
    sys.exit(main())
