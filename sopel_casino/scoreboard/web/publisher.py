"""Keeping the channels' pages fresh, off the games' thread."""

import threading
from collections.abc import Callable
from pathlib import Path

from sopel_casino.log import LOGGER
from sopel_casino.scoreboard.files import write_atomically
from sopel_casino.scoreboard.web.names import page_name
from sopel_casino.store.database import Database
from sopel_casino.store.scores.calendar import Calendar

# Drawing a page competes with the games for the interpreter, so a busy channel's waits a little.
REST_SECONDS = 1.0


class Publisher:
    def __init__(
        self, database: Database, calendar: Calendar, directory: Path, clock: Callable[[], float]
    ) -> None:
        self._database = database
        self._calendar = calendar
        self._directory = directory
        self._clock = clock
        self._changed = threading.Condition()
        self._pending: dict[Path, str | None] = {}
        """The latest wish for each page: the channel to show, or None to remove it."""
        self._thread: threading.Thread | None = None
        self._closed = False

    def refresh(self, channel: str) -> None:
        self._ask(channel, wanted=True)

    def withdraw(self, channel: str) -> None:
        self._ask(channel, wanted=False)

    def close(self) -> None:
        """Finish what was asked for. Later requests are ignored."""
        with self._changed:
            self._closed = True
            self._changed.notify()
        if self._thread:
            self._thread.join()

    def _ask(self, channel: str, *, wanted: bool) -> None:
        with self._changed:
            if self._closed:
                return
            self._pending[self._directory / page_name(channel)] = str(channel) if wanted else None
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, name="casino-web", daemon=True)
                self._thread.start()
            self._changed.notify()

    def _work(self) -> None:
        while pages := self._take():
            for path, channel in pages.items():
                try:
                    self._publish(path, channel)
                except Exception:
                    LOGGER.exception("Could not update the web page %s", path)
            with self._changed:
                self._changed.wait_for(lambda: self._closed, REST_SECONDS)

    def _take(self) -> dict[Path, str | None]:
        with self._changed:
            self._changed.wait_for(lambda: self._pending or self._closed)
            pages, self._pending = self._pending, {}
        return pages

    def _publish(self, path: Path, channel: str | None) -> None:
        if channel is None:
            path.unlink(missing_ok=True)
            return
        # Jinja would slow the start of every bot, and most publish no page.
        from sopel_casino.scoreboard.report import gather
        from sopel_casino.scoreboard.web.page import render

        page = render(gather(self._database, self._calendar, channel, self._clock()))
        if not self._directory.exists():
            self._directory.mkdir(parents=True, exist_ok=True)
            self._directory.chmod(0o755)  # the web server is another user, whatever our umask
        write_atomically(path, page, mode=0o644)
