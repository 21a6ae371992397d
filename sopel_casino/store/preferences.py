"""What a channel or a player has chosen for themselves, as text.

Sopel's channel and nick values would cost a write transaction for every read, and cannot be listed.
"""

from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.engine import Connection

from sopel_casino.store.names import widest_fold
from sopel_casino.store.schema import identities, settings


def channel_scope(channel: str) -> str:
    return widest_fold(channel)


def player_scope(player: int) -> str:
    return f"player:{player}"


def notify_name(channel: str) -> str:
    return f"notify {widest_fold(channel)}"[: settings.c.name.type.length]


class Chooser(NamedTuple):
    """One of the names of a player who has made a choice."""

    player: int
    name: str
    is_account: bool
    value: str


def players_with(connection: Connection, name: str) -> list[Chooser]:
    rows = connection.execute(sa.select(settings).where(settings.c.name == name))
    values = {int(row.scope.partition(":")[2]): row.value for row in rows}
    if not values:
        return []
    names = connection.execute(sa.select(identities).where(identities.c.player_id.in_(values)))
    return [Chooser(n.player_id, n.name, n.is_account, values[n.player_id]) for n in names]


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
