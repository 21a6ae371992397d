"""Reading everything that the casino has stored."""

from collections.abc import Generator
from datetime import datetime, timezone

import sqlalchemy as sa
from sqlalchemy.engine import Connection

from sopel_casino.core.version import version
from sopel_casino.store.upkeep import aliases
from sopel_casino.store.upkeep.blueprints import tables_of
from sopel_casino.store.upkeep.dumpfile import FORMAT, ROWS_PER_BATCH, VERSION, Batch, Header


class Contents:
    """Of a database at some revision, through a connection that sees no changes."""

    def __init__(self, connection: Connection, revision: str) -> None:
        self._connection = connection
        self._revision = revision
        self._tables = tables_of(revision).values()
        self._aliases = aliases.of_players(connection)

    def header(self, bot: str) -> Header:
        counts = (sa.select(sa.func.count()).select_from(table) for table in self._tables)
        return Header(
            format=FORMAT,
            version=VERSION,
            schema=self._revision,
            release=version(),
            written_at=datetime.now(timezone.utc).isoformat(timespec="seconds"),
            bot=bot,
            rows=sum(map(self._connection.scalar, counts)) + len(self._aliases),
        )

    def batches(self) -> Generator[Batch, None, None]:
        streaming = self._connection.execution_options(
            stream_results=True, max_row_buffer=ROWS_PER_BATCH
        )
        for table in self._tables:
            result = streaming.execute(sa.select(table).order_by(*table.primary_key))
            try:
                for rows in result.partitions(ROWS_PER_BATCH):
                    yield Batch(table, list(map(tuple, rows)))
            finally:
                result.close()
        if self._aliases:
            yield Batch(aliases.NICKNAMES, self._aliases)
