"""Channels whose names are the same under `widest_fold`, on a server that keeps them apart.

On ngircd `#a[b]` and `#a{b}` are two channels. The first that the bot joins keeps the stored name,
with all that is stored under it. The next is filed as `#a{b},2`, which no channel can be called.
"""

from itertools import count

from sqlalchemy.engine import Connection

from sopel_casino.store import preferences
from sopel_casino.store.names import Fold, widest_fold


def could_have_one(channel: str) -> bool:
    return not channel.isascii() or not set("[]\\~{}|^").isdisjoint(channel)


def file(connection: Connection, channel: str, fold: Fold) -> str:
    """The name to store it under, from now on. `fold` is the server's."""
    scope = _scope(channel)
    spellings = preferences.read(connection, scope)
    number = next((n for n, known in spellings.items() if fold(known) == fold(channel)), None)
    if number is None:
        number = next(free for free in map(str, count(1)) if free not in spellings)
        preferences.write(connection, scope, number, channel)
    return channel if number == "1" else f"{channel},{number}"


def release(connection: Connection, filed: str) -> None:
    """Once nothing is stored under that name any more."""
    channel, _comma, number = filed.partition(",")
    preferences.write(connection, _scope(channel), number or "1", None)


def _scope(channel: str) -> str:
    return f"twins:{widest_fold(channel)}"
