"""Lobbies and games in progress, and what a finished one leaves: its proof and result line."""

from collections.abc import Iterable
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.engine import Connection

from sopel_casino.store.database import Unavailable
from sopel_casino.store.names import widest_fold
from sopel_casino.store.schema import proofs, saved_tables, unsent

OWN_GAME_SECONDS = 3600
"""For so long a game is its players' last one, whatever has ended at other tables since."""

_NO_CHANNEL = ""
_BALLAST_BYTES = 60_000

_SAME_REVISION = sa.and_(
    saved_tables.c.id == sa.bindparam("expected_id"),
    saved_tables.c.revision == sa.bindparam("expected_revision"),
)
_UPDATE = saved_tables.update().where(_SAME_REVISION)
_DELETE = saved_tables.delete().where(_SAME_REVISION)


class SavedTable(NamedTuple):
    id: str
    channel: str
    format: int
    revision: int
    """Counts the saves, so that a stale copy can neither overwrite a game nor end it twice."""
    saved_at: int
    body: bytes


_EVERY = sa.select(*(saved_tables.c[field] for field in SavedTable._fields))


class LastGame(NamedTuple):
    proof: str
    """Empty while its seed is still dealing hands."""
    result: str | None
    """None if only its proof was kept."""
    sealed_by: frozenset[int] = frozenset()
    """The records of those who have yet to let the proof be shown."""
    players: frozenset[int] = frozenset()
    """The records that it may name."""
    ended_at: int = 0
    serial: int = 0
    """Its place among its channel's, once it is kept."""


class SavedTables:
    """One bot's rows, within one transaction."""

    def __init__(self, connection: Connection, bot: str) -> None:
        self._connection = connection
        self._bot = bot

    def all(self) -> list[SavedTable]:
        """Newest first."""
        ours = _EVERY.where(saved_tables.c.bot == self._bot).order_by(
            saved_tables.c.saved_at.desc()
        )
        return [SavedTable(*row) for row in self._connection.execute(ours)]

    def save(self, table: SavedTable) -> None:
        if table.revision == 1:
            self._connection.execute(saved_tables.insert(), {"bot": self._bot, **table._asdict()})
        else:
            changed = {name: getattr(table, name) for name in SavedTable._fields[2:]}
            self._replace(_UPDATE, table.id, table.revision - 1, changed)

    def delete(self, table_id: str, revision: int) -> None:
        self._replace(_DELETE, table_id, revision, {})

    def last_games(self, channel: str) -> list[LastGame]:
        """Newest first."""
        ours = sa.select(proofs).where(self._proof_of(channel)).order_by(proofs.c.serial.desc())
        return [
            LastGame(r.words, r.result, _ids(r.sealed_by), _ids(r.players), r.ended_at, r.serial)
            for r in self._connection.execute(ours)
        ]

    def keep_last_game(self, channel: str, game: LastGame) -> None:
        """It replaces those that are nobody's last game any more."""
        earlier, seen, outdated = self.last_games(channel), set(game.players), []
        for old in earlier:
            if old.players <= seen or game.ended_at - old.ended_at > OWN_GAME_SECONDS:
                outdated.append(old.serial)
            seen |= old.players
        if outdated:
            ours = proofs.delete().where(self._proof_of(channel))
            self._connection.execute(ours.where(proofs.c.serial.in_(outdated)))
        serial = earlier[0].serial + 1 if earlier else 0
        key = {"bot": self._bot, "channel": widest_fold(channel), "serial": serial}
        row = {"ended_at": game.ended_at, "words": game.proof, "result": game.result}
        people = {"players": _spaced(game.players), "sealed_by": _spaced(game.sealed_by)}
        self._connection.execute(proofs.insert(), key | row | people)

    def amend_last_game(self, channel: str, old: str, new: str) -> None:
        """Replace a phrase in the result that has it."""
        for game in self.last_games(channel):
            if game.result and old in game.result:
                ours = proofs.update().where(self._proof_of(channel)).filter_by(serial=game.serial)
                self._connection.execute(ours.values(result=game.result.replace(old, new)))
                return

    def keep_sealed(self, channel: str, game: LastGame, by: Iterable[int]) -> None:
        """From now on, the game's proof waits only for these records."""
        ours = proofs.update().where(self._proof_of(channel), proofs.c.serial == game.serial)
        self._connection.execute(ours.values(sealed_by=_spaced(by)))

    def keep_unsent(
        self, table_id: str, channel: str, text: str, players: Iterable[int] = ()
    ) -> None:
        row = {"table_id": table_id, "bot": self._bot, "channel": channel, "text": text}
        self._connection.execute(unsent.insert(), row | {"players": _spaced(players)})

    def unsent(self) -> list[tuple[str, str, str]]:
        """The table's id, channel and text of each result that may not have been announced."""
        rows = self._connection.execute(sa.select(unsent).where(unsent.c.bot == self._bot))
        return [(row.table_id, row.channel, row.text) for row in rows]

    def mark_sent(self, table_ids: list[str]) -> None:
        self._connection.execute(unsent.delete().where(unsent.c.table_id.in_(table_ids)))

    def write_ballast(self) -> None:
        """Only a database with room for real moves takes this. An update in place proves less."""
        self.keep_last_game(_NO_CHANNEL, LastGame("." * _BALLAST_BYTES, None))

    def drop_ballast(self) -> None:
        self._connection.execute(proofs.delete().where(self._proof_of(_NO_CHANNEL)))

    def _proof_of(self, channel: str) -> "sa.sql.ColumnElement[sa.Boolean]":
        return sa.and_(proofs.c.bot == self._bot, proofs.c.channel == widest_fold(channel))

    def _replace(
        self, statement: sa.sql.Executable, table_id: str, revision: int, values: dict[str, object]
    ) -> None:
        expected = {"expected_id": table_id, "expected_revision": revision}
        if not self._connection.execute(statement, expected | values).rowcount:
            raise Unavailable("the saved table was changed by another process")


def of_every_bot(connection: Connection) -> list[SavedTable]:
    return [SavedTable(*row) for row in connection.execute(_EVERY)]


def delete_table(connection: Connection, table_id: str) -> None:
    """Whichever bot's it is. It must hold no stakes."""
    connection.execute(saved_tables.delete().where(saved_tables.c.id == table_id))


def _spaced(players: Iterable[int]) -> str:
    return " ".join(map(str, sorted(players)))


def _ids(spaced: str | None) -> frozenset[int]:
    return frozenset(map(int, (spaced or "").split()))
