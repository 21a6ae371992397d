"""The only module that runs SQL on Sopel's own tables.

Sopel's nick aliases decide whose record a nick reaches, and `bot.db` has no method that lists a
nick's aliases or the keys of a plugin's values. Nor can its methods join the casino's transaction.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

import sqlalchemy as sa
from sopel.db import NickIDs, Nicknames, PluginValues
from sopel.tools.identifiers import ascii_lower, rfc1459_lower, rfc1459_strict_lower
from sqlalchemy.engine import Connection

from sopel_casino.store.names import Fold, widest_fold
from sopel_casino.store.schema import identities

METADATA: sa.MetaData = Nicknames.metadata
NICKNAMES: sa.Table = Nicknames.__table__

Alias = tuple[Any, ...]
"""A row of `NICKNAMES`: its group, slug and spelling."""

_VALUES: sa.Table = PluginValues.__table__
_PLUGIN = "casino"

# Built once: most commands run it, and building costs more than running.
_NAMED = NICKNAMES.c.slug.in_(sa.bindparam("names", expanding=True))
KNOWN_SLUGS = sa.select(NICKNAMES.c.slug).where(_NAMED)
_IN_GROUPS = sa.select(NICKNAMES).where(
    NICKNAMES.c.nick_id.in_(sa.select(NICKNAMES.c.nick_id).where(_NAMED))
)


def aliases(connection: Connection, nicks: Iterable[str], fold: Fold = widest_fold) -> list[str]:
    """All the nicks that Sopel groups with any of these."""
    nicks = list(nicks)
    # Sopel made its slugs by whichever rules it took the server to have.
    ways = (ascii_lower, rfc1459_lower, rfc1459_strict_lower)
    slugs = {lower(form) for nick in nicks for form in (nick, fold(nick)) for lower in ways}
    rows = connection.execute(_IN_GROUPS, {"names": list(slugs)})
    found = [(row.nick_id, row.canonical or row.slug) for row in rows]
    wanted = set(map(fold, nicks))
    groups = {group for group, nick in found if fold(nick) in wanted}
    return [nick for group, nick in found if group in groups]


def plugin_values(connection: Connection, prefix: str) -> dict[str, str]:
    """The casino's, by key."""
    ours = sa.select(_VALUES).filter_by(plugin=_PLUGIN).where(_VALUES.c.key.startswith(prefix))
    return {row.key: row.value for row in connection.execute(ours)}


def set_plugin_value(connection: Connection, key: str, value: str) -> None:
    connection.execute(_VALUES.delete().filter_by(plugin=_PLUGIN, key=key))
    connection.execute(_VALUES.insert().values(plugin=_PLUGIN, key=key, value=value))


def aliases_of_players(connection: Connection) -> list[Alias]:
    """The groups in which a nick has a record. Other people are none of the casino's business."""
    group = NICKNAMES.c.nick_id
    several = sa.select(group).group_by(group).having(sa.func.count() > 1)
    rows = connection.execute(sa.select(NICKNAMES).where(group.in_(several)))
    return [
        alias
        for members in _groups(map(tuple, rows))
        if _has_record(connection, [widest_fold(slug) for _, slug, _ in members])
        for alias in members
    ]


def add_aliases(connection: Connection, rows: Iterable[Alias]) -> list[list[str]]:
    """Returns the groups of nicks that this database takes for several people.

    Those stay apart, because joining them would also join what other plugins know of them.
    """
    apart = []
    for group in _groups(rows):
        known = {_group_of(connection, slug) for _, slug, _ in group} - {None}
        if len(known) > 1:
            apart.append([spelling or slug for _, slug, spelling in group])
            continue
        nick_id = known.pop() if known else _new_group(connection)
        for _, slug, spelling in group:
            if _group_of(connection, slug) is None:
                row = {"nick_id": nick_id, "slug": slug, "canonical": spelling}
                connection.execute(NICKNAMES.insert(), row)
    return apart


def _groups(rows: Iterable[Alias]) -> Iterator[list[Alias]]:
    return (list(group) for _, group in groupby(sorted(rows), itemgetter(0)))


def _has_record(connection: Connection, folded: list[str]) -> bool:
    theirs = sa.select(identities.c.id).where(identities.c.folded.in_(folded))
    return connection.scalar(theirs.where(~identities.c.is_account)) is not None


def _group_of(connection: Connection, slug: str) -> Any:
    return connection.scalar(sa.select(NICKNAMES.c.nick_id).where(NICKNAMES.c.slug == slug))


def _new_group(connection: Connection) -> Any:
    return connection.execute(NickIDs.__table__.insert()).inserted_primary_key[0]
