"""Keeping the channels' pages fresh, off the games' thread."""

import threading
from collections.abc import Callable
from pathlib import Path

from sopel_casino.core.log import LOGGER
from sopel_casino.scoreboard.web.folder import Folder

# Drawing a page competes with the games for the interpreter, so a busy channel's waits a little.
REST_SECONDS = 1.0


class Publisher:
    def __init__(self, folder: Folder, draw: Callable[[str], str | None]) -> None:
        """`draw` makes a channel's page, or None to leave the old one."""
        self._folder = folder
        self._draw = draw
        self._changed = threading.Condition()
        self._pending: dict[Path, tuple[str, bool]] = {}
        """The latest wish for each page: its channel, and whether it is wanted."""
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
            self._pending[self._folder.page(channel)] = str(channel), wanted
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, name="casino-web", daemon=True)
                self._thread.start()
            self._changed.notify()

    def _work(self) -> None:
        while pages := self._take():
            for path, (channel, wanted) in pages.items():
                try:
                    if not wanted:
                        self._folder.remove(channel)
                    elif html := self._draw(channel):
                        self._folder.write(channel, html)
                except OSError as error:
                    LOGGER.error("Could not update the web page %s: %s", path, error)
                except Exception:
                    LOGGER.exception("Could not update the web page %s", path)
            with self._changed:
                self._changed.wait_for(lambda: self._closed, REST_SECONDS)

    def _take(self) -> dict[Path, tuple[str, bool]]:
        with self._changed:
            self._changed.wait_for(lambda: self._pending or self._closed)
            pages, self._pending = self._pending, {}
        return pages
