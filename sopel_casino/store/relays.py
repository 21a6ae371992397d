"""The relay bots that each channel trusts, kept among its settings.

`Relays` has them in memory, so that a relayed line never costs a query.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence

import msgspec
import sqlalchemy as sa
from msgspec import Struct
from sqlalchemy.engine import Connection

from sopel_casino.core.people import Identity
from sopel_casino.store import preferences
from sopel_casino.store.database import CACHE_SECONDS, Database
from sopel_casino.store.names import widest_fold
from sopel_casino.store.schema import settings

_SETTING = "relay "


class Relay(Struct, frozen=True, omit_defaults=True):
    """With neither an account nor an address, it is one that the channel has only been told of."""

    nick: str
    """As it was then. Its people are shown under it, whatever the relay is called later."""
    account: str = ""
    userhost: str = ""
    needs_nick: bool = False
    """Someone else had the same address."""

    @property
    def is_trusted(self) -> bool:
        return bool(self.account or self.userhost)

    def fits(self, who: Identity) -> bool:
        if self.account:
            return self.account.lower() == (who.account or "").lower()
        has_nick = not self.needs_nick or widest_fold(who.nick) == widest_fold(self.nick)
        return self.is_trusted and self.userhost.lower() == who.userhost.lower() and has_nick


def keep(connection: Connection, channel: str, relay: Relay) -> None:
    """In place of the one with that nick."""
    name = f"{_SETTING}{widest_fold(relay.nick)}"[: settings.c.name.type.length]
    scope = preferences.channel_scope(channel)
    preferences.write(connection, scope, name, msgspec.json.encode(relay).decode())


class Relays:
    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self._database = database
        self._clock = clock
        self._by_scope: dict[str, list[Relay]] = {}
        self._loaded_at = float("-inf")

    def of(self, channel: str) -> Sequence[Relay]:
        """Any thread may ask."""
        return self._by_scope.get(preferences.channel_scope(channel), ())

    def reload(self) -> None:
        by_scope = defaultdict(list)
        self._loaded_at = float("-inf")  # should this fail, the next tick tries again
        with self._database.read() as connection:
            rows = sa.select(settings).where(settings.c.name.startswith(_SETTING))
            for row in connection.execute(rows.order_by(settings.c.name)):
                by_scope[row.scope].append(msgspec.json.decode(row.value, type=Relay))
        self._by_scope, self._loaded_at = dict(by_scope), self._clock()

    def reload_if_due(self) -> None:
        """Another bot on the same database may have changed them."""
        if abs(self._clock() - self._loaded_at) >= CACHE_SECONDS:
            self.reload()
