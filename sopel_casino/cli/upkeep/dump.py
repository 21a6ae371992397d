"""`sopel-casino dump`: everything the casino stores, in one file.

It reads a snapshot, so the bot plays on, and leaves the schema as it finds it.
"""

import argparse
import gzip
import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime, timezone
from io import BufferedIOBase
from pathlib import Path
from typing import cast

import sqlalchemy as sa
from sopel.config import Config
from sqlalchemy.engine import Connection

from sopel_casino import version
from sopel_casino.cli.subcommand import (
    CommandError,
    Progress,
    add_config_arguments,
    bar,
    connect,
    load_config,
)
from sopel_casino.cli.upkeep import dumpfile
from sopel_casino.cli.upkeep.blueprints import blank_database, tables_of
from sopel_casino.cli.upkeep.dumpfile import (
    FORMAT,
    ROWS_PER_BATCH,
    VERSION,
    DumpHeader,
    TableRows,
)
from sopel_casino.cli.upkeep.snapshots import snapshot
from sopel_casino.store import sopel_tables, stop_mark
from sopel_casino.store.database import Database, revision_of, revisions
from sopel_casino.store.files import replacing
from sopel_casino.store.schema import passes
from sopel_casino.store.sopel_tables import NICKNAMES
from sopel_casino.store.stop_mark import StopMark

_STANDARD_OUTPUT = Path("-")
_GZIP_LEVEL = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out",
        required=True,
        type=Path,
        metavar="FILE",
        help="compressed if its name ends in .gz; - for standard output",
    )
    add_config_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    config, out = load_config(arguments), arguments.out
    database = connect(config)
    try:
        for own in (config.filename, database.engine.url.database):
            if own and out.resolve() == Path(own).resolve():
                raise CommandError(f"{out} is the bot's own file. Give the dump another name.")
        rows = _dump(_source(database, out), config, out)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CommandError(f"cannot write {out}: {error.strerror}") from error
    if out.is_file() and not out.is_symlink():  # not into the dump itself, by way of /dev/stdout
        print(f"Dumped {rows:,} rows to {out}.")
    return 0


def _source(database: Database, out: Path) -> Database:
    with database.read() as connection:
        if revision_of(connection):
            return database
    never = f"the casino has never run on {database.engine.url!r}"
    if out.is_file() and out.stat().st_size:
        raise CommandError(f"{never}, so {out} is not replaced. Is this the right config?")
    print(f"sopel-casino: {never}, so the dump is empty", file=sys.stderr)
    return blank_database()


def _dump(database: Database, config: Config, out: Path) -> int:
    mark = StopMark.at(stop_mark.path_for(config))  # before the snapshot, which it vouches for
    with _opened(out) as file, snapshot(database) as connection:
        contents = Contents(connection, revision_of(connection) or revisions()[-1])
        header = contents.header(config.basename, mark)
        with bar("Dumping", header.rows) as shown, closing(contents.batches()) as batches:
            dumpfile.write(file, header, _counted(batches, shown.update))
    return header.rows


def _counted(batches: Iterable[TableRows], progress: Progress) -> Iterator[TableRows]:
    for batch in batches:
        yield batch
        progress(len(batch.rows))


@contextmanager
def _opened(out: Path) -> Iterator[BufferedIOBase]:
    with ExitStack() as stack:
        if out == _STANDARD_OUTPUT:
            file = cast(BufferedIOBase, sys.stdout.buffer)
        elif out.exists() and not out.is_file():  # a pipe or a device is never replaced
            file = stack.enter_context(out.open("wb"))
        else:
            file = stack.enter_context(replacing(out.resolve(), mode=0o600))
        if dumpfile.is_compressed(out):
            file = stack.enter_context(gzip.GzipFile("", "wb", _GZIP_LEVEL, file))
        yield file
        file.flush()


class Contents:
    """Of a database at some revision, through a connection that sees no changes."""

    def __init__(self, connection: Connection, revision: str) -> None:
        self._connection = connection
        self._revision = revision
        self._tables = [t for t in tables_of(revision).values() if t.name != passes.name]
        self._aliases = sopel_tables.aliases_of_players(connection)

    def header(self, bot: str, mark: StopMark | None) -> DumpHeader:
        counts = (sa.select(sa.func.count()).select_from(table) for table in self._tables)
        return DumpHeader(
            format=FORMAT,
            version=VERSION,
            schema=self._revision,
            release=version(),
            written_at=datetime.now(timezone.utc).isoformat(timespec="seconds"),
            bot=bot,
            rows=sum(map(self._connection.scalar, counts)) + len(self._aliases),
            stop_mark=mark,
        )

    def batches(self) -> Generator[TableRows, None, None]:
        streaming = self._connection.execution_options(
            stream_results=True, max_row_buffer=ROWS_PER_BATCH
        )
        for table in self._tables:
            result = streaming.execute(sa.select(table).order_by(*table.primary_key))
            try:
                for rows in result.partitions(ROWS_PER_BATCH):
                    yield TableRows(table, list(map(tuple, rows)))
            finally:
                result.close()
        if self._aliases:
            yield TableRows(NICKNAMES, self._aliases)
