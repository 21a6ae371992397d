"""Long reads that see one moment, while a running bot goes on writing.

The servers do this by themselves. In SQLite's usual journal mode a reader keeps every writer out.
So a small file is copied into memory, and a large one is in WAL mode for as long as the read lasts.
"""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

import sqlalchemy as sa
from sqlalchemy.engine import Connection

from sopel_casino.core.log import LOGGER
from sopel_casino.store.database import LOCK_WAIT_SECONDS, Database, Unavailable, journal_mode

COPY_UP_TO_BYTES = 40_000_000
_RETRY_SECONDS = 0.01
_SIZE = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"


def snapshot(database: Database) -> AbstractContextManager[Connection]:
    if database.engine.name != "sqlite":
        return _on_a_server(database)
    with database.read() as connection:
        size, mode = connection.scalar(sa.text(_SIZE)), journal_mode(connection)
    if mode == "wal":
        return database.read()
    return _in_memory(database) if size <= COPY_UP_TO_BYTES else _in_wal_mode(database)


@contextmanager
def _on_a_server(database: Database) -> Iterator[Connection]:
    with database.read() as connection:
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        yield connection


@contextmanager
def _in_memory(database: Database) -> Iterator[Connection]:
    copy = Database(sa.create_engine("sqlite://", poolclass=sa.pool.StaticPool))
    try:
        with database.read() as source, copy.engine.connect() as target:
            source.exec_driver_sql(_SIZE)  # takes the lock, for which `backup` would wait for ever
            source.connection.backup(target.connection.dbapi_connection)
        with copy.read() as connection:
            yield connection
    finally:
        copy.engine.dispose()


@contextmanager
def _in_wal_mode(database: Database) -> Iterator[Connection]:
    _switch(database, "wal")
    try:
        with database.read() as connection:
            yield connection
    finally:
        try:
            _switch(database, "delete")
        except Unavailable:
            LOGGER.warning("The database stays in WAL mode, because another program has it open.")


def _switch(database: Database, mode: str) -> None:
    """It needs a moment with the file to itself, and SQLite does not always wait for one."""
    deadline = time.monotonic() + 2 * LOCK_WAIT_SECONDS
    while True:
        try:
            with database.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA busy_timeout = 100")
                if connection.exec_driver_sql(f"PRAGMA journal_mode = {mode}").scalar() != mode:
                    raise Unavailable(f"SQLite cannot use the journal mode {mode} for this file")
                return
        except sa.exc.OperationalError as error:
            if time.monotonic() > deadline:
                raise Unavailable(str(error.orig)) from None
        time.sleep(_RETRY_SECONDS)
