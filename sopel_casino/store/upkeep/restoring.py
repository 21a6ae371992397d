"""Putting a dump into a database that has no casino data, in one transaction."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.engine import Connection

from sopel_casino.store.database import Database, revision_of, revisions
from sopel_casino.store.schema import settings
from sopel_casino.store.upkeep import aliases, bulk
from sopel_casino.store.upkeep.blueprints import blank_database, tables_of
from sopel_casino.store.upkeep.dumpfile import Batch, DumpFile, Progress
from sopel_casino.store.upkeep.dumping import Contents

_OF_A_SERVER = "server:%"
"""The scope of what a bot notes by itself, without anyone having played."""


class Occupied(Exception):
    """The database has casino data already, in the table that this names."""


class Restored(NamedTuple):
    other_bots: list[str]
    """The configs besides this one under whose names something is saved."""
    split_aliases: list[list[str]]


def restore(database: Database, dump: DumpFile, bot: str, progress: Progress) -> Restored:
    """`progress` hears of each row `passes(dump)` times."""
    with database.read() as connection:
        _require_vacant(connection)  # before an upgrade would change what is there
    with _up_to_date(dump, progress) as batches:
        database.upgrade()
        with database.write() as connection:
            _require_vacant(connection)
            connection.execute(settings.delete())
            split = _load(connection, batches, progress)
            others = _refile(connection, dump.header.bot, bot)
            bulk.finish(connection, tables_of(revisions()[-1]).values())
    return Restored(others, split)


def passes(dump: DumpFile) -> int:
    return 1 if dump.header.schema == revisions()[-1] else 2


@contextmanager
def _up_to_date(dump: DumpFile, progress: Progress) -> Iterator[Iterable[Batch]]:
    """An older dump is migrated in a scratch database, as MariaDB cannot roll a migration back."""
    revision, newest = dump.header.schema, revisions()[-1]
    batches = dump.batches(tables_of(revision) | {aliases.NICKNAMES.name: aliases.NICKNAMES})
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
            raise Occupied(name)


def _load(connection: Connection, batches: Iterable[Batch], progress: Progress) -> list[list[str]]:
    nicknames: list[aliases.Alias] = []
    bulk.prepare(connection)
    for batch in batches:
        if batch.table is aliases.NICKNAMES:
            nicknames += batch.rows
        else:
            bulk.insert(connection, batch)
        progress(len(batch.rows))
    return aliases.add(connection, nicknames)


def _refile(connection: Connection, old: str, new: str) -> list[str]:
    """A bot resumes only what is under its config's name, and a move often changes that."""
    tables = [table for table in tables_of(revisions()[-1]).values() if "bot" in table.c]
    bots = set(connection.scalars(sa.union(*(sa.select(table.c.bot) for table in tables))))
    if new not in bots:
        for table in tables:
            connection.execute(table.update().where(table.c.bot == old).values(bot=new))
        bots.discard(old)
    return sorted(bots - {new})
