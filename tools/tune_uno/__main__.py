"""Tunes one of the UNO expert's two networks from scratch, and writes it as JSON."""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

import numpy as np
from msgspec import json

from sopel_casino.games.uno import computer
from sopel_casino.games.uno.computer.expert import Perceptron
from sopel_casino.games.uno.computer.plans import CROWD_FEATURES, DUEL_FEATURES
from tools.tune_uno.games import CRITIC_INPUTS, Episode, Practice
from tools.tune_uno.learning import learn
from tools.tune_uno.model import Model

FEATURES = {"duel": DUEL_FEATURES, "crowd": CROWD_FEATURES}
POLICY_UNITS = 24
CRITIC_UNITS = 48
GAMES_PER_ROUND = 1000
ROUNDS_PER_REPORT = 10
FIRST_RATE = 0.004


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.tune_uno", description=__doc__)
    parser.add_argument("network", choices=FEATURES, help="for two players, or for more")
    parser.add_argument("--games", type=int, default=400_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, help="default: the package's own weights")
    options = parser.parse_args()
    out = options.out or Path(computer.__file__).with_name(f"{options.network}.json")
    for network in tune(options.network, options.games, options.seed):
        save(network, out)


def tune(name: str, games: int, seed: int) -> Iterator[Perceptron]:
    """The network after each round, so that an interrupted run still leaves its best."""
    rng = np.random.default_rng(seed)
    policy = Model(len(FEATURES[name]), POLICY_UNITS, rng)
    critic = Model(CRITIC_INPUTS, CRITIC_UNITS, rng)
    practice = Practice(policy, f"tuning {name} {seed}", crowd=name == "crowd")
    results: dict[str, list[bool]] = defaultdict(list)
    for played in range(0, games, GAMES_PER_ROUND):
        episodes: list[Episode] = []
        for _ in range(min(GAMES_PER_ROUND, games - played)):
            opponent, seats = practice.play()
            episodes += seats
            results[opponent] += [episode.won for episode in seats]
        learn(policy, critic, episodes, FIRST_RATE * (1 - played / games), rng)
        if (played // GAMES_PER_ROUND + 1) % ROUNDS_PER_REPORT == 0:
            rates = ", ".join(f"{kind} {mean(results[kind]):.1%}" for kind in ("random", "simple"))
            print(f"{played + GAMES_PER_ROUND:,} games: wins against {rates}", flush=True)
            results.clear()
        yield policy.export(FEATURES[name])


def save(network: Perceptron, path: Path) -> None:
    """With one unit to a line."""
    path.write_bytes(json.encode(network).replace(b'{"weights"', b'\n{"weights"') + b"\n")


if __name__ == "__main__":
    main()
