"""Long jobs, done in steps so that the games' moves get the write lock in between."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.engine import Connection

from sopel_casino.store.database import Database

# SQLite has no queue for its lock. A waiting writer tries again at growing intervals, which are
# about as long as it has waited so far, and never longer than 0.1 s.
_LONGEST_PAUSE = 0.11


@contextmanager
def step(database: Database) -> Iterator[Connection]:
    """A write transaction, then a pause long enough for a waiting writer to get in."""
    with database.write() as connection:
        started = time.monotonic()
        yield connection
    if database.engine.name == "sqlite":
        time.sleep(min(time.monotonic() - started, _LONGEST_PAUSE))
