"""How long `dump`, `restore` and `check` take on each database, and how much memory.

    eval "$(.ci/databases start DIR)"
    python -m benchmarks.backup [--filled FILE] [GAMES]

The games are those of `benchmarks.scores`. Every second one was played for a pot, and each player
has taken the daily chips once for every 10,000 games. Each command is a process of its own.
"""

import argparse
import gc
import os
import random
import subprocess
import sys
import tempfile
import time
import uuid
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from itertools import groupby, islice
from pathlib import Path

import sqlalchemy as sa

from benchmarks import scores
from sopel_casino.cli.upkeep.blueprints import blank_database
from sopel_casino.store.bank import GRANTS, table_account, wallet_account
from sopel_casino.store.database import Database
from sopel_casino.store.schema import ledger, wallets
from sopel_casino.store.scores.schema import games, seats

SERVERS = {"PostgreSQL": "CASINO_TEST_POSTGRESQL", "MariaDB": "CASINO_TEST_MARIADB"}
MOST_SECONDS, MOST_MB = 300, 200
OPENING, DAILY, STAKE = 1000, 200, 10
CONFIG = "[core]\nnick = Casino\nowner = owner\nhost = 127.0.0.1\nenable = casino\ndb_url = {}\n"
MAIN = "import sys; from sopel_casino.cli.main import main; sys.exit(main())"


def movements(connection, days: int) -> Iterator[tuple[int, str, str, int, str]]:
    for player in range(1, scores.PLAYERS + 1):
        yield int(scores.NOW), GRANTS, wallet_account(player), OPENING, "opening"
        yield from [(int(scores.NOW), GRANTS, wallet_account(player), DAILY, "daily")] * days
    staked = sa.select(games.c.ended_at, games.c.table_id, seats.c.player_id)
    staked = staked.where(games.c.id == seats.c.game_id, games.c.id % 2 == 0)
    rows = connection.execute(staked.order_by(games.c.id, seats.c.seat))
    for (at, table_id), its_seats in groupby(rows, lambda row: row[:2]):
        table, accounts = table_account(table_id), [wallet_account(row[2]) for row in its_seats]
        yield from ((at, account, table, STAKE, "stake") for account in accounts)
        yield at, table, accounts[0], STAKE * len(accounts), "payout"


def fill_ledger(database: Database, days: int) -> None:
    held: Counter[str] = Counter()
    fields = ("at", "source", "target", "amount", "reason")
    with database.write() as connection:
        moves = movements(connection, days)
        while batch := list(islice(moves, scores.BATCH)):
            connection.execute(ledger.insert(), [dict(zip(fields, m, strict=True)) for m in batch])
            for _, source, target, amount, _ in batch:
                held[source] -= amount
                held[target] += amount
        connection.execute(
            wallets.insert().values(granted=OPENING + days * DAILY, last_daily=0),
            [
                {"player_id": player, "balance": held[wallet_account(player)]}
                for player in range(1, scores.PLAYERS + 1)
            ],
        )


def fill(path: Path, count: int, folder: Path) -> None:
    gc.disable()
    database = blank_database(url=f"sqlite:///{path}")
    scores.import_players(database, folder)
    scores.fill(database, count, random.Random(count))
    fill_ledger(database, count // 10_000)


@contextmanager
def empty_database(server: str | None, folder: Path) -> Iterator[str]:
    if server is None:
        yield f"sqlite:///{folder / 'restored.db'}"
        return
    name = f"casino_{uuid.uuid4().hex}"
    admin = sa.create_engine(server, isolation_level="AUTOCOMMIT", poolclass=sa.pool.NullPool)
    with admin.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
    try:
        yield str(admin.url.set(database=name))
    finally:
        with admin.connect() as connection:
            connection.exec_driver_sql(f"DROP DATABASE {name}")


def measure(label: str, url: str, folder: Path, *words: str | Path) -> bool:
    """Whether it met the targets. The CPU time is the command's own, without a server's."""
    config = folder / "bot.cfg"
    config.write_text(CONFIG.format(url))
    started = time.perf_counter()
    command = [sys.executable, "-c", MAIN, *words, "-c", config]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{label}: {words[0]} failed")
    seconds, mb = time.perf_counter() - started, usage.ru_maxrss * 1024 / 1e6
    met = seconds < MOST_SECONDS and mb < MOST_MB
    figures = f"{seconds:9.1f}{usage.ru_utime + usage.ru_stime:9.1f}{mb:9.0f}"
    print(f"{label:<12}{words[0]:<9}{figures}{'' if met else '  MISSED'}", flush=True)
    return met


def fingerprint(dump: Path) -> tuple[int, int]:
    """Of its rows in any order: the databases sort text differently."""
    count = total = 0
    with dump.open("rb") as lines:
        for line in lines:
            if line.startswith(b"["):
                count, total = count + 1, total + hash(line)
    return count, total


def run(filled: Path, folder: Path) -> bool:
    first, again = folder / "first.dump", folder / "again.dump"
    print(f"{'':<21}{'wall s':>9}{'CPU s':>9}{'peak MB':>9}")
    met = [measure("filled", f"sqlite:///{filled}", folder, "dump", "--out", first)]
    expected = fingerprint(first)
    servers = {name: os.environ[key] for name, key in SERVERS.items() if key in os.environ}
    for name, server in {"SQLite": None, **servers}.items():
        with empty_database(server, folder) as url:
            for words in (("restore", first), ("dump", "--out", again), ("check",)):
                met.append(measure(name, url, folder, *words))
        if fingerprint(again) != expected:
            sys.exit(f"{name} gave back other rows than it was given")
    sizes = (path.stat().st_size / 1e6 for path in (filled, first))
    print("{:,} rows: {:,.0f} MB in SQLite, {:,.0f} MB as a dump".format(expected[0], *sizes))
    for name in SERVERS.keys() - servers.keys():
        print(f"{name} was not measured: {SERVERS[name]} is not set")
    return all(met)


def main() -> None:
    parser = argparse.ArgumentParser(description="Time dump, restore and check.")
    parser.add_argument("games", type=int, nargs="?", default=1_000_000)
    parser.add_argument("--filled", type=Path, help="keep the SQLite file here, or use it again")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        filled = (arguments.filled or folder / "filled.db").resolve()
        if not filled.exists():
            # Not in this process, whose size would count as the peak of each that it starts.
            with ProcessPoolExecutor(1) as pool:
                pool.submit(fill, filled, arguments.games, folder).result()
        sys.exit(not run(filled, folder))


if __name__ == "__main__":
    main()
