"""Which bots use this database, and on which networks.

That is true of the database and not of the casino in it. So it is kept among Sopel's plugin values,
where it goes into no dump and stands in the way of no restore.
"""

import hashlib
import socket
from datetime import datetime, timezone
from pathlib import Path

import msgspec
from sopel.config import Config
from sqlalchemy.engine import Connection

from sopel_casino.store import sopel_tables

REMEMBERED_SECONDS = 7 * 86400

_PREFIX = "bot "
_LONGEST_NAME = 64  # three have to fit into one value


class Tenant(msgspec.Struct, array_like=True, frozen=True):
    config: str
    server: str
    network: str
    """As the server calls it; empty until it has said."""
    seen_at: int

    def is_beside(self, other: "Tenant") -> bool:
        """Two networks can be behind one bouncer, so the server alone does not tell."""
        return self.server == other.server and len({self.network, other.network} - {""}) < 2


class Tenancy:
    """One bot's, which is known by its machine and the path of its config."""

    def __init__(self, config: Config, network: str, now: float) -> None:
        place = (socket.gethostname(), Path(config.filename).resolve())
        self._key = _PREFIX + hashlib.sha256(ascii(tuple(map(str, place))).encode()).hexdigest()
        server = f"{config.core.host.lower()}:{config.core.port}"
        name, server, network = (n[-_LONGEST_NAME:] for n in (config.basename, server, network))
        self._tenant = Tenant(name, server, network, int(now))

    def renew(self, connection: Connection) -> None:
        value = msgspec.json.encode(self._tenant).decode()
        sopel_tables.set_plugin_value(connection, self._key, value)

    def warnings(self, connection: Connection) -> list[str]:
        """One for each bot that was here lately, and seems to be on another network."""
        own = self._tenant
        values = sopel_tables.plugin_values(connection, _PREFIX)
        values.pop(self._key, None)
        others = (msgspec.json.decode(value, type=Tenant) for value in values.values())
        return [
            f"This bot, on {_where(own)}, shares its database with {other.config}.cfg, which was "
            f"on {_where(other)} on {datetime.fromtimestamp(other.seen_at, timezone.utc):%F}. "
            "If that is another network, people with the same name on the two share one wallet "
            "and one record. Give each network a database of its own."
            for other in others
            if own.seen_at - other.seen_at < REMEMBERED_SECONDS and not own.is_beside(other)
        ]


def _where(tenant: Tenant) -> str:
    return f"{tenant.network} ({tenant.server})" if tenant.network else tenant.server
