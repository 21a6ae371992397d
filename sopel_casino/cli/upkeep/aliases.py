"""Sopel's nick aliases, which decide whose record a nick reaches."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

import sqlalchemy as sa
from sopel.db import NickIDs, Nicknames
from sqlalchemy.engine import Connection

from sopel_casino.store.names import widest_fold
from sopel_casino.store.schema import identities

NICKNAMES: sa.Table = Nicknames.__table__

Alias = tuple[Any, ...]
"""A row of `NICKNAMES`: its group, slug and spelling."""


def of_players(connection: Connection) -> list[Alias]:
    """The groups in which a nick has a record. Other people are none of the casino's business."""
    group = NICKNAMES.c.nick_id
    several = sa.select(group).group_by(group).having(sa.func.count() > 1)
    rows = connection.execute(sa.select(NICKNAMES).where(group.in_(several)))
    return [
        alias
        for aliases in _groups(map(tuple, rows))
        if _has_record(connection, [widest_fold(slug) for _, slug, _ in aliases])
        for alias in aliases
    ]


def add(connection: Connection, aliases: Iterable[Alias]) -> list[list[str]]:
    """Returns the groups of nicks that this database takes for several people.

    Those stay apart, because joining them would also join what other plugins know of them.
    """
    apart = []
    for group in _groups(aliases):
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


def _groups(aliases: Iterable[Alias]) -> Iterator[list[Alias]]:
    return (list(group) for _, group in groupby(sorted(aliases), itemgetter(0)))


def _has_record(connection: Connection, folded: list[str]) -> bool:
    theirs = sa.select(identities.c.id).where(identities.c.folded.in_(folded))
    return connection.scalar(theirs.where(~identities.c.is_account)) is not None


def _group_of(connection: Connection, slug: str) -> Any:
    return connection.scalar(sa.select(NICKNAMES.c.nick_id).where(NICKNAMES.c.slug == slug))


def _new_group(connection: Connection) -> Any:
    return connection.execute(NickIDs.__table__.insert()).inserted_primary_key[0]
