"""Erasing a person. Their seats and ledger rows stay, under a number that leads to nobody.

Most of what names a person hangs on their record's id. The rest is stored text, such as proofs and
results, where a name may also be a word or part of another's; `Mentions` finds it there.
"""

import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import unquote

import msgspec
import sqlalchemy as sa
from sqlalchemy.engine import Connection

from sopel_casino.store import bans, hiding, homes, passes, preferences, sopel_tables, timetable
from sopel_casino.store.bank import Bank
from sopel_casino.store.names import widest_fold
from sopel_casino.store.schema import identities, ledger, players, proofs, settings, unsent
from sopel_casino.store.scores.schema import (
    imported_records,
    imported_totals,
    imports,
)

_NOT_FIELDS = ("message", "plural", "context", "type", "ink", "joiner", "separator", "form")
_BEFORE_PLAYERS, _AFTER_PLAYERS = 3, -1
_GRANTED_BY = "granted by "


class Mentions:
    def __init__(self, names: Iterable[str]) -> None:
        self.folded = {widest_fold(name) for name in names if name}

    def __contains__(self, name: str) -> bool:
        return widest_fold(name.replace("\u200b", "")) in self.folded

    def in_proof(self, proof: str) -> bool:
        """Among its players and the words that they cut with."""
        stirred = proof.split()[_BEFORE_PLAYERS:_AFTER_PLAYERS]
        return any(unquote(word.removeprefix("+")) in self for word in stirred)

    def in_saved_text(self, saved: str) -> bool:
        """In the fields of a phrase."""
        return bool(saved) and self._in_fields(msgspec.json.decode(saved))

    def blanked(self, file_name: str) -> str:
        """`scores-alice.txt` becomes `scores-….txt`."""
        folded = widest_fold(file_name)
        for name in sorted(self.folded, key=len, reverse=True):
            folded = re.sub(rf"(?<![^\W_]){re.escape(name)}(?![^\W_])", "…", folded)
        return file_name if folded == widest_fold(file_name) else folded

    def _in_fields(self, part: Any) -> bool:
        if isinstance(part, dict):
            part = [value for key, value in part.items() if key not in _NOT_FIELDS]
        if isinstance(part, list):
            return any(map(self._in_fields, part))
        return isinstance(part, str) and part in self


class Traces:
    """All that leads to one record."""

    def __init__(self, connection: Connection, player: int, also_called: Iterable[str]) -> None:
        self._connection = connection
        self._player = player
        theirs = (players.c.id == player) | (players.c.merged_into == player)
        records = connection.execute(sa.select(players).where(theirs)).all()
        self.ids = {record.id for record in records}
        known = Mentions([*also_called, *(record.name for record in records), *self._other_names()])
        self.names = Mentions([*known.folded, *sopel_tables.aliases(connection, known.folded)])

    def erase(self, bank: Bank) -> int:
        """Returns how many bans went with it."""
        connection, player = self._connection, self._player
        hiding.hide(connection, player, hiding.HidingReason.FORGOTTEN)
        timetable.withdraw_everywhere(connection, bank, player, self.ids)
        bank.empty(player, "forgotten")
        homes.erase(connection, self.ids)
        passes.erase(connection, self.ids)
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

    def _erase_results(self) -> None:
        """Whole, since a proof with a name missing proves nothing."""
        connection, names = self._connection, self.names
        for row in connection.execute(sa.select(proofs)).all():
            is_named = names.in_proof(row.words) or names.in_saved_text(row.result or "")
            if is_named or self._took_part(row.players):
                same = {"bot": row.bot, "channel": row.channel, "serial": row.serial}
                connection.execute(proofs.delete().filter_by(**same))
        for row in connection.execute(sa.select(unsent)).all():
            if names.in_saved_text(row.text) or self._took_part(row.players):
                connection.execute(unsent.delete().filter_by(table_id=row.table_id))

    def _took_part(self, noted: str) -> bool:
        """Under any nick."""
        return not self.ids.isdisjoint(map(int, noted.split()))

    def _erase_from_ledger(self) -> None:
        signed = sa.select(ledger.c.id, ledger.c.reason)
        rows = self._connection.execute(signed.where(ledger.c.reason.startswith(_GRANTED_BY)))
        theirs = [row.id for row in rows if row.reason.removeprefix(_GRANTED_BY) in self.names]
        self._connection.execute(
            ledger.update().where(ledger.c.id.in_(theirs)).values(reason="granted")
        )
