"""`sopel-casino restore`: put a dump into a database that has no casino data.

The file is read once to verify it, and again to load it, in one transaction and in the way that is
quick in each database. Games in progress are refunded, unless the bot that made the dump has been
stopped ever since: see `store.stop_mark`.
"""

import argparse
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import msgspec
import sqlalchemy as sa
from sopel.config import Config
from sqlalchemy.engine import Connection

from sopel_casino.cli.subcommand import (
    CommandError,
    Progress,
    add_config_arguments,
    bar,
    connect,
    load_config,
)
from sopel_casino.cli.upkeep.blueprints import blank_database, tables_of
from sopel_casino.cli.upkeep.dump import Contents
from sopel_casino.cli.upkeep.dumpfile import BadDump, DumpFile, TableRows
from sopel_casino.core.text import counted
from sopel_casino.store import sopel_tables
from sopel_casino.store.bank import Bank
from sopel_casino.store.database import Unavailable, revision_of, revisions
from sopel_casino.store.schema import saved_tables, settings
from sopel_casino.store.sopel_tables import NICKNAMES

_SQLITE_CACHE_KB = 40_000
_OF_A_SERVER = "server:%"
"""The scope of what a bot notes by itself, without anyone having played."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="from `sopel-casino dump`")
    parser.add_argument(
        "--resume",
        action="store_true",
        help="keep the games in progress: you vouch that nothing was played after the dump",
    )
    add_config_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    path = arguments.file
    try:
        _verify_and_restore(path, load_config(arguments), is_vouched_for=arguments.resume)
    except BadDump as error:
        why = f"{path} {error}"
    except (sa.exc.DataError, sa.exc.IntegrityError, OverflowError) as error:
        reason = str(getattr(error, "orig", error)).splitlines()[0]
        why = f"the database refuses a row of {path}: {reason}"
    except Unavailable as error:
        why = f"the database is unavailable: {error}"
    except OSError as error:
        why = f"cannot read {error.filename or path}: {error.strerror}"
    else:
        return 0
    raise CommandError(f"{why}. Nothing was restored.")


def _verify_and_restore(path: Path, config: Config, *, is_vouched_for: bool) -> None:
    if path.exists() and not path.is_file():
        raise BadDump("is not an ordinary file, which restore needs in order to read it twice")
    dump = DumpFile(path)
    header = dump.header
    with bar("Verifying", header.rows) as shown:
        dump.verify(shown.update)
    database = connect(config)
    mark = header.stop_mark if header.stop_mark and header.stop_mark.stands() else None
    with database.read() as connection:
        _require_vacant(connection)  # before an upgrade would change what is there
    passes = 1 if header.schema == revisions()[-1] else 2
    with (
        bar("Restoring", header.rows * passes) as shown,
        _up_to_date(dump, shown.update) as batches,
    ):
        database.upgrade()
        with database.write() as connection:
            _require_vacant(connection)
            connection.execute(settings.delete())
            split_aliases = _load(connection, batches, shown.update)
            _finish(connection, tables_of(revisions()[-1]).values())
            refunded = 0 if is_vouched_for else _refund(connection, [header.bot] if mark else [])
            other_bots = _refile(connection, header.bot, config.basename)
            kept = connection.scalar(sa.select(sa.func.count()).select_from(saved_tables))
    if mark:
        with suppress(OSError):
            Path(mark.path).unlink()  # the games go on here, so the same dump is stale from now on
    print(f"Restored {header.rows:,} rows from {header.written_at} into {database.engine.url!r}.")
    for bot in other_bots:
        print(f"The saved games and proofs of {bot}.cfg wait for a config of that name.")
    for nicks in split_aliases:
        print(f"These nicks were aliases, but Sopel has them apart here: {', '.join(nicks)}")
    if refunded:
        print(
            f"Closed {counted(refunded, 'game')} and refunded the stakes, because play "
            "may have gone on after the dump. If you know that it did not, restore into an empty "
            "database again with --resume."
        )
    resuming = ", and it resumes the games that were in progress" if kept else ""
    print(f"Start the bot, or restart it{resuming}.")


def _refund(connection: Connection, sparing: list[str]) -> int:
    doubtful = saved_tables.c.bot.not_in(sparing)
    table_ids = connection.scalars(sa.select(saved_tables.c.id).where(doubtful)).all()
    for table_id in table_ids:
        Bank(connection, time.time()).refund(table_id)
    connection.execute(saved_tables.delete().where(doubtful))
    return len(table_ids)


@contextmanager
def _up_to_date(dump: DumpFile, progress: Progress) -> Iterator[Iterable[TableRows]]:
    """An older dump is migrated in a scratch database, as MariaDB cannot roll a migration back."""
    revision, newest = dump.header.schema, revisions()[-1]
    batches = dump.batches(tables_of(revision) | {NICKNAMES.name: NICKNAMES})
    if revision == newest:
        yield batches
        return
    with ExitStack() as cleanup:
        folder = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="sopel-casino-"))
        scratch = blank_database(revision, f"sqlite:///{folder}/older.db")
        cleanup.callback(scratch.engine.dispose)
        with scratch.write() as connection:
            _load(connection, batches, progress)
        scratch.upgrade()
        yield Contents(cleanup.enter_context(scratch.read()), newest).batches()


def _require_vacant(connection: Connection) -> None:
    revision = revision_of(connection)
    for name, table in tables_of(revision).items() if revision else ():
        rows = sa.select(table).limit(1)
        if name == settings.name:
            rows = rows.where(table.c.scope.not_like(_OF_A_SERVER))
        if connection.execute(rows).first():
            raise CommandError(
                f"the database has casino data already, in {name}, and restore needs one without. "
                "Nothing was restored."
            )


def _load(
    connection: Connection, batches: Iterable[TableRows], progress: Progress
) -> list[list[str]]:
    nicknames: list[sopel_tables.Alias] = []
    _prepare(connection)
    for batch in batches:
        if batch.table is NICKNAMES:
            nicknames += batch.rows
        else:
            _insert(connection, batch)
        progress(len(batch.rows))
    return sopel_tables.add_aliases(connection, nicknames)


def _refile(connection: Connection, old: str, new: str) -> list[str]:
    """A bot resumes only what is under its config's name, and a move often changes that.

    Returns the other configs under whose names something is saved.
    """
    tables = [table for table in tables_of(revisions()[-1]).values() if "bot" in table.c]
    bots = set(connection.scalars(sa.union(*(sa.select(table.c.bot) for table in tables))))
    if new not in bots:
        for table in tables:
            connection.execute(table.update().where(table.c.bot == old).values(bot=new))
        bots.discard(old)
    return sorted(bots - {new})


def _prepare(connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql(f"PRAGMA cache_size = -{_SQLITE_CACHE_KB}")
    elif connection.dialect.name != "postgresql":
        # A lax server would cut what is too long for its column, and say nothing.
        connection.exec_driver_sql("SET SESSION sql_mode = 'STRICT_ALL_TABLES'")


def _insert(connection: Connection, batch: TableRows) -> None:
    table, rows = batch
    columns = ", ".join(connection.dialect.identifier_preparer.quote(c.name) for c in table.c)
    into = f"INSERT INTO {table.name} ({columns})"
    if connection.dialect.name == "postgresql":
        # Its drivers would make a round trip for each row.
        values = ", ".join(_from_json(place, column) for place, column in enumerate(table.c))
        statement = f"{into} SELECT {values} FROM jsonb_array_elements(CAST(:rows AS jsonb))"
        connection.execute(sa.text(statement), {"rows": msgspec.json.encode(rows).decode()})
    else:
        mark = "?" if connection.dialect.paramstyle == "qmark" else "%s"
        statement = f"{into} VALUES ({', '.join([mark] * len(table.c))})"
        connection.exec_driver_sql(statement, rows)  # type: ignore[arg-type]


def _finish(connection: Connection, tables: Iterable[sa.Table]) -> None:
    """Only PostgreSQL has to be told which ids are taken, and how large the tables now are."""
    if connection.dialect.name != "postgresql":
        return
    for table in tables:
        for key in table.primary_key:
            if sequence := connection.scalar(sa.func.pg_get_serial_sequence(table.name, key.name)):
                connection.execute(sa.select(sa.func.setval(sequence, sa.func.max(key))))
        connection.exec_driver_sql(f"ANALYZE {table.name}")


def _from_json(place: int, column: "sa.Column[sa.types.TypeEngine[object]]") -> str:
    forms: dict[type, str] = {
        str: "{}",
        int: "CAST({} AS bigint)",
        float: "CAST({} AS double precision)",
        bool: "CAST({} AS boolean)",
        bytes: "decode({}, 'base64')",
    }
    return forms[column.type.python_type].format(f"value ->> {place}")
