"""Counting, off the games' thread, whatever a calendar's summaries lack.

Each step is a transaction of its own, so a recount that was cut short goes on where it stopped.
"""

import threading

from sopel_casino.core.log import LOGGER
from sopel_casino.games.catalog import GAMES
from sopel_casino.store.database import Database, Unavailable
from sopel_casino.store.scores import history, pacing, summaries
from sopel_casino.store.scores.calendar import Calendar
from sopel_casino.store.scores.summaries import Summary

RETRY_SECONDS = 5


class Recount:
    def __init__(self, database: Database, calendar: Calendar) -> None:
        self._database = database
        self._calendar = calendar
        self._closed = threading.Event()
        self._lock = threading.Lock()
        self._is_wanted = False
        self._thread: threading.Thread | None = None

    def start_if_needed(self) -> None:
        """For a bot that is starting. It counts nothing on this thread."""
        boards = self._boards()
        with self._database.read() as connection:
            found = (Summary.find(connection, self._calendar, *board) for board in boards)
            if summaries.first_retired(connection) or not all(s.is_near() for s in found):
                self.wake()

    def resume_after_correction(self) -> None:
        """A summary that has started afresh leaves a retired one."""
        with self._database.read() as connection:
            if summaries.first_retired(connection):
                self.wake()

    def wake(self) -> None:
        """Any thread may ask, and never waits."""
        with self._lock:
            self._is_wanted = True
            if self._thread is None and not self._closed.is_set():
                self._thread = threading.Thread(target=self._work, name="casino-count", daemon=True)
                self._thread.start()

    def wait(self) -> None:
        if thread := self._thread:
            thread.join()

    def close(self) -> None:
        self._closed.set()
        self.wait()

    def run(self) -> None:
        """All of it, on the caller's thread."""
        for channel, game in self._boards():
            for _step in summaries.steps(self._database, self._calendar, channel, game):
                if self._closed.is_set():
                    return
        while not self._closed.is_set():
            with self._database.read() as connection:
                if summaries.first_retired(connection) is None:
                    return
            with pacing.step(self._database) as connection:
                summaries.sweep_some(connection)

    def _boards(self) -> list[tuple[str, str]]:
        with self._database.read() as connection:
            # A later release, with more games, may share the database.
            return [board for board in history.boards(connection) if board[1] in GAMES]

    def _work(self) -> None:
        with self._database.kept_open():
            while self._take():
                try:
                    self.run()
                except Unavailable:
                    self._closed.wait(RETRY_SECONDS)
                    self.wake()
                except Exception:
                    LOGGER.exception("The scores could not be counted")

    def _take(self) -> bool:
        with self._lock:
            is_wanted, self._is_wanted = self._is_wanted and not self._closed.is_set(), False
            if not is_wanted:
                self._thread = None
            return is_wanted
