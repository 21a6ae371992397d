"""One event's reads and writes: committed as a whole, or not at all."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from sqlalchemy.engine import Connection

from sopel_casino.store.database import Database


class Work:
    def __init__(self, database: Database, transaction: ExitStack) -> None:
        self._database = database
        self._transaction = transaction
        self._writing: Connection | None = None
        self.after_commit: list[Callable[[], object]] = []

    def write(self) -> Connection:
        """The first call takes the database's write lock."""
        if self._writing is None:
            self._writing = self._transaction.enter_context(self._database.write())
        return self._writing

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """Sees what this unit has written, and takes no lock of its own."""
        if self._writing is not None:
            yield self._writing
        else:
            with self._database.read() as connection:
                yield connection


@contextmanager
def unit_of_work(database: Database) -> Iterator[Work]:
    with ExitStack() as transaction:
        work = Work(database, transaction)
        yield work
    for follow_up in work.after_commit:
        follow_up()
