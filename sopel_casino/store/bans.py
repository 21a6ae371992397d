"""Bans from a channel's tables, as they are stored."""

import re
from collections.abc import Iterable

import sqlalchemy as sa
from msgspec import Struct
from msgspec.structs import asdict, replace
from sqlalchemy.engine import Connection

from sopel_casino.store.names import widest_fold
from sopel_casino.store.schema import bans

_NOBODYS = re.compile(r"(?<=@)[^./]*(?=/)|\.[^./@]*$")
"""The parts of a host that name no person: a cloak's `user/`, and a top-level domain."""


class Ban(Struct, frozen=True, kw_only=True):
    """On a person, with all that is known of them, or else on a mask or an account alone."""

    id: int = 0
    channel: str
    """Under `widest_fold`."""
    nick: str = ""
    account: str = ""
    mask: str = ""
    ends_at: int | None = None
    """Unix time. None is until it is lifted."""
    told: str = ""
    """A digest of each user@host that has been told of it."""


def in_force(connection: Connection, now: float) -> list[Ban]:
    """The newest first."""
    rows = connection.execute(sa.select(bans).order_by(bans.c.id.desc()))
    every = (Ban(**row._mapping) for row in rows)
    return [ban for ban in every if ban.ends_at is None or ban.ends_at > now]


def add(connection: Connection, ban: Ban, now: float) -> None:
    connection.execute(bans.delete().where(bans.c.ends_at <= int(now)))
    connection.execute(bans.insert(), _columns(ban))


def update(connection: Connection, ban: Ban) -> None:
    connection.execute(bans.update().where(bans.c.id == ban.id), _columns(ban))


def lift(connection: Connection, lifted: Iterable[Ban]) -> None:
    connection.execute(bans.delete().where(bans.c.id.in_([ban.id for ban in lifted])))


def erase(connection: Connection, names: Iterable[str]) -> int:
    """Take these names out of all bans, even expired ones. Returns how many went with them."""
    unwanted, theirs = set(map(widest_fold, names)), []
    for ban in in_force(connection, 0):
        held = {widest_fold(name) for name in (ban.nick, ban.account) if name}
        in_mask = _names_in(ban.mask)
        if unwanted & (held or in_mask):
            theirs.append(ban)
        elif unwanted & in_mask:  # on someone else, whose host it gets again when they show up
            update(connection, replace(ban, mask=""))
    lift(connection, theirs)
    return len(theirs)


def _names_in(mask: str) -> set[str]:
    return set(map(widest_fold, re.split(r"[!@~*?./]", _NOBODYS.sub("", mask))))


def _columns(ban: Ban) -> dict[str, object]:
    return {name: value for name, value in asdict(ban).items() if name != "id"}
