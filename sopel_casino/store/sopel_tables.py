"""The only module that runs SQL on Sopel's own tables.

Sopel's nick aliases decide whose record a nick reaches, and `bot.db` has no method that lists a
nick's aliases or the keys of a plugin's values. Nor can its methods join the casino's transaction.
"""

from collections.abc import Iterable

import sqlalchemy as sa
from sopel.db import Nicknames, PluginValues
from sopel.tools.identifiers import ascii_lower, rfc1459_lower, rfc1459_strict_lower
from sqlalchemy.engine import Connection

from sopel_casino.store.names import Fold, widest_fold

METADATA: sa.MetaData = Nicknames.metadata
NICKNAMES: sa.Table = Nicknames.__table__

_VALUES: sa.Table = PluginValues.__table__
_PLUGIN = "casino"

# Built once: most commands run it, and building costs more than running.
_NAMED = NICKNAMES.c.slug.in_(sa.bindparam("slugs", expanding=True))
_IN_GROUPS = sa.select(NICKNAMES).where(
    NICKNAMES.c.nick_id.in_(sa.select(NICKNAMES.c.nick_id).where(_NAMED))
)


def aliases(connection: Connection, nicks: Iterable[str], fold: Fold = widest_fold) -> list[str]:
    """All the nicks that Sopel groups with any of these."""
    nicks = list(nicks)
    # Sopel made its slugs by whichever rules it took the server to have.
    ways = (ascii_lower, rfc1459_lower, rfc1459_strict_lower)
    slugs = {lower(form) for nick in nicks for form in (nick, fold(nick)) for lower in ways}
    rows = connection.execute(_IN_GROUPS, {"slugs": list(slugs)})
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
