"""What ties a record to a person who has no account: the address that they come from.

A record's home is the first user@host to use it, until that has not been seen for 30 days. The
same host is home, and so is the same user name at the same provider. Free chips are counted by
address too, so that new nicks are no way to make them.

Addresses are only ever compared, so they are stored as digests and never as they read.
"""

import ipaddress
import re
from hashlib import sha256

import sqlalchemy as sa
from sqlalchemy.engine import Connection

from sopel_casino.core.bridged import relay_of
from sopel_casino.store.schema import DIGEST, handouts, homes

HOME_SECONDS = 30 * 86400
NICKS_A_DAY = 3
"""How many records one user@host can get free chips for."""
NAMES_A_DAY = 30
"""And one relay, whose people can change their names at will."""

_PROVIDER = re.compile(
    r"(?:^|\.)([\w-]+\.(?:(?:ac|co|com|edu|ne|net|or|org)\.[a-z]{2}|[a-z]{2,}))$"
)
"""`isp.example`, or `isp.co.uk`."""
_EVERYONES_USER = "u"
"""Ergo gives it to all."""
_HOME = sa.select(homes).where(homes.c.player_id == sa.bindparam("player"))


def is_home(connection: Connection, player: int, userhost: str) -> bool:
    """A record that has none yet is at home with the first who comes."""
    home = connection.execute(_HOME, {"player": player}).first()
    return home is None or _matches(home, userhost)


def visit(connection: Connection, player: int, userhost: str, now: float) -> bool:
    """Note that the record is used from there. Returns whether that is now its home."""
    home = connection.execute(_HOME, {"player": player}).first()
    if home and _matches(home, userhost):
        connection.execute(homes.update().filter_by(player_id=player).values(seen_at=int(now)))
        return True
    if not userhost or (home and now - home.seen_at < HOME_SECONDS):
        return False
    drop(connection, player)
    host, provider = _digests(userhost)
    row = {"player_id": player, "host": host, "provider": provider, "seen_at": int(now)}
    connection.execute(homes.insert(), row)
    return True


def drop(connection: Connection, player: int) -> None:
    connection.execute(homes.delete().filter_by(player_id=player))


def merge(connection: Connection, old: int, new: int) -> None:
    """The record that stays keeps its home, if it has one."""
    if connection.execute(_HOME, {"player": new}).first() is None:
        connection.execute(homes.update().filter_by(player_id=old).values(player_id=new))
    drop(connection, old)


def erase(connection: Connection, records: set[int]) -> None:
    for table in (homes, handouts):
        connection.execute(table.delete().where(table.c.player_id.in_(records)))


def has_handout_for(connection: Connection, player: int, userhost: str, day: int) -> bool:
    """Whether the address may get free chips today for this record."""
    todays = sa.select(handouts.c.player_id).filter_by(address=_address(userhost), day=day)
    served = connection.scalars(todays).all()
    return player in served or len(served) < (NAMES_A_DAY if relay_of(userhost) else NICKS_A_DAY)


def note_handout(connection: Connection, player: int, userhost: str, day: int) -> None:
    row = {"address": _address(userhost), "player_id": player}
    connection.execute(handouts.delete().where(handouts.c.day < day))
    connection.execute(handouts.delete().filter_by(**row))
    connection.execute(handouts.insert(), row | {"day": day})


def origin(userhost: str) -> str:
    """The user name at its provider, or where there is none to tell, at its host."""
    host, provider = _digests(userhost)
    return provider or f"{userhost.lower().partition('@')[0]}@{host}"


def _matches(home: sa.engine.Row, userhost: str) -> bool:
    host, provider = _digests(userhost)
    return bool(userhost) and (host == home.host or provider == home.provider != "")


def _digests(userhost: str) -> tuple[str, str]:
    """Of the host, and of the user name at its provider. The second is empty if there is none."""
    user, _at, host = userhost.lower().lstrip("~").partition("@")
    provider = _provider(host) if user != _EVERYONES_USER else ""
    return _digest(host), provider and _digest(f"{user}@{provider}")


def _provider(host: str) -> str:
    """A cloak names none, and nor does an IPv4 address. One IPv6 line has a whole /64."""
    if "/" in host or host.endswith(".ip"):
        return ""
    try:
        return str(ipaddress.IPv6Network(f"{host}/64", strict=False))
    except ValueError:
        return found[1] if (found := _PROVIDER.search(host)) else ""


def _address(userhost: str) -> str:
    return _digest(relay_of(userhost) or userhost.lower().lstrip("~"))


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[: DIGEST.length]
