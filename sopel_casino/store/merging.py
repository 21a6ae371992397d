"""Joining two players' records into one."""

import sqlalchemy as sa
from sqlalchemy.engine import Connection

from sopel_casino.store import hiding, preferences
from sopel_casino.store.bank import Bank
from sopel_casino.store.schema import identities, players
from sopel_casino.store.scores import recount


def merge(connection: Connection, old: int, new: int, now: float) -> None:
    """Give `new` all that `old` has. Seats that still name `old` are forwarded."""
    recount.after_merge(connection, old, new)
    hiding.merge(connection, old, new)
    Bank(connection, now).merge(old, new)
    preferences.merge(connection, preferences.player_scope(old), preferences.player_scope(new))
    connection.execute(
        players.update()
        .where(sa.or_(players.c.id == old, players.c.merged_into == old))
        .values(merged_into=new)
    )
    connection.execute(
        identities.update().where(identities.c.player_id == old).values(player_id=new)
    )
    if has_account(connection, new):
        # Otherwise taking the nick would reach the account's scores and chips.
        nicks = (identities.c.player_id == new) & ~identities.c.is_account
        connection.execute(identities.delete().where(nicks))


def has_account(connection: Connection, player_id: int) -> bool:
    accounts = (identities.c.player_id == player_id) & identities.c.is_account
    return connection.scalar(sa.select(identities.c.id).where(accounts)) is not None
