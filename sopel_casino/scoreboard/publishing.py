"""Keeping the channels' web pages fresh in the folder that a web server shows, and for ours.

`Pages` decides when a page is due and what goes on it. The `Publisher` draws and writes on a
thread of its own, off the games', and keeps only the latest wish for each page. A `PageFolder`
replaces a file whole, so that no reader sees half of one.
"""

import hashlib
import re
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from sopel_casino.commands.policy import Policy
from sopel_casino.commands.preferences import Preferences
from sopel_casino.core.log import LOGGER
from sopel_casino.core.options import Values
from sopel_casino.core.phrases import Text, Voice, _
from sopel_casino.games.catalog import GAMES
from sopel_casino.scoreboard.report import Report, gather
from sopel_casino.store import preferences
from sopel_casino.store.database import Database, Unavailable
from sopel_casino.store.files import replacing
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
        self._folder = PageFolder(policy.web_dir) if policy.web_dir else None
        is_wanted = self._folder or policy.web_listen
        self._publisher = Publisher(self._folder, self._draw) if is_wanted else None
        self._refresh_at = 0.0
        self._closing = threading.Event()

    def obstacle(self, channel: str) -> Text | None:
        """Why the page cannot be written. The path is for the log, and not for a channel."""
        if not self._folder:
            return None if self._publisher else _("The bot's owner has not set web_dir.")
        try:
            self._folder.try_writing(channel)
        except OSError as error:
            LOGGER.warning("Cannot write the web page %s: %s", self._folder.page(channel), error)
            return _in_words(error, channel)
        return None

    def exists(self, channel: str) -> bool:
        return bool(self._folder and self._folder.has(channel))

    def drawn(self, name: str) -> str | None:
        """By its file's name. Any thread may ask."""
        return self._publisher.drawn.get(name) if self._publisher else None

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
        from sopel_casino.scoreboard.page import render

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


# Drawing a page competes with the games for the interpreter, so a busy channel's waits a little.
REST_SECONDS = 1.0


class PageFolder:
    def __init__(self, path: Path) -> None:
        self._path = path

    def page(self, channel: str) -> Path:
        return self._path / page_name(channel)

    def write(self, channel: str, html: str) -> None:
        self._make()
        with replacing(self.page(channel), mode=0o644) as file:
            file.write(html.encode())

    def remove(self, channel: str) -> None:
        with suppress(FileNotFoundError, NotADirectoryError):
            self.page(channel).unlink()

    def has(self, channel: str) -> bool:
        with suppress(OSError):
            return self.page(channel).is_file()
        return False

    def try_writing(self, channel: str) -> None:
        """Raises the `OSError` that `write` would, without the wait for a page to be drawn."""
        self._make()
        if self.page(channel).is_dir():
            raise IsADirectoryError(f"{self.page(channel)} is a folder")
        with tempfile.TemporaryFile(dir=self._path) as file:
            file.write(b"\n")  # a full disk still takes an empty file

    def _make(self) -> None:
        if not self._path.is_dir():
            self._path.mkdir(parents=True, exist_ok=True)
            self._path.chmod(0o755)  # the web server is another user, whatever our umask


_PLAIN = re.compile(r"#[a-z0-9][a-z0-9_-]{0,63}")
_NOT_PLAIN = re.compile(r"[^a-z0-9]+")
# A web server would show the first as the folder's own page; the rest are devices on Windows.
_RESERVED = re.compile(r"index|default|con|prn|aux|nul|(com|lpt)[0-9]")


def page_name(channel: str) -> str:
    """`games.html` for #games. Any less plain name gets a second dot and a hash of itself."""
    folded = widest_fold(channel)
    if _PLAIN.fullmatch(folded) and not _RESERVED.fullmatch(folded[1:]):
        return f"{folded[1:]}.html"
    readable = _NOT_PLAIN.sub("-", folded)[:40].strip("-")
    digest = hashlib.sha256(folded.encode(errors="surrogatepass")).hexdigest()[:20]
    return f"channel-{readable}".rstrip("-") + f".{digest}.html"


class Publisher:
    def __init__(self, folder: PageFolder | None, draw: Callable[[str], str | None]) -> None:
        """`draw` makes a channel's page, or None to leave the old one."""
        self.drawn: dict[str, str] = {}
        self._folder = folder
        self._draw = draw
        self._changed = threading.Condition()
        self._pending: dict[str, tuple[str, bool]] = {}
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
            self._pending[page_name(channel)] = str(channel), wanted
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, name="casino-web", daemon=True)
                self._thread.start()
            self._changed.notify()

    def _work(self) -> None:
        while pages := self._take():
            for name, (channel, wanted) in pages.items():
                path = self._folder.page(channel) if self._folder else name
                try:
                    self._publish(channel) if wanted else self._remove(channel)
                except Unavailable:
                    with self._changed:
                        if not self._closed:  # try again, unless a later wish has come
                            self._pending.setdefault(name, (channel, wanted))
                except OSError as error:
                    LOGGER.error("Could not update the web page %s: %s", path, error)
                except Exception:
                    LOGGER.exception("Could not update the web page %s", path)
            with self._changed:
                self._changed.wait_for(lambda: self._closed, REST_SECONDS)

    def _publish(self, channel: str) -> None:
        if html := self._draw(channel):
            self.drawn[page_name(channel)] = html
            if self._folder:
                self._folder.write(channel, html)

    def _remove(self, channel: str) -> None:
        self.drawn.pop(page_name(channel), None)
        if self._folder:
            self._folder.remove(channel)

    def _take(self) -> dict[str, tuple[str, bool]]:
        with self._changed:
            self._changed.wait_for(lambda: self._pending or self._closed)
            pages, self._pending = self._pending, {}
        return pages
