"""The hold'em expert's time to decide, and its winnings against four other players."""

import argparse
import sys
import time
from statistics import quantiles

from sopel_casino.cli.simulate import holdem_gains
from sopel_casino.games.game import Circumstances, Entrant
from sopel_casino.games.holdem import engine
from sopel_casino.games.holdem.game import Holdem
from sopel_casino.games.holdem.rules import CALL

MOST_MILLISECONDS = 50
DEALS = {  # heads-up and six-handed
    "always-call": (500, 150),
    "always-raise": (500, 600),
    "random": (1_500, 1_500),
    "simple": (8_000, 10_000),
}


def decision_times(seats: int, hands: int = 100) -> list[float]:
    """In milliseconds of processor time. The others always call, which is the slowest case."""
    game, times = Holdem(), []
    settings = {option.name: option.default for option in game.options}
    for hand in range(hands):
        entrants = [Entrant("expert" if s == hand % seats else None, 1000) for s in range(seats)]
        state = game.deal("free", settings, entrants, f"{seats}:{hand}".encode()).state
        while state.turn is not None:
            if game.waiting(state).computer:
                started = time.process_time()
                state = game.computer_move(state, Circumstances()).state
                times.append(1000 * (time.process_time() - started))
            else:
                state = engine.play(state, state.turn, CALL).state
    return times


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=7001)
    seed = parser.parse_args().seed
    passed = True
    for seats in (9, 6, 2):
        times = decision_times(seats, hands=300)
        cuts = quantiles(times, n=100)
        print(
            f"{seats} seats, {len(times):,} decisions: median {cuts[49]:.1f} ms, "
            f"99th percentile {cuts[98]:.1f} ms, slowest {max(times):.1f} ms",
            flush=True,
        )
        passed &= cuts[98] < MOST_MILLISECONDS
    for other, counts in DEALS.items():
        for seats, deals in zip((2, 6), counts, strict=True):
            gain, low, high = holdem_gains(["expert"] + [other] * (seats - 1), seed, deals)[0]
            print(
                f"{seats} seats, {deals:,} deals against {other}: "
                f"{gain:+,.1f} big blinds per 100 hands ({low:+,.1f} to {high:+,.1f})",
                flush=True,
            )
            passed &= low > 0
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
