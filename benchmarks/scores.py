"""How long the score commands take on SQLite as a channel's history grows.

    python -m benchmarks.scores [--recount] [GAMES ...]

All the games are in one channel and span two years. Each seats two to four of 5,000 players, picked
evenly, so that every board is as long as it can be. Eight in ten are UNO, and every player also has
imported totals.
"""

import argparse
import gc
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

import sqlalchemy as sa
from sopel.db import BASE
from sqlalchemy.engine import Connection

from sopel_casino.cli.importing.batch import Batch, Terms
from sopel_casino.cli.importing.importer import Importer
from sopel_casino.core.phrases import ENGLISH, Text
from sopel_casino.games.outcome import Placing, Verdict
from sopel_casino.games.poker_hands import Category, Value
from sopel_casino.games.uno import scores as uno
from sopel_casino.scoreboard.page import render
from sopel_casino.scoreboard.replies import Question
from sopel_casino.scoreboard.report import gather
from sopel_casino.scoreboard.scoreboard import COMMANDS, Scoreboard
from sopel_casino.store.bank import Bank
from sopel_casino.store.database import Database
from sopel_casino.store.forgetting import Traces
from sopel_casino.store.players import Players, merge
from sopel_casino.store.results import Entry, Result
from sopel_casino.store.scores import history, rivals, schema
from sopel_casino.store.scores.calendar import Calendar
from sopel_casino.store.scores.recount import Recount
from sopel_casino.store.scores.summaries import Summary
from sopel_casino.store.voiding import find, void

PLAYERS = 5000
CHANNEL = "#games"
CALENDAR = Calendar("Europe/Paris", 14)
WEEKLY = Calendar("UTC", 7)
NOW = 1_748_700_000.0  # the last day of a month, and the 13th of a period
HISTORY_SECONDS = 2 * 365 * 86400
REPEATS = 9
BATCH = 50_000
MOVE_SECONDS = 0.2
SHARES = {"uno": 8, "blackjack": 1, "poker": 1}

ASKED = [
    *((command, "") for command in COMMANDS),
    *(("unotop10", word) for word in ("games", "21")),
    *(("utop", f"alltime nearme {sort}") for sort in uno.SCORES.sorts),
    ("utop", "last"),
    *((command, "alltime") for command in ("ustats", "blackjack top", "poker top", "poker stats")),
]


def a_pair(number: int) -> int:
    """The strength of one of them: a higher number is never a worse pair."""
    digits = number * 13**4 // 10**6
    return Value(Category.PAIR, tuple(2 + digits // 13**n % 13 for n in (3, 2, 1, 0))).strength


def results(count: int, start: float, end: float, rng: random.Random) -> Iterator[Result]:
    for number in range(count):
        game = rng.choices(list(SHARES), list(SHARES.values()))[0]
        winner, *losers = rng.sample(range(1, PLAYERS + 1), rng.randint(2, 4))
        if game == "uno":
            held = [rng.randint(1, 90) for _ in losers]
            won = Placing(
                verdict=Verdict.WIN,
                points=sum(held) + 30,
                counts={"card_points": sum(held), "cards_played": rng.randint(7, 90)},
            )
        else:
            held = [0 for _ in losers]
            strength = a_pair(rng.randrange(10**6)) if game == "poker" else 0
            won = Placing(
                verdict=Verdict.WIN, counts={"hands_won": 1}, strength=strength, showing="a pair"
            )
        lost = (Placing(verdict=Verdict.LOSS, counts={"caught": value}) for value in held)
        yield Result(
            table_id=f"{rng.getrandbits(128):032x}",
            channel=CHANNEL,
            game=game,
            variant="classic",
            ended_at=start + (end - start) * number / count,
            seconds=rng.uniform(40, 900),
            entries=(Entry(winner, won), *map(Entry, losers, lost)),
        )


def fill(database: Database, games: int, rng: random.Random) -> None:
    """The rows that `Scoreboard.record` writes, in far larger steps."""
    numbered = enumerate(results(games, NOW - HISTORY_SECONDS, NOW, rng), 1)
    while batch := list(islice(numbered, BATCH)):
        with database.write() as connection:
            rows = [history.game_row(result) | {"id": number} for number, result in batch]
            connection.execute(schema.games.insert(), rows)
            rows = [row for number, result in batch for row in history.seat_rows(result, number)]
            connection.execute(schema.seats.insert(), rows)
            for game in SHARES:
                Summary.opened(connection, CALENDAR, CHANNEL, game).advance(BATCH)


def import_players(database: Database, folder: Path) -> None:
    path = folder / "UnoScores"
    path.write_text("".join(f"player{n} {n % 9 + 1} {n % 700 + 30}\n" for n in range(PLAYERS)))
    batch = Batch(path, Terms(CALENDAR, NOW, month=CALENDAR.month(NOW).number))
    Importer(database, CHANNEL, batch).run()


def milliseconds(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - started)


def spoken(answer: Callable[[], list[Text]]) -> list[str]:
    return [ENGLISH.say(line) for line in answer()]


def show(label: str, times: list[float]) -> None:
    print(f"  {label:<38}{statistics.median(times):9.1f}{max(times):9.1f}", flush=True)


def time_commands(scoreboard: Scoreboard) -> None:
    for command, words in ASKED:
        question = Question(
            command,
            tuple(words.split()),
            CHANNEL,
            "player2500",
            lambda connection, nick: Players(connection).named(nick),
            NOW,
        )
        ask = partial(spoken, partial(scoreboard.answer, question))
        show(f"!{command} {words}", [milliseconds(ask) for _ in range(REPEATS)])


def time_rivals(database: Database) -> None:
    with database.read() as connection:
        ask = partial(rivals.between, connection, CHANNEL, 1, 2)
        show("!vs", [milliseconds(ask) for _ in range(REPEATS)])


def time_moves(database: Database, scoreboard: Scoreboard, rng: random.Random) -> None:
    """Without the commit, which belongs to the move and is paid either way."""
    deals, records = [], []
    for result in results(200, NOW, NOW + 60, rng):
        with database.write() as connection:
            news = partial(scoreboard.opening_news, connection, CHANNEL, result.game, NOW)
            deals.append(milliseconds(news))
            records.append(
                milliseconds(partial(spoken, partial(scoreboard.record, connection, result)))
            )
    show("at a deal", deals)
    show("recording a result", records)


def time_recount(database: Database, rng: random.Random) -> None:
    """Games end all the while, and each waits for the lock, is recorded and is committed."""
    recount = Recount(database, WEEKLY)
    scoreboard, waits = Scoreboard(database, WEEKLY, recount.wake), []

    def end_game(result: Result) -> None:
        with database.write() as connection:
            scoreboard.record(connection, result)

    started, endings = time.perf_counter(), results(10**6, NOW + 60, NOW + 120, rng)
    show("start-up with a new calendar", [milliseconds(recount.start_if_needed)])
    with database.kept_open():
        while scoreboard.still_counting(CHANNEL, list(SHARES)):
            time.sleep(rng.uniform(0, 2 * MOVE_SECONDS))
            waits.append(milliseconds(partial(end_game, next(endings))))
    recount.close()
    show("the recount", [1000 * (time.perf_counter() - started)])
    show(f"a move meanwhile, of {len(waits):,}", waits or [0])


def time_corrections(database: Database, games: int) -> None:
    """Each holds the write lock for this long."""

    def timed(action: Callable[[Connection, int], object]) -> list[float]:
        def run(number: int) -> None:
            with database.write() as connection:
                action(connection, number)

        return [milliseconds(partial(run, number)) for number in range(1, REPEATS + 1)]

    def void_game(connection: Connection, number: int) -> None:
        game = find(connection, number * games // REPEATS)
        assert game is not None
        void(connection, Bank(connection, NOW), game)

    show("voiding a game", timed(void_game))
    show("merging two players", timed(lambda c, n: merge(c, n, n + REPEATS, NOW)))
    show("forgetting a player", timed(lambda c, n: Traces(c, n + 100, []).erase(Bank(c, NOW))))


def measure(games: int, folder: Path, *, recount: bool) -> None:
    rng = random.Random(games)
    path = folder / "casino.db"
    engine = sa.create_engine(f"sqlite:///{path}")
    BASE.metadata.create_all(engine)
    database = Database(engine)
    database.upgrade()
    importing = milliseconds(partial(import_players, database, folder))
    gc.disable()  # only while filling, where it would take much of the time
    fill(database, games, rng)
    gc.enable()
    gc.collect()

    size = path.stat().st_size / 1e6
    print(f"{f'{games:,} games, {size:,.0f} MB':<40}{'median':>9}{'worst':>9}  (ms)")
    scoreboard = Scoreboard(database, CALENDAR)
    show("start-up", [milliseconds(Recount(database, CALENDAR).run)])
    time_commands(scoreboard)
    time_rivals(database)
    time_moves(database, scoreboard, rng)
    show("the web page", [milliseconds(lambda: render(gather(database, CALENDAR, CHANNEL, NOW)))])
    show(f"importing {PLAYERS:,} players", [importing])
    if recount:
        time_corrections(database, games)
        time_recount(database, rng)


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the score commands on SQLite.")
    parser.add_argument("games", type=int, nargs="*", default=[100_000, 1_000_000])
    parser.add_argument(
        "--recount", action="store_true", help="also time corrections and a change of calendar"
    )
    arguments = parser.parse_args()
    for games in arguments.games:
        with tempfile.TemporaryDirectory() as folder:
            measure(games, Path(folder), recount=arguments.recount)


if __name__ == "__main__":
    main()
