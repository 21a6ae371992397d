"""Remembers, for each server, that it has punished the bot for flooding."""

from collections.abc import Callable
from contextlib import suppress

from sopel_casino.irc.delivery.pacing import SLOWDOWNS, Pacer
from sopel_casino.store import preferences
from sopel_casino.store.database import Database, Unavailable

SETTING = "slowdown"
RECOVERY_SECONDS = 30 * 86400
"""Each such time without a punishment takes one step back."""


class Slowdown:
    def __init__(
        self, database: Database, server: str, pacer: Pacer, clock: Callable[[], float]
    ) -> None:
        self._database = database
        self._scope = f"server:{server.lower()}"
        self._pacer = pacer
        self._clock = clock
        self._is_loaded = False
        self.is_unsaved = False

    def sync(self) -> None:
        """Call it on the worker, and again each tick: the database may be unavailable."""
        with suppress(Unavailable):
            if not self._is_loaded:
                self._load()
            if self.is_unsaved:
                value = f"{self._pacer.slowdown} {self._clock():.0f}"
                with self._database.write() as connection:
                    preferences.write(connection, self._scope, SETTING, value)
                self.is_unsaved = False

    def _load(self) -> None:
        with self._database.read() as connection:
            value = preferences.read(connection, self._scope).get(SETTING, "")
        self._is_loaded = True
        with suppress(ValueError):
            steps, punished_at = map(int, value.split())
            steps -= int(max(0, self._clock() - punished_at) // RECOVERY_SECONDS)
            self._pacer.slowdown = max(self._pacer.slowdown, min(steps, len(SLOWDOWNS)))
