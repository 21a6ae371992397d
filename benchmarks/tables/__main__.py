"""Prints each figure beside its target, and exits with 1 if any is missed."""

import argparse
import resource
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import mean

from benchmarks.tables import browsers, bystanders, computers, hands, overhead, tournament
from benchmarks.tables.hands import Way
from benchmarks.tables.traffic import Figures, measure, percentile
from tests.support.servers import ROOT

Row = tuple[str, bool]
"""A line of the report, and whether it meets its target."""


def _latency(figures: Figures) -> str:
    median, p95 = (1000 * percentile(figures.latencies, part) for part in (0.5, 0.95))
    return f"median {median:.0f} ms, p95 {p95:.0f} ms over {len(figures.latencies):,} turns"


def _within(name: str, figures: Figures, target: float) -> Row:
    text = f"{name}: {_latency(figures)} (target {1000 * target:.0f} ms)"
    return text, percentile(figures.latencies, 0.95) <= target


def one_table(checkout: Path) -> Iterator[Row]:
    quick = measure(checkout, "ngircd", False, tables=1, think=0, seconds=60)
    turns = quick.turns.total()
    per_turn = (quick.lines - quick.lobby_lines) / turns
    yield (
        f"lines per turn, from the deal to the result: {per_turn:.3f} over {quick.games} games "
        f"(target 2.4); {quick.lines / turns:.3f} with the lobbies",
        per_turn <= 2.4,
    )
    characters = quick.public_characters / turns
    yield f"public characters per turn: {characters:.1f} (target 50)", characters <= 50
    yield _within("no thinking", quick, 0.14)
    slow = measure(checkout, "ngircd", False, tables=1, think=2, seconds=120)
    yield _within("2 s thinking", slow, 0.05)


def flood_limits(checkout: Path) -> Iterator[Row]:
    crowded = partial(measure, checkout, throttled=True, tables=3, think=2, seconds=150)
    yield _fair_shares("ngircd's default limits", crowded("ngircd"))

    figures = crowded("inspircd")
    yield _fair_shares("inspircd's default limits", figures)
    share, turns = figures.steady_lines_per_second, figures.turns.total()
    yield f"  share of its one line a second: {share:.3f} (target 0.95)", share >= 0.95
    yield f"  turns in 150 s: {turns} (target 55)", turns >= 55

    figures = crowded("inspircd", without=["ircv3_echomessage"])
    yield _fair_shares("the same without echo-message", figures)
    yield f"  share {figures.steady_lines_per_second:.3f}; {figures.turns.total()} turns", True


def _fair_shares(name: str, figures: Figures) -> Row:
    turns, waits = sorted(figures.turns.values()), figures.latencies
    early, late = max(waits[: len(waits) // 2]), max(waits[len(waits) // 2 :])
    return (
        f"3 tables on {name}: {figures.disconnects} disconnects; "
        f"turns per table {turns}; {_latency(figures)}; "
        f"longest wait {early:.1f} s in the first half, {late:.1f} s in the second",
        not figures.disconnects and turns[0] >= turns[-1] / 2 and late <= 1.5 * early + 1,
    )


def crowd(checkout: Path) -> Iterator[Row]:
    for name, scripts, without in (
        ("in the channel", bystanders.AT_THE_TABLE, []),
        ("also in a lobby elsewhere and at private tables", bystanders.ALL_OVER, []),
        ("in the channel, without echo-message", bystanders.AT_THE_TABLE, ["ircv3_echomessage"]),
    ):
        times, lines = bystanders.answer_times(checkout, scripts, seconds=90, without=without)
        yield (
            f"20 bystanders {name}: a move is answered in {percentile(times, 0.5):.1f} s (median), "
            f"{max(times):.1f} s at worst over {len(times)} moves; they got {lines} private lines"
            + ("" if without else " (target 4 s at worst)"),
            bool(without) or max(times) <= 4,
        )


def many_tables(checkout: Path) -> Iterator[Row]:
    for tables in (20, 200):
        figures = measure(checkout, "ngircd", False, tables, think=2, seconds=80)
        text, met = _within(f"{tables} tables", figures, 0.25)
        yield f"{text}; {figures.kilobytes_per_table:.0f} kB a table", met


def next_hand(checkout: Path) -> Iterator[Row]:
    for way, count in ((Way.START, 20), (Way.WAIT, 2), (Way.AGAIN, 20)):
        for table in hands.measure(checkout, way, count):
            people, between, in_hands = len(table.clients), table.between, table.in_hands
            text = (
                f"{count} hands of blackjack for {people} with {way.value}: a hand takes "
                f"{_cost(count, between, in_hands)}; of that between hands {_cost(count, between)}"
            )
            if way is Way.AGAIN:
                longest = max(between.seconds)
                yield (
                    f"{text}, at most {longest:.2f} s (target one word each, and 0.25 s)",
                    between.commands == people * count and longest <= 0.25,
                )
            else:
                yield text, True


def _cost(count: int, *stages: hands.Cost) -> str:
    commands, lines = sum(s.commands for s in stages), sum(s.lines for s in stages)
    seconds = sum(mean(stage.seconds) for stage in stages)
    return f"{commands / count:.1f} commands, {lines / count:.1f} lines, {seconds:.2f} s"


def nine_computers(checkout: Path) -> Iterator[Row]:
    alone, _ = computers.beside_computers(checkout, None, seconds=12)
    yield f"a blackjack table by itself: {_waits(alone)}", True
    for rules in ("classic", "mixed 7-0 drawtomatch"):
        waits, cards = computers.beside_computers(checkout, rules, seconds=12)
        added = max(percentile(waits, part) - percentile(alone, part) for part in (0.5, 0.95, 1))
        yield (
            f"  beside nine experts ({rules}) who play {cards:,} cards: {_waits(waits)}; "
            f"none of the three grew by more than {1000 * added:.0f} ms (target 50 ms)",
            cards > 0 and added <= 0.05,
        )


def private_tables(checkout: Path) -> Iterator[Row]:
    with ThreadPoolExecutor() as pool:  # both mostly wait for their servers
        run = partial(computers.beside_private_tables, checkout, seconds=40)
        (alone, _), (waits, lines) = pool.map(run, (0, 10))
    yield f"a channel's blackjack for 40 s on inspircd's default limits: {_waits(alone)}", True
    yield (
        f"  beside 10 private tables, which get {lines} lines: {_waits(waits)} "
        "(target half as many moves)",
        lines > 0 and len(waits) >= len(alone) / 2,
    )


def _waits(waits: list[float]) -> str:
    if not waits:
        return "no moves"
    median, p95, longest = (1000 * percentile(waits, part) for part in (0.5, 0.95, 1))
    return f"{len(waits)} moves, median {median:.0f} ms, p95 {p95:.0f} ms, longest {longest:.0f} ms"


def in_browsers(checkout: Path) -> Iterator[Row]:
    alone = browsers.measure(checkout, "ngircd", False, onlookers=0, think=0.25, seconds=30)
    p95 = percentile(alone.latencies, 0.95)
    yield f"from a tap to the next page: {_waits(alone.latencies)} (target 100 ms)", p95 < 0.1
    per_turn = alone.lines / alone.turns
    yield f"  IRC lines per turn, without lobbies: {per_turn:.3f} (target 1.1)", per_turn <= 1.1

    slow = browsers.measure(checkout, "inspircd", True, onlookers=0, think=0.5, seconds=40)
    yield (
        f"  on inspircd's default limits: {_waits(slow.latencies)} (target 100 ms)",
        percentile(slow.latencies, 0.95) < 0.1,
    )

    watched = browsers.measure(checkout, "ngircd", False, onlookers=200, think=0.25, seconds=30)
    added = percentile(watched.latencies, 0.95) - p95
    yield (
        f"  with 200 more pages watching: {_waits(watched.latencies)}; "
        f"p95 grew by {1000 * added:.0f} ms (target 50 ms)",
        added < 0.05,
    )
    size = sum(path.stat().st_size for path in (checkout / "sopel_casino/web/static").iterdir())
    yield f"  the page's files: {size / 1000:.0f} kB (target 150 kB)", size < 150_000


def idle(checkout: Path) -> Iterator[Row]:
    if checkout != ROOT:
        yield "idle: runs inside this process, so run that checkout's own benchmark for it", True
        return
    first, later = overhead.load_seconds()
    yield f"load time: {1000 * later:.0f} ms ({1000 * first:.0f} ms the first time)", True
    loaded, bare, queries, threads = overhead.chat_line()
    yield (
        f"an ordinary chat line: {1e6 * loaded:.0f} us ({1e6 * bare:.0f} us without the plugin, "
        "target 600); "
        f"{queries} queries, {threads} threads",
        loaded < 600e-6 and not queries and not threads,
    )


def card_night(checkout: Path) -> Iterator[Row]:
    (*stages, total), lines, timeouts = tournament.play(checkout)
    yield (
        f"{tournament.PLAYERS} people at an UNO tournament on inspircd's default limits: "
        f"{total:.1f} min (target 30), with {timeouts} timeouts; the rounds and the final began "
        f"after {', '.join(f'{minutes:.1f}' for minutes in stages)} min",
        total <= 30,
    )
    yield f"  {lines} lines in the channel before the final (target 20)", lines <= 20


def main() -> int:
    every = (
        one_table,
        flood_limits,
        crowd,
        many_tables,
        next_hand,
        nine_computers,
        private_tables,
        in_browsers,
        idle,
    )
    parts = {part.__name__: part for part in (*every, card_night)}  # that one takes half an hour
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument("--checkout", type=Path, default=ROOT, help="measure that one's plugin")
    arguments = parser.parse_args()
    checkout = arguments.checkout.resolve()
    if not (checkout / "sopel_casino").is_dir():
        parser.error(f"{checkout} holds no sopel_casino")
    # Each of 600 players is a socket, here and in the server.
    most_files = min(resource.getrlimit(resource.RLIMIT_NOFILE)[1] % 2**63, 4096)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    missed = False
    for name in arguments.only or [part.__name__ for part in every]:
        for text, met in parts[name](checkout):
            print(text if met else f"{text}  MISSED", flush=True)
            missed |= not met
    return int(missed)


sys.exit(main())
