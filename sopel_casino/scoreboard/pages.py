"""When the web leaderboards are written."""

from collections.abc import Callable

from sopel_casino.scoreboard.web.names import page_name
from sopel_casino.scoreboard.web.publisher import Publisher
from sopel_casino.services.policy import Policy
from sopel_casino.store import preferences
from sopel_casino.store.database import Database
from sopel_casino.tables.options import WEB

REFRESH_SECONDS = 3600
"""Months turn, and imports arrive, without any game being played."""


class Pages:
    def __init__(self, policy: Policy, database: Database, clock: Callable[[], float]) -> None:
        self._url = policy.web_url
        self._database = database
        self._publisher = policy.web_dir and Publisher(
            database, policy.calendar, policy.web_dir, clock
        )
        self._refresh_at = 0.0

    def link(self, channel: str) -> str | None:
        if self._publisher and self._url:
            return f"{self._url.rstrip('/')}/{page_name(channel)}"
        return None

    def refresh(self, channel: str) -> None:
        if self._publisher:
            self._publisher.refresh(channel)

    def withdraw(self, channel: str) -> None:
        if self._publisher:
            self._publisher.withdraw(channel)

    def refresh_all_soon(self) -> None:
        self._refresh_at = 0.0

    def refresh_all_if_due(self, now: float) -> None:
        if self._publisher and now >= self._refresh_at:
            self._refresh_at = now + REFRESH_SECONDS
            with self._database.read() as connection:
                channels = preferences.scopes_with(connection, WEB.name, "yes")
            for channel in channels:
                self._publisher.refresh(channel)

    def close(self) -> None:
        if self._publisher:
            self._publisher.close()
