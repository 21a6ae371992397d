"""Transactions and schema upgrades on Sopel's own engine."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.engine import Connection, Engine

from sopel_casino.store import schema

VERSION_TABLE = "casino_version"
LOCK_WAIT_SECONDS = 2
CACHE_SECONDS = 300
"""How long a change made by another bot on the same database can go unseen."""
SILENT_TICKS = 4
"""Well beyond the wait for a lock. Ticks, not seconds: a stalled bot is no silent database."""

_MIGRATIONS = Path(__file__).with_name("migrations")
_TAKE_LOCK = sa.select(schema.lock.c.id).with_for_update()


class Unavailable(Exception):
    """The database is locked, full, damaged or down. The transaction was rolled back."""


class NewerDatabase(Exception):
    """A later release wrote this database."""

    def __init__(self, found: str) -> None:
        super().__init__(
            f"The database was written by a newer sopel-casino ({found}) and has been left "
            "untouched. Upgrade sopel-casino, or restore a backup."
        )


class Database:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._kept = threading.local()
        self._is_damaged = False
        self._counting = threading.Lock()
        self._ticks_waited: int | None = None
        """Since the thread inside `kept_open` began the transaction that it is still in."""

    @property
    def is_silent(self) -> bool:
        """A server that stops answering raises no error, so the worker just waits for it."""
        return (self._ticks_waited or 0) >= SILENT_TICKS

    def tick(self) -> None:
        with self._counting:
            if self._ticks_waited is not None:
                self._ticks_waited += 1

    @contextmanager
    def kept_open(self) -> Iterator[None]:
        """Reuse one connection on this thread.

        Sopel's engine pools none for SQLite, which parses its whole schema for each new one.
        """
        self._kept.idle = []
        try:
            yield
        finally:
            for connection in vars(self._kept).pop("idle"):
                connection.close()

    @contextmanager
    def read(self) -> Iterator[Connection]:
        with self._transaction("BEGIN") as connection:
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """A transaction that excludes the casino's other writers, in any process.

        One lock makes read-then-write safe everywhere, so keep these transactions short.
        """
        with self._transaction("BEGIN IMMEDIATE") as connection:
            if self.engine.name != "sqlite":
                connection.execute(_TAKE_LOCK)
            yield connection

    def upgrade(self, to: str | None = None) -> None:
        """Bring the schema up to a revision, by default this release's. Raises `NewerDatabase`."""
        to = to or revisions()[-1]
        with self.read() as connection:
            if revision_of(connection) == to:
                return

        # Alembic takes longer to import than the rest of the plugin, and is rarely needed.
        from alembic import command
        from alembic.config import Config

        with self._transaction("BEGIN IMMEDIATE") as connection:
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
            command.upgrade(config, to)

    def _begin(self, sqlite_begin: str) -> AbstractContextManager[Connection]:
        is_sqlite = self.engine.name == "sqlite"
        return self._begin_on_sqlite(sqlite_begin) if is_sqlite else self._begin_on_a_server()

    @contextmanager
    def _begin_on_sqlite(self, begin: str) -> Iterator[Connection]:
        idle: list[Connection] | None = getattr(self._kept, "idle", None)
        is_new = not idle
        with ExitStack() as closing:
            connection = closing.enter_context(idle.pop() if idle else self.engine.connect())
            if is_new:
                _pragma(connection, f"busy_timeout = {LOCK_WAIT_SECONDS * 1000}")
            if self._is_damaged:
                # Some pages may still work, and a timeout must not be saved where a move cannot.
                if _pragma(connection, "quick_check(1)") != "ok":
                    raise Unavailable("the file is still damaged")
                self._is_damaged = False
            with connection.begin():
                connection.exec_driver_sql(begin)
                yield connection
                # One in WAL mode would keep a long read from undoing that: see `upkeep.snapshots`.
                is_reusable = idle is not None and journal_mode(connection) != "wal"
            # Not reached after a failure, so a doubtful one is closed too.
            if idle is not None and is_reusable:
                closing.pop_all()
                idle.append(connection)

    @contextmanager
    def _begin_on_a_server(self) -> Iterator[Connection]:
        with self.engine.begin() as connection:
            if self.engine.name == "postgresql":
                connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{LOCK_WAIT_SECONDS}s'")
            else:
                connection.exec_driver_sql(
                    f"SET innodb_lock_wait_timeout = {LOCK_WAIT_SECONDS}, "
                    f"lock_wait_timeout = {LOCK_WAIT_SECONDS}"
                )
            yield connection

    @contextmanager
    def _transaction(self, sqlite_begin: str) -> Iterator[Connection]:
        try:
            with ExitStack() as transaction:
                if hasattr(self._kept, "idle"):
                    transaction.enter_context(self._counting_ticks())
                elif self.is_silent:
                    raise Unavailable("it is not answering")
                try:
                    connection = transaction.enter_context(self._begin(sqlite_begin))
                except sa.exc.DBAPIError as error:
                    if not error.connection_invalidated:
                        raise
                    # The server dropped it while it was idle, and the pool has now let go of all.
                    connection = transaction.enter_context(self._begin(sqlite_begin))
                yield connection
        except (sa.exc.OperationalError, sa.exc.InterfaceError, sa.exc.InternalError) as error:
            # The driver's own message: SQLAlchemy's would quote the statement, hands and all.
            raise Unavailable(str(error.orig).strip()) from None
        except (sa.exc.DatabaseError, sqlite3.DatabaseError) as error:
            cause = getattr(error, "orig", error)
            if type(cause) is not sqlite3.DatabaseError:  # its subclasses are faults in the code
                raise
            self._is_damaged = True
            raise Unavailable(str(cause)) from None

    @contextmanager
    def _counting_ticks(self) -> Iterator[None]:
        with self._counting:
            outer, self._ticks_waited = self._ticks_waited, 0
        try:
            yield
        finally:
            with self._counting:
                self._ticks_waited = outer


def journal_mode(connection: Connection) -> str:
    """SQLite's."""
    return _pragma(connection, "journal_mode")


def _pragma(connection: Connection, text: str) -> str:
    """Straight to the driver: through SQLAlchemy it would take as long as saving a move."""
    try:
        return str(connection.connection.execute(f"PRAGMA {text}").fetchone()[0])
    except sqlite3.OperationalError as error:
        raise Unavailable(str(error)) from None


def revisions() -> list[str]:
    """Revision N lives in `versions/rN_*.py`."""
    files = (_MIGRATIONS / "versions").glob("r*_*.py")
    return sorted((file.name[1:].partition("_")[0] for file in files), key=int)


def revision_of(connection: Connection) -> str | None:
    """None if the casino has never started here. Raises `NewerDatabase`."""
    if not sa.inspect(connection).has_table(VERSION_TABLE):
        return None
    found = connection.scalar(
        sa.select(sa.column("version_num")).select_from(sa.table(VERSION_TABLE))
    )
    if found is None:
        return None
    if found not in (known := revisions()):
        raise NewerDatabase(f"schema {found}; this release knows up to {known[-1]}")
    return str(found)
