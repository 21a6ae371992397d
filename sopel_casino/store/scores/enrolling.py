"""Finding or making the records of many names at once."""

from collections.abc import Sequence

import sqlalchemy as sa
from sopel.db import Nicknames
from sqlalchemy.engine import Connection

from sopel_casino.store.names import widest_fold
from sopel_casino.store.players import Players
from sopel_casino.store.schema import identities, players

_HEARD_OF = [
    sa.select(column).where(column.in_(sa.bindparam("names", expanding=True)))
    for column in (identities.c.folded, Nicknames.__table__.c.slug)
]


def enrol_all(connection: Connection, names: Sequence[str]) -> dict[str, int]:
    """`Players.enrol_named` for each of some distinct names, within a write transaction.

    A name that neither the casino nor Sopel has heard of can only be a new record, and those are
    made together, which is many times faster.
    """
    folded = {name: widest_fold(name) for name in names}
    heard_of = {
        widest_fold(found)
        for query in _HEARD_OF
        for found in connection.scalars(query, {"names": [*folded.values()]})
    }
    lookup = Players(connection)
    ids = {name: lookup.enrol_named(name).id for name in names if folded[name] in heard_of}
    if new := [name for name in names if name not in ids]:
        last_id = connection.scalar(sa.select(sa.func.max(players.c.id))) or 0
        connection.execute(players.insert(), [{"name": name} for name in new])
        made = connection.execute(
            sa.select(players.c.name, players.c.id).where(players.c.id > last_id)
        )
        ids.update((name, player_id) for name, player_id in made)
        rows = [
            {"is_account": False, "name": name, "folded": folded[name], "player_id": ids[name]}
            for name in new
        ]
        connection.execute(identities.insert(), rows)
    return ids
