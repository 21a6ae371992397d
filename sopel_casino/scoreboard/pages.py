"""When the web leaderboards are written."""

import threading
import time
from collections.abc import Callable

from sopel_casino.core.log import LOGGER
from sopel_casino.core.options import Values
from sopel_casino.core.phrases import Text, Voice, _
from sopel_casino.games.catalog import GAMES
from sopel_casino.scoreboard.report import Report, gather
from sopel_casino.scoreboard.web.folder import Folder
from sopel_casino.scoreboard.web.names import page_name
from sopel_casino.scoreboard.web.publisher import Publisher
from sopel_casino.services.policy import Policy
from sopel_casino.services.preferences import Preferences
from sopel_casino.store import preferences
from sopel_casino.store.database import Database
from sopel_casino.store.names import widest_fold
from sopel_casino.store.scores.summaries import steps
from sopel_casino.tables.options import LANGUAGE, WEB

REFRESH_SECONDS = 3600
"""Months turn, and imports arrive, without any game being played."""


def settings_afresh(policy: Policy, database: Database, channel: str) -> Values:
    """The bot's cache is its worker's, and can be minutes behind another program's change."""
    return Preferences(database, policy.defaults, widest_fold, time.time).settings(channel)


def gather_for_page(
    policy: Policy, database: Database, channel: str, now: float
) -> tuple[Report, Voice]:
    settings = settings_afresh(policy, database, channel)
    report = gather(database, policy.calendar, channel, now, chips=bool(settings["chips"]))
    return report, Voice().speaking(str(settings[LANGUAGE.name]))


class Pages:
    def __init__(self, policy: Policy, database: Database, clock: Callable[[], float]) -> None:
        self._policy = policy
        self._database = database
        self._clock = clock
        self._folder = policy.web_dir and Folder(policy.web_dir)
        self._publisher = self._folder and Publisher(self._folder, self._draw)
        self._refresh_at = 0.0
        self._closing = threading.Event()

    def obstacle(self, channel: str) -> Text | None:
        """Why the page cannot be written. The path is for the log, and not for a channel."""
        if not self._folder:
            return _("The bot's owner has not set web_dir.")
        try:
            self._folder.try_writing(channel)
        except OSError as error:
            LOGGER.warning("Cannot write the web page %s: %s", self._folder.page(channel), error)
            return _in_words(error, channel)
        return None

    def exists(self, channel: str) -> bool:
        return bool(self._folder and self._folder.has(channel))

    def link(self, channel: str) -> str | None:
        if self._publisher and (url := self._policy.web_url):
            return f"{url.rstrip('/')}/{page_name(channel)}"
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
        self._closing.set()
        if self._publisher:
            self._publisher.close()

    def _draw(self, channel: str) -> str | None:
        for game in GAMES:
            for _step in steps(self._database, self._policy.calendar, channel, game):
                if self._closing.is_set():
                    return None  # a recount can take minutes, and goes on at the next start
        # Jinja would slow the start of every bot, and most publish no page.
        from sopel_casino.scoreboard.web.page import render

        page = render(*gather_for_page(self._policy, self._database, channel, self._clock()))
        # Checked last: nothing would refresh or remove a page that is written after a renaming.
        return page if settings_afresh(self._policy, self._database, channel)[WEB.name] else None


def _in_words(error: OSError, channel: str) -> Text:
    if isinstance(error, FileExistsError | NotADirectoryError):
        return _("The bot's web_dir is not a folder.")
    if isinstance(error, IsADirectoryError):
        return _("In the bot's web_dir, {file} is a folder.", file=page_name(channel))
    if isinstance(error, PermissionError):
        return _("The bot has no permission to write to its web_dir.")
    return _("The bot cannot write to its web_dir, and its log says why.")
