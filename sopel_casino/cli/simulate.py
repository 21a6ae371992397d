"""`sopel-casino simulate`: strategies against each other, on every core."""

import argparse
import json
import multiprocessing
import os
import secrets
import signal
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple, TypeVar

from tqdm import tqdm

from sopel_casino.cli.subcommand import CommandError
from sopel_casino.core.options import whole_number
from sopel_casino.core.phrases import ENGLISH, listed
from sopel_casino.core.text import quoted
from sopel_casino.games.blackjack import computer as blackjack
from sopel_casino.games.holdem import simulation as holdem
from sopel_casino.games.poker import computer as poker
from sopel_casino.games.uno.computer import simulation as uno
from sopel_casino.games.uno.rules import HOUSE_RULES

T = TypeVar("T")

_RULE_WORDS = "stack, mixed, 7-0 or drawtomatch"
_FEW_ROUNDS = 30
_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Setup:
    strategies: Collection[str]
    fewest: int
    most: int
    default_players: str
    default_games: int
    batch: int
    """About half a second's work."""


_SETUPS = {
    "uno": Setup(uno.STRATEGIES, 2, 10, "expert,simple", default_games=2_000, batch=100),
    "blackjack": Setup(blackjack.STRATEGIES, 1, 7, "basic", default_games=200_000, batch=20_000),
    "poker": Setup(poker.STRATEGIES, 2, 5, "expert,simple", default_games=1_000, batch=50),
    "holdem": Setup(holdem.STRATEGIES, 2, 9, "expert,simple", default_games=5_000, batch=50),
}


class Estimate(NamedTuple):
    """A figure and its 95% interval."""

    value: float
    low: float
    high: float


class Edge(NamedTuple):
    """How one blackjack player fared, in opening bets a round."""

    house_edge: Estimate
    standard_deviation: float
    naturals: float


def add_arguments(parser: argparse.ArgumentParser) -> None:
    offer = "; ".join(f"{game}: {', '.join(setup.strategies)}" for game, setup in _SETUPS.items())
    parser.add_argument("game", choices=_SETUPS)
    parser.add_argument("--players", metavar="A,B", help=f"one strategy for each seat ({offer})")
    parser.add_argument("--rules", metavar="A,B", help=f"UNO house rules ({_RULE_WORDS})")
    parser.add_argument("--games", metavar="N", help="how many games to play")
    parser.add_argument("--seed", metavar="N", type=int, help="repeat a run (default: a new seed)")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")


def run(arguments: argparse.Namespace) -> int:
    game = arguments.game
    players = _read_players(game, arguments.players)
    games = _read_games(game, arguments.games)
    rules = _read_rules(game, arguments.rules)
    seed = secrets.randbelow(1_000_000) if arguments.seed is None else arguments.seed

    report: dict[str, object] = {"game": game, "players": players, "games": games, "seed": seed}
    if rules:
        report["rules"] = rules
    first, bounds = "6.2%", ".2%"
    if game == "holdem":
        label, first, bounds = "big blinds per 100 hands", "+7.1f", "+.1f"
        estimates = holdem_gains(players, seed, games)
        report["hands"] = games * len(players)
        report["big_blinds_per_100"] = [estimate.value for estimate in estimates]
    elif game == "blackjack":
        label = "house edge"
        estimates = [edge.house_edge for edge in blackjack_edges(players, seed, games)]
        report["house_edge"] = estimates[0].value
        report["house_edges"] = [estimate.value for estimate in estimates]
    else:
        label = "win rate"
        estimates = win_rates(game, players, seed, games, rules)
        report["win_rates"] = [estimate.value for estimate in estimates]
    report["intervals"] = [[estimate.low, estimate.high] for estimate in estimates]

    if arguments.json:
        print(json.dumps(report))
        return 0
    played = f"{game} with {ENGLISH.say(listed(rules))}" if rules else game
    print(f"{games:,} {'game' if games == 1 else 'games'} of {played}, seed {seed}")
    width = max(map(len, players))
    for name, (value, low, high) in zip(players, estimates, strict=True):
        interval = f"95% interval {low:{bounds}} to {high:{bounds}}"
        print(f"{name:<{width}}  {label} {value:{first}}  ({interval})")
    return 0


def win_rates(
    game: str, players: Sequence[str], seed: int, games: int, rules: Sequence[str] = ()
) -> list[Estimate]:
    play: Callable[[Sequence[str], int, range], Sequence[int | Fraction]]
    settings = dict.fromkeys(rules, True)
    play = partial(uno.play_games, settings=settings) if game == "uno" else poker.play_games
    batches = _in_batches(partial(play, players, seed), games, _SETUPS[game].batch)
    return [wilson(float(sum(wins)), games) for wins in zip(*batches, strict=True)]


def blackjack_edges(players: Sequence[str], seed: int, games: int) -> list[Edge]:
    play = partial(blackjack.play_games, players, seed)
    batches = _in_batches(play, games, _SETUPS["blackjack"].batch)
    return [edge_of(sum(tallies, Counter())) for tallies in zip(*batches, strict=True)]


def holdem_gains(players: Sequence[str], seed: int, games: int) -> list[Estimate]:
    """In big blinds per 100 hands. A game is one deal, played once for each seat."""
    play = partial(holdem.play_games, players, seed)
    batches = _in_batches(play, games, _SETUPS["holdem"].batch)
    scale = 100 / holdem.BIG_BLIND / len(players)
    tallies = (sum(own, Counter[int]()) for own in zip(*batches, strict=True))
    return [_mean(tally.items(), scale, swing=holdem.STACK)[0] for tally in tallies]


def wilson(wins: float, games: int) -> Estimate:
    """Wilson's interval, which stays honest near 0 and 1 and over few games."""
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    margin = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return Estimate(wins / games, max(0.0, centre - margin), min(1.0, centre + margin))


def edge_of(tally: Counter[blackjack.RoundResult]) -> Edge:
    lost = [(-result.half_bets_won, times) for result, times in tally.items()]
    naturals = sum(times for result, times in tally.items() if result.natural)
    return Edge(*_mean(lost, 1 / 2, swing=2), naturals / tally.total())


def _mean(tally: Collection[tuple[int, int]], scale: float, swing: int) -> tuple[Estimate, float]:
    """Of each (value, times), with their standard deviation.

    A handful of rounds can all end alike, so they are taken to differ by at least `swing`.
    """
    # Summed as whole numbers, so that the order of the batches cannot change a digit.
    rounds, total, squares = (sum(value**n * times for value, times in tally) for n in range(3))
    deviation = sqrt(squares * rounds - total**2) / rounds
    spread = max(deviation, swing) if rounds < _FEW_ROUNDS else deviation
    mean, margin = scale * total / rounds, scale * _Z * spread / sqrt(rounds)
    return Estimate(mean, mean - margin, mean + margin), scale * deviation


def _read_players(game: str, typed: str | None) -> list[str]:
    setup = _SETUPS[game]
    names = setup.default_players if typed is None else typed
    players = [name.strip() for name in names.lower().split(",")]
    for name in players:
        if name not in setup.strategies:
            known = ENGLISH.say(listed(setup.strategies, "or"))
            raise CommandError(f"{game} has no strategy {quoted(name)}; choose {known}")
    if not setup.fewest <= len(players) <= setup.most:
        raise CommandError(
            f"{game} takes {setup.fewest} to {setup.most} players, not {len(players)}"
        )
    return players


def _read_rules(game: str, typed: str | None) -> list[str]:
    """The settings that the words, or their own names, stand for."""
    if typed is None:
        return []
    if game != "uno":
        raise CommandError(f"{game} has no house rules; --rules is for uno")
    names = [HOUSE_RULES.get(word, word) for word in typed.lower().replace(",", " ").split()]
    for name in names or [""]:
        if name not in HOUSE_RULES.values():
            raise CommandError(f"uno has no house rule {quoted(name)}; choose {_RULE_WORDS}")
    return list(dict.fromkeys(names))


def _read_games(game: str, typed: str | None) -> int:
    if typed is None:
        return _SETUPS[game].default_games
    if not (games := whole_number(typed)):
        raise CommandError(f"--games takes a whole number from 1, not {quoted(typed)}")
    return games


def _in_batches(play: Callable[[range], T], games: int, size: int) -> list[T]:
    batches = [range(start, min(start + size, games)) for start in range(0, games, size)]
    results = []
    # With disable=None, the bar shows only on a terminal.
    with tqdm(total=games, unit=" games", unit_scale=True, leave=False, disable=None) as bar:
        for result, batch in zip(_on_every_core(play, batches), batches, strict=True):
            results.append(result)
            bar.update(len(batch))
    return results


def _on_every_core(play: Callable[[range], T], batches: Sequence[range]) -> Iterator[T]:
    workers = min(_cores(), len(batches))
    if workers == 1:
        yield from map(play, batches)
        return
    # Forking is unsafe beside the progress bar's thread. Ctrl-C is left to this process.
    pool = ProcessPoolExecutor(
        workers,
        multiprocessing.get_context("spawn"),
        initializer=signal.signal,
        initargs=(signal.SIGINT, signal.SIG_IGN),
    )
    try:
        yield from pool.map(play, batches)
    finally:
        pool.shutdown(cancel_futures=True)


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
