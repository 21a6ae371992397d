"""What a channel or a player has chosen for themselves, as text.

Sopel's channel and nick values would cost a write transaction for every read, and cannot be listed.
"""

import sqlalchemy as sa
from sqlalchemy.engine import Connection

from sopel_casino.store.names import widest_fold
from sopel_casino.store.schema import settings


def channel_scope(channel: str) -> str:
    return widest_fold(channel)


def player_scope(player: int) -> str:
    return f"player:{player}"


def read(connection: Connection, scope: str) -> dict[str, str]:
    rows = connection.execute(sa.select(settings).where(settings.c.scope == scope))
    return {row.name: row.value for row in rows}


def write(connection: Connection, scope: str, name: str, value: str | None) -> None:
    """None removes the choice."""
    connection.execute(settings.delete().where(settings.c.scope == scope, settings.c.name == name))
    if value is not None:
        connection.execute(settings.insert().values(scope=scope, name=name, value=value))


def scopes_with(connection: Connection, name: str, value: str) -> list[str]:
    chosen = sa.select(settings.c.scope).where(settings.c.name == name, settings.c.value == value)
    return list(connection.execute(chosen).scalars())


def merge(connection: Connection, old: str, new: str) -> None:
    kept = read(connection, new)
    for name, value in read(connection, old).items():
        write(connection, new, name, kept.get(name, value))
        write(connection, old, name, None)
