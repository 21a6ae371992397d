"""Changing a channel's imports all or nothing, without keeping a running bot from its database.

New rows go in a few at a time and count for nothing. One short transaction then says which sheets
are live. A sheet that another has replaced is kept, since that one may yet be undone.
"""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, fields
from enum import Enum

import sqlalchemy as sa
from sqlalchemy.engine import Connection, Row

from sopel_casino.cli.importing.sheets import ScoreRow, Sheet, SheetKind
from sopel_casino.cli.subcommand import CommandError
from sopel_casino.store import sopel_tables
from sopel_casino.store.database import Database, Unavailable
from sopel_casino.store.names import widest_fold
from sopel_casino.store.players import Players
from sopel_casino.store.schema import identities, players
from sopel_casino.store.scores import pacing
from sopel_casino.store.scores.schema import imported_records, imported_totals, imports

ROWS_PER_STEP = 100
_ROWS_PER_PAGE = 5000
_ABANDONED_AFTER = 86400
_HEARD_OF = (
    sa.select(identities.c.folded).where(
        identities.c.folded.in_(sa.bindparam("names", expanding=True))
    ),
    sopel_tables.KNOWN_SLUGS,
)


class Ruling(Enum):
    """The owner's word on a file that resembles an earlier one."""

    ADD = "add"
    REPLACE = "replace"


@dataclass(eq=False)
class FiledSheet:
    """A sheet as it was handed in, and then what has become of it."""

    kind: SheetKind
    digest: str
    source: str
    imported_at: int
    stated_month: int | None
    month_is_given: bool
    """By the owner, and not worked out from the file."""
    mode: Ruling | None
    number: int
    """Shared by the sheets of one import. It is stored last, so a row without one is debris."""
    month: int | None = None
    live: bool = False
    id: int = 0


class Imports:
    """One channel's imports. Changes to them, and to their entries, wait for `save`."""

    def __init__(self, database: Database, channel: str) -> None:
        self._database = database
        self._channel = widest_fold(channel)
        with database.read() as connection:
            self._as_read = self._rows(connection)
        self.entries = [_entry(row) for row in self._as_read]
        self.next_number = 1 + max((entry.number for entry in self.entries), default=0)
        self._new: dict[FiledSheet, Sheet] = {}

    def add(
        self,
        sheet: Sheet,
        source: str,
        now: float,
        *,
        month_is_given: bool = False,
        mode: Ruling | None = None,
    ) -> FiledSheet:
        entry = FiledSheet(
            kind=sheet.kind,
            digest=sheet.digest(),
            source=source[:255],
            imported_at=int(now),
            stated_month=sheet.month,
            month_is_given=month_is_given,
            mode=mode,
            number=self.next_number,
            month=sheet.month,
        )
        self.entries.append(entry)
        self._new[entry] = sheet
        return entry

    def remove(self, number: int) -> list[FiledSheet]:
        removed = [entry for entry in self.entries if entry.number == number]
        self.entries = [entry for entry in self.entries if entry.number != number]
        return removed

    def lines(self, entry: FiledSheet) -> dict[str, ScoreRow]:
        if entry in self._new:
            return self._new[entry].lines
        columns = imported_totals.c
        query = sa.select(columns.name, *(columns[field] for field in ScoreRow._fields))
        query = query.where(columns.import_id == entry.id).order_by(columns.name)
        lines: dict[str, ScoreRow] = {}
        after = ""
        while True:
            with self._database.read() as connection:
                page = query.where(columns.name > after).limit(_ROWS_PER_PAGE)
                rows = connection.execute(page).all()
            if not rows:
                return lines
            lines.update((name, ScoreRow(*values)) for name, *values in rows)
            after = rows[-1].name

    def size(self, entry: FiledSheet) -> tuple[int, int, int]:
        """Its players, their points and its records."""
        totals = sa.select(sa.func.count(), sa.func.sum(imported_totals.c.points))
        totals = totals.where(imported_totals.c.import_id == entry.id)
        records = sa.select(sa.func.count()).where(imported_records.c.import_id == entry.id)
        with self._database.read() as connection:
            players, points = connection.execute(totals).one()
            return players, int(points or 0), connection.scalar(records)

    def save(self, now: float, progress: Callable[[int], object] = lambda players: None) -> None:
        with self._database.kept_open():
            for entry, sheet in self._new.items():
                entry.id = self._stage(entry, sheet, progress)
        removed = {row.id for row in self._as_read} - {entry.id for entry in self.entries}
        with self._database.write() as connection:
            if self._rows(connection) != self._as_read:
                raise CommandError(
                    "another import or undo finished meanwhile, so this one changed nothing; "
                    "run it again"
                )
            for entry in self.entries:
                state = {"number": entry.number, "month": entry.month, "live": entry.live}
                connection.execute(imports.update().where(imports.c.id == entry.id), state)
            connection.execute(
                imports.update().where(imports.c.id.in_(removed)).values(number=None, live=False)
            )
        with suppress(Unavailable):  # the change is made, and the next one sweeps again
            self._sweep(removed, now)

    def _rows(self, connection: Connection) -> list[Row]:
        query = sa.select(*(imports.c[field.name] for field in fields(FiledSheet)))
        query = query.where(imports.c.channel == self._channel, imports.c.number.is_not(None))
        return connection.execute(query.order_by(imports.c.number, imports.c.id)).all()

    def _stage(self, entry: FiledSheet, sheet: Sheet, progress: Callable[[int], object]) -> int:
        heading = asdict(entry) | {"channel": self._channel, "kind": entry.kind.value}
        heading |= {"mode": entry.mode and entry.mode.value, "live": False, "number": None}
        del heading["id"]
        with pacing.step(self._database) as connection:
            import_id: int = connection.execute(imports.insert(), heading).inserted_primary_key[0]
            for claim in sheet.records:
                connection.execute(
                    imported_records.insert().values(
                        import_id=import_id,
                        feat=claim.feat.key,
                        of_month=claim.of_month,
                        player_id=self._enrol(connection, [claim.name])[claim.name],
                        value=claim.value,
                    )
                )
        names = list(sheet.lines)
        for start in range(0, len(names), ROWS_PER_STEP):
            some = names[start : start + ROWS_PER_STEP]
            with pacing.step(self._database) as connection:
                ids = self._enrol(connection, [sheet.spellings[name] for name in some])
                rows = [
                    {"import_id": import_id, "name": name, "player_id": ids[sheet.spellings[name]]}
                    | sheet.lines[name]._asdict()
                    for name in some
                ]
                connection.execute(imported_totals.insert(), rows)
            progress(len(some))
        return import_id

    def _enrol(self, connection: Connection, names: list[str]) -> dict[str, int]:
        """A name stays with the record that has its earlier imports.

        After a merge into an account the name no longer leads there, and a later copy of the file
        would take the scores away again.
        """
        if not self._as_read:
            return enrol_all(connection, names)
        spelt, columns = {widest_fold(name): name for name in names}, imported_totals.c
        earlier = sa.select(columns.name, columns.player_id).where(
            columns.import_id.in_([row.id for row in self._as_read]), columns.name.in_([*spelt])
        )
        rows = connection.execute(earlier.order_by(columns.import_id))
        known = {spelt[name]: player for name, player in rows}
        return known | enrol_all(connection, [name for name in names if name not in known])

    def _sweep(self, removed: Collection[int], now: float) -> None:
        """Delete what has no number and cannot belong to an import still under way."""
        stale = sa.or_(imports.c.id.in_(removed), imports.c.imported_at < now - _ABANDONED_AFTER)
        query = sa.select(imports.c.id).where(imports.c.number.is_(None), stale)
        with self._database.read() as connection:
            dead = connection.scalars(query).all()
        for import_id in dead:
            while self._delete_some(import_id):
                pass

    def _delete_some(self, import_id: int) -> bool:
        """Whether there is more to delete."""
        theirs, name = imported_totals.c.import_id == import_id, imported_totals.c.name
        with pacing.step(self._database) as connection:
            query = sa.select(name).where(theirs).order_by(name).limit(_ROWS_PER_PAGE)
            if some := connection.scalars(query).all():
                connection.execute(imported_totals.delete().where(theirs, name <= some[-1]))
                return True
            connection.execute(
                imported_records.delete().where(imported_records.c.import_id == import_id)
            )
            connection.execute(imports.delete().where(imports.c.id == import_id))
            return False


def _entry(row: Row) -> FiledSheet:
    mode = Ruling(row.mode) if row.mode else None
    return FiledSheet(**{**row._asdict(), "kind": SheetKind(row.kind), "mode": mode})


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
