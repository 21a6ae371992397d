"""Who a player is: a services account if there is one, otherwise a nick and its aliases.

A record has identities, the names that lead to it. Once an account has a record, no nick leads
there. A record without an account has a home address instead (see `homes`), and follows whoever is
at home in it: to an account that has no record, or to a nick that has none. Such a nick is only
borrowed: it is free again when they change it, or when someone uses it from elsewhere.
"""

from collections.abc import Iterable
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.engine import Connection

from sopel_casino.core.people import Identity
from sopel_casino.store import hiding, homes, passes, preferences, sopel_tables
from sopel_casino.store.bank import Bank
from sopel_casino.store.names import Fold, widest_fold
from sopel_casino.store.schema import identities, players
from sopel_casino.store.scores import recount

# Built once: most commands run them, and building costs more than running.
_MERGED_INTO = sa.select(players.c.merged_into).where(players.c.id == sa.bindparam("player"))
_MATCHING = (
    sa.select(identities, players.c.name.label("player_name"))
    .join_from(identities, players, identities.c.player_id == players.c.id)
    .where(identities.c.folded.in_(sa.bindparam("names", expanding=True)))
    .where(identities.c.is_account == sa.bindparam("is_account"))
    .order_by(players.c.id)
)


class Player(NamedTuple):
    id: int
    name: str


class Players:
    """Lookups within one transaction. Only `enrol`, `enrol_named` and `follow` write."""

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
        return next(iter(self._records([account], is_account=True)), None)

    def by_nick(self, nick: str) -> Player | None:
        return next(iter(self._under_aliases(nick)), None)

    def bridged_nicks(self, beginning: str) -> list[str]:
        folded = identities.c.folded
        alike = folded.startswith(widest_fold(beginning), autoescape=True) & folded.contains("/")
        query = sa.select(identities.c.name).where(alike, ~identities.c.is_account)
        return list(self._connection.scalars(query)) if beginning else []

    def names_of(self, player_id: int) -> list[str]:
        query = sa.select(identities.c.name).where(identities.c.player_id == player_id)
        return list(self._connection.scalars(query))

    def current(self, player_id: int) -> int:
        """The record that this one has been merged into, or itself."""
        return int(self._connection.scalar(_MERGED_INTO, {"player": player_id}) or player_id)

    def is_owner(self, who: Identity, player_id: int) -> bool:
        """Whether they are logged in to the record's account, or else at its home address."""
        if has_account(self._connection, player_id):
            own = self.by_account(who.account) if who.account else None
            return own is not None and own.id == player_id
        return homes.is_home(self._connection, player_id, who.userhost)

    def enrol(self, nick: str, account: str | None, now: float, userhost: str = "") -> Player:
        """Like `find`, but makes the record if there is none, and notes where it is used from."""
        if account:
            return self.by_account(account) or self._first_login(nick, account, userhost, now)
        self._free_if_borrowed(nick, userhost)
        first, *others = self._under_aliases(nick) or [self._create(nick, is_account=False)]
        for other in others:
            merge(self._connection, other.id, first.id, now)
        homes.visit(self._connection, first.id, userhost, now)
        return first

    def enrol_named(self, name: str) -> Player:
        return self.named(name) or self._create(name, is_account=False)

    def follow(self, old_nick: str, who: Identity, now: float) -> None:
        """Someone without an account has changed their nick."""
        self._free_if_borrowed(who.nick, who.userhost)
        if own := self._at_home_in(old_nick, who.userhost, now):
            for row in self._identities([old_nick], is_account=False):
                self._connection.execute(identities.delete().filter_by(id=row.id, is_borrowed=True))
            if self.by_nick(who.nick) is None:
                self._identify(own.id, who.nick, is_account=False, is_borrowed=True)

    def _first_login(self, nick: str, account: str, userhost: str, now: float) -> Player:
        """Services vouch for the nick that equals the account, wherever it is used from."""
        self._free_if_borrowed(account, userhost)
        player = self.by_nick(account) or self._at_home_in(nick, userhost, now)
        if player is None:
            return self._create(account, is_account=True)
        # From now on the record answers to the account alone, never to a nick or an address.
        self._connection.execute(identities.delete().where(identities.c.player_id == player.id))
        homes.drop(self._connection, player.id)
        self._connection.execute(
            players.update().where(players.c.id == player.id).values(name=account)
        )
        self._identify(player.id, account, is_account=True)
        return Player(player.id, account)

    def _at_home_in(self, nick: str, userhost: str, now: float) -> Player | None:
        self._free_if_borrowed(nick, userhost)
        player = self.by_nick(nick)
        is_theirs = player and homes.visit(self._connection, player.id, userhost, now)
        return player if is_theirs else None

    def _free_if_borrowed(self, nick: str, userhost: str) -> None:
        for row in self._identities([nick], is_account=False):
            if row.is_borrowed and not homes.is_home(self._connection, row.player_id, userhost):
                self._connection.execute(identities.delete().filter_by(id=row.id))

    def _under_aliases(self, nick: str) -> list[Player]:
        aliases = sopel_tables.aliases(self._connection, [nick], self._fold)
        return self._records([nick, *aliases], is_account=False)

    def _records(self, names: Iterable[str], *, is_account: bool) -> list[Player]:
        rows = self._identities(names, is_account=is_account)
        return list(dict.fromkeys(Player(row.player_id, row.player_name) for row in rows))

    def _identities(self, names: Iterable[str], *, is_account: bool) -> list[sa.engine.Row]:
        wanted = {self._fold(name) for name in names}
        folded = [widest_fold(name) for name in wanted]
        rows = self._connection.execute(_MATCHING, {"names": folded, "is_account": is_account})
        return [row for row in rows if self._fold(row.name) in wanted]

    def _create(self, name: str, *, is_account: bool) -> Player:
        inserted = self._connection.execute(players.insert().values(name=name))
        player = Player(inserted.inserted_primary_key[0], name)
        self._identify(player.id, name, is_account=is_account)
        return player

    def _identify(self, player_id: int, name: str, **kind: bool) -> None:
        row = {"name": name, "folded": widest_fold(name), "player_id": player_id}
        self._connection.execute(identities.insert(), row | kind)


def merge(connection: Connection, old: int, new: int, now: float) -> None:
    """Give `new` all that `old` has. Seats that still name `old` are forwarded."""
    recount.after_merge(connection, old, new)
    hiding.merge(connection, old, new)
    homes.merge(connection, old, new)
    passes.merge(connection, old, new)
    Bank(connection, now).merge(old, new)
    preferences.merge(connection, preferences.player_scope(old), preferences.player_scope(new))
    connection.execute(
        players.update()
        .where(sa.or_(players.c.id == old, players.c.merged_into == old))
        .values(merged_into=new)
    )
    connection.execute(
        identities.update().where(identities.c.player_id == old).values(player_id=new)
    )
    if has_account(connection, new):
        # Otherwise taking the nick would reach the account's scores and chips.
        nicks = (identities.c.player_id == new) & ~identities.c.is_account
        connection.execute(identities.delete().where(nicks))
        homes.drop(connection, new)


def has_account(connection: Connection, player_id: int) -> bool:
    accounts = (identities.c.player_id == player_id) & identities.c.is_account
    return connection.scalar(sa.select(identities.c.id).where(accounts)) is not None
