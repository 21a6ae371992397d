"""What the bot notes in the database about the network that it is on.

`Neighbours` signs in, to find a bot of another network that shares the database. `Slowdown` keeps
the pace that a server's punishments have taught, and `file_channels` which channels it tells apart.
All run on the worker and try again each tick.
"""

from collections.abc import Callable
from contextlib import suppress

from sopel.bot import Sopel

from sopel_casino.core.log import LOGGER
from sopel_casino.irc.channels import Channels
from sopel_casino.irc.delivery.pacing import SLOWDOWNS, Pacer
from sopel_casino.store import preferences, twins
from sopel_casino.store.database import Database, Unavailable
from sopel_casino.store.tenants import Tenancy

LOOK_SECONDS = 3600
RECOVERY_SECONDS = 30 * 86400
"""Each such time without a punishment takes one step of a slowdown back."""
GUESS_SECONDS = 86400
"""How long a step lasts that was taken for a lost connection, which may have had another cause."""

_SETTING = "slowdown"


def file_channels(database: Database, channels: Channels) -> None:
    fold = channels.fold
    with suppress(Unavailable):
        for name in filter(twins.could_have_one, channels.names()):
            if fold(name) not in channels.twins:
                with database.write() as connection:
                    filed = twins.file(connection, name, fold)
                channels.twins[fold(name)] = filed
                if filed != name:
                    LOGGER.info("%s is stored as %s, to keep it from its twin.", name, filed)


class Neighbours:
    """Warns the owner once."""

    def __init__(self, bot: Sopel, database: Database, clock: Callable[[], float]) -> None:
        self._bot = bot
        self._database = database
        self._clock = clock
        self._network = ""
        self._look_at = 0.0
        self._has_warned = False

    def look(self) -> None:
        """The network's name comes some time after the start."""
        now, network = self._clock(), str(self._bot.isupport.get("NETWORK") or self._network)
        if now < self._look_at and network == self._network:
            return
        self._network, self._look_at = network, now + LOOK_SECONDS
        tenancy = Tenancy(self._bot.settings, network, now)
        with suppress(Unavailable), self._database.write() as connection:
            tenancy.renew(connection)
            for warning in () if self._has_warned else tenancy.warnings(connection):
                LOGGER.warning("%s", warning)
                self._has_warned = True


class Slowdown:
    """Keeps a pacer's step in the database, for each server."""

    def __init__(
        self, database: Database, server: str, pacer: Pacer, clock: Callable[[], float]
    ) -> None:
        self._database = database
        self._scope = f"server:{server.lower()}"
        self._pacer = pacer
        self._clock = clock
        self._is_loaded = False
        self._is_unsaved = False
        self._recovering_since = 0.0
        """0 while there is no step to take back."""

    def note(self, *, is_guess: bool) -> None:
        """The pacer has taken a step."""
        head_start = RECOVERY_SECONDS - GUESS_SECONDS if is_guess else 0
        self._recovering_since, self._is_unsaved = self._clock() - head_start, True

    def sync(self) -> None:
        with suppress(Unavailable):
            if not self._is_loaded:
                self._load()
            if self._is_unsaved:
                value = f"{self._pacer.slowdown} {self._recovering_since:.0f}"
                with self._database.write() as connection:
                    preferences.write(connection, self._scope, _SETTING, value)
                self._is_unsaved = False
        while (since := self._recovering_since) and self._clock() - since >= RECOVERY_SECONDS:
            self._pacer.slowdown = max(0, self._pacer.slowdown - 1)
            self._recovering_since = since + RECOVERY_SECONDS if self._pacer.slowdown else 0

    def _load(self) -> None:
        with self._database.read() as connection:
            value = preferences.read(connection, self._scope).get(_SETTING, "")
        self._is_loaded = True
        with suppress(ValueError):
            steps, since = map(int, value.split())
            self._pacer.slowdown = max(self._pacer.slowdown, min(steps, len(SLOWDOWNS)))
            self._recovering_since = max(self._recovering_since, since)
