"""Who a player is: a services account if there is one, otherwise a nick and its aliases."""

from collections.abc import Iterable
from typing import NamedTuple

import sqlalchemy as sa
from sopel.db import Nicknames
from sqlalchemy.engine import Connection

from sopel_casino.store.merging import merge
from sopel_casino.store.names import Fold, widest_fold
from sopel_casino.store.schema import identities, players

_NICKNAMES = Nicknames.__table__

# Built once: most commands run them, and building costs more than running.
_GROUP = sa.select(_NICKNAMES.c.nick_id).where(_NICKNAMES.c.slug == sa.bindparam("nick"))
_ALIASES = sa.select(_NICKNAMES.c.slug).where(_NICKNAMES.c.nick_id.in_(_GROUP))
_MERGED_INTO = sa.select(players.c.merged_into).where(players.c.id == sa.bindparam("player"))
_MATCHING = (
    sa.select(players.c.id, players.c.name, identities.c.name.label("identity"))
    .join_from(identities, players, identities.c.player_id == players.c.id)
    .where(identities.c.folded.in_(sa.bindparam("names", expanding=True)))
    .where(identities.c.is_account == sa.bindparam("is_account"))
    .order_by(players.c.id)
)


class Player(NamedTuple):
    id: int
    name: str


class Players:
    """Lookups within one transaction. Only `enrol` and `enrol_named` write."""

    def __init__(self, connection: Connection, fold: Fold = widest_fold) -> None:
        self._connection = connection
        self._fold = fold

    def find(self, nick: str, account: str | None) -> Player | None:
        """The record of the person using this nick and account, if they have one."""
        if account:
            return self.named(account)
        return self.by_nick(nick)

    def named(self, name: str) -> Player | None:
        """The record that a third party means by this name: the account's before the nick's."""
        return self.by_account(name) or self.by_nick(name)

    def by_account(self, account: str) -> Player | None:
        return next(iter(self._matching([account], is_account=True)), None)

    def by_nick(self, nick: str) -> Player | None:
        return next(iter(self._under_aliases(nick)), None)

    def enrol(self, nick: str, account: str | None, now: float) -> Player:
        """Like `find`, but makes the record if there is none."""
        if account:
            return self.by_account(account) or self._first_login(account)
        first, *others = self._under_aliases(nick) or [self._create(nick, is_account=False)]
        for other in others:
            merge(self._connection, other.id, first.id, now)
        return first

    def enrol_named(self, name: str) -> Player:
        return self.named(name) or self._create(name, is_account=False)

    def current(self, player_id: int) -> int:
        """The record that this one has been merged into, or itself."""
        return int(self._connection.scalar(_MERGED_INTO, {"player": player_id}) or player_id)

    def _first_login(self, account: str) -> Player:
        player = self.by_nick(account)
        if player is None:
            return self._create(account, is_account=True)
        # From now on the record answers to the account alone, never to a bare nick.
        self._connection.execute(identities.delete().where(identities.c.player_id == player.id))
        self._connection.execute(
            players.update().where(players.c.id == player.id).values(name=account)
        )
        self._identify(player.id, account, is_account=True)
        return Player(player.id, account)

    def _under_aliases(self, nick: str) -> list[Player]:
        aliases = self._connection.execute(_ALIASES, {"nick": self._fold(nick)})
        return self._matching([nick, *aliases.scalars()], is_account=False)

    def _matching(self, names: Iterable[str], *, is_account: bool) -> list[Player]:
        wanted = {self._fold(name) for name in names}
        folded = [widest_fold(name) for name in wanted]
        rows = self._connection.execute(_MATCHING, {"names": folded, "is_account": is_account})
        found = (Player(row.id, row.name) for row in rows if self._fold(row.identity) in wanted)
        return list(dict.fromkeys(found))

    def _create(self, name: str, *, is_account: bool) -> Player:
        inserted = self._connection.execute(players.insert().values(name=name))
        player = Player(inserted.inserted_primary_key[0], name)
        self._identify(player.id, name, is_account=is_account)
        return player

    def _identify(self, player_id: int, name: str, *, is_account: bool) -> None:
        self._connection.execute(
            identities.insert().values(
                is_account=is_account, name=name, folded=widest_fold(name), player_id=player_id
            )
        )
