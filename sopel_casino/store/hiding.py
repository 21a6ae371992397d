"""The records that no board, page or export shows. Their games are counted all the same."""

from enum import Enum

import sqlalchemy as sa
from sqlalchemy.engine import Connection

from sopel_casino.store.schema import hidden

HIDDEN = sa.select(hidden.c.player_id)
"""For `player_id.not_in(HIDDEN)`."""
_REASONS = sa.select(hidden.c.reason).where(hidden.c.player_id == sa.bindparam("player"))


class HidingReason(Enum):
    """Each is set and lifted by itself, so that nobody undoes another's wish."""

    OWN_WISH = "own wish"
    ADMIN = "admin"
    FORGOTTEN = "forgotten"


def reasons(connection: Connection, player: int) -> set[HidingReason]:
    """Empty for a record that is shown."""
    return set(map(HidingReason, connection.scalars(_REASONS, {"player": player})))


def hide(connection: Connection, player: int, reason: HidingReason) -> None:
    unhide(connection, player, reason)
    connection.execute(hidden.insert().values(player_id=player, reason=reason.value))


def unhide(connection: Connection, player: int, reason: HidingReason) -> None:
    connection.execute(hidden.delete().filter_by(player_id=player, reason=reason.value))


def merge(connection: Connection, old: int, new: int) -> None:
    for reason in reasons(connection, old):
        unhide(connection, old, reason)
        hide(connection, new, reason)
