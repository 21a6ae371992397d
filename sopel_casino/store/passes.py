"""The browsers that may show someone's seat.

A pass is known by the digest of the token in its browser's cookie. It stands for a person in a
channel, as a seat does, and so has no more rights than they have there. Dumps leave passes out:
restoring one would bring back access that had been ended.
"""

from collections.abc import Collection

import sqlalchemy as sa
from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy.engine import Connection

from sopel_casino.store.schema import passes

IDLE_SECONDS = 12 * 3600
MOST_PER_PLAYER = 5


class BrowserPass(Struct, frozen=True, kw_only=True):
    digest: str
    bot: str
    channel: str
    player_id: int
    nick: str
    account: str | None
    userhost: str
    used_at: int


def issue(connection: Connection, new: BrowserPass, only_at: str | None = None) -> None:
    """The player's browser that was used longest ago makes room, perhaps `only_at` an address."""
    connection.execute(passes.delete().where(passes.c.used_at <= new.used_at - IDLE_SECONDS))
    theirs = sa.select(passes.c.digest).filter_by(bot=new.bot).where(_of([new.player_id], only_at))
    newest_first = connection.scalars(theirs.order_by(passes.c.used_at.desc())).all()
    revoke(connection, [new.digest, *newest_first[MOST_PER_PLAYER - 1 :]])
    connection.execute(passes.insert(), asdict(new))


def find(connection: Connection, bot: str, digest: str, now: float) -> BrowserPass | None:
    row = connection.execute(_valid(bot, now).filter_by(digest=digest)).first()
    return BrowserPass(**row._mapping) if row else None


def digests(connection: Connection, bot: str, now: float) -> set[str]:
    """Of all that are valid."""
    return set(connection.scalars(_valid(bot, now).with_only_columns(passes.c.digest)))


def update(connection: Connection, changed: BrowserPass) -> None:
    connection.execute(passes.update().filter_by(digest=changed.digest), asdict(changed))


def revoke(connection: Connection, revoked: Collection[str]) -> None:
    connection.execute(passes.delete().where(passes.c.digest.in_(list(revoked))))


def erase(connection: Connection, records: Collection[int], only_at: str | None = None) -> None:
    connection.execute(passes.delete().where(_of(records, only_at)))


def merge(connection: Connection, old: int, new: int) -> None:
    connection.execute(passes.update().filter_by(player_id=old).values(player_id=new))


def _of(records: Collection[int], only_at: str | None) -> "sa.sql.ColumnElement[sa.Boolean]":
    theirs = passes.c.player_id.in_(list(records))
    return theirs if only_at is None else theirs & (passes.c.userhost == only_at)


def _valid(bot: str, now: float) -> sa.sql.Select:
    return sa.select(passes).where(passes.c.bot == bot, passes.c.used_at > now - IDLE_SECONDS)
