"""Warns the owner, once, if a bot on another network uses the same database."""

from collections.abc import Callable
from contextlib import suppress

from sopel.bot import Sopel

from sopel_casino.core.log import LOGGER
from sopel_casino.store.database import Database, Unavailable
from sopel_casino.store.tenants import Tenancy

LOOK_SECONDS = 3600


class Neighbours:
    def __init__(self, bot: Sopel, database: Database, clock: Callable[[], float]) -> None:
        self._bot = bot
        self._database = database
        self._clock = clock
        self._network = ""
        self._look_at = 0.0
        self._has_warned = False

    def look(self) -> None:
        """Call it on the worker, at the start and each tick: the network's name comes later."""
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
