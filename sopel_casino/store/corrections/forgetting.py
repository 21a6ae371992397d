"""Erasing a person. Their seats and ledger rows stay, under a number that leads to nobody."""

from collections.abc import Iterable

import sqlalchemy as sa
from sopel.db import Nicknames
from sqlalchemy.engine import Connection

from sopel_casino.store import bans, hiding, preferences
from sopel_casino.store.bank import Bank
from sopel_casino.store.corrections.mentions import Names
from sopel_casino.store.names import widest_fold
from sopel_casino.store.schema import identities, ledger, players, proofs, settings, unsent
from sopel_casino.store.scores import recount
from sopel_casino.store.scores.schema import (
    games,
    imported_records,
    imported_totals,
    imports,
    seats,
)

_NICKNAMES = Nicknames.__table__.c
_GRANTED_BY = "granted by "


class Traces:
    """All that leads to one record."""

    def __init__(self, connection: Connection, player: int, also_called: Iterable[str]) -> None:
        self._connection = connection
        self._player = player
        theirs = (players.c.id == player) | (players.c.merged_into == player)
        records = connection.execute(sa.select(players).where(theirs)).all()
        self.ids = {record.id for record in records}
        known = Names([*also_called, *(record.name for record in records), *self._other_names()])
        self.names = Names([*known.folded, *self._aliases(known)])

    def erase(self, bank: Bank) -> int:
        """Returns how many bans went with it."""
        connection, player = self._connection, self._player
        recount.before_hiding(connection)
        hiding.hide(connection, player, hiding.Reason.FORGOTTEN)
        bank.empty(player, "forgotten")
        connection.execute(players.update().where(players.c.id.in_(self.ids)).values(name=""))
        for table in (identities, imported_totals, imported_records):
            connection.execute(table.delete().where(table.c.player_id == player))
        scopes = [preferences.player_scope(record) for record in self.ids]
        connection.execute(settings.delete().where(settings.c.scope.in_(scopes)))
        self._erase_results()
        self._erase_from_ledger()
        for row in connection.execute(sa.select(imports.c.id, imports.c.source)).all():
            if (source := self.names.blanked(row.source)) != row.source:
                connection.execute(imports.update().filter_by(id=row.id).values(source=source))
        return bans.erase(connection, self.names.folded)

    def _other_names(self) -> Iterable[str]:
        for table in (identities, imported_totals):
            query = sa.select(table.c.name).where(table.c.player_id == self._player)
            yield from self._connection.scalars(query).all()

    def _aliases(self, names: Names) -> list[str]:
        groups = sa.select(_NICKNAMES.nick_id).where(_NICKNAMES.slug.in_(names.folded))
        query = sa.select(_NICKNAMES.slug).where(_NICKNAMES.nick_id.in_(groups))
        return self._connection.scalars(query).all()

    def _erase_results(self) -> None:
        """Whole, since a proof with a name missing proves nothing."""
        connection, names = self._connection, self.names
        for row in connection.execute(sa.select(proofs)).all():
            is_named = names.in_proof(row.words) or names.in_saved_text(row.result or "")
            if is_named or self._took_part(row.players, row.channel):
                connection.execute(proofs.delete().filter_by(bot=row.bot, channel=row.channel))
        for row in connection.execute(sa.select(unsent)).all():
            if names.in_saved_text(row.text) or self._took_part(row.players, row.channel):
                connection.execute(unsent.delete().filter_by(table_id=row.table_id))

    def _took_part(self, noted: str | None, channel: str) -> bool:
        """Under any nick. Release 1.0 noted nobody, so there the channel's last game tells."""
        if noted is not None:
            return not self.ids.isdisjoint(map(int, noted.split()))
        last = sa.select(sa.func.max(games.c.id)).filter_by(channel=widest_fold(channel))
        seat = sa.select(seats).filter_by(game_id=last.scalar_subquery(), player_id=self._player)
        return self._connection.execute(seat).first() is not None

    def _erase_from_ledger(self) -> None:
        signed = sa.select(ledger.c.id, ledger.c.reason)
        rows = self._connection.execute(signed.where(ledger.c.reason.startswith(_GRANTED_BY)))
        theirs = [row.id for row in rows if row.reason.removeprefix(_GRANTED_BY) in self.names]
        self._connection.execute(
            ledger.update().where(ledger.c.id.in_(theirs)).values(reason="granted")
        )
