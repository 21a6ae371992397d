"""The hold'em expert's time to decide, and its winnings against other players."""

import argparse
import sys
import time
from statistics import quantiles

from benchmarks.holdem_players import CHARTS, chart_player, report
from sopel_casino.games.game import Circumstances, Entrant
from sopel_casino.games.holdem import engine
from sopel_casino.games.holdem.game import Holdem
from sopel_casino.games.holdem.rules import CALL
from sopel_casino.games.holdem.simulation import STRATEGIES

MOST_MILLISECONDS = 50
DEALS = {  # heads-up and six-handed
    "always-call": (2_000, 500),
    "always-raise": (1_000, 800),
    "random": (3_000, 1_500),
    "simple": (30_000, 20_000),
    "the bully": (4_000, 1_500),
    "a calling station": (3_000, 1_000),
    "a maniac": (2_000, 1_500),
    "a nit": (4_000, 6_000),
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
    others = STRATEGIES | {name: chart_player(chart) for name, chart in CHARTS.items()}
    print("Big blinds won per 100 hands, with 95% intervals:")
    for other, counts in DEALS.items():
        for seats, deals in zip((2, 6), counts, strict=True):
            players = [STRATEGIES["expert"]] + [others[other]] * (seats - 1)
            low, _ = report(f"{seats} seats, against {other}", players, seed, deals)
            passed &= low > 0
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
