"""Storing sheets all or nothing, without keeping a running bot from its database.

The rows go in a few at a time and count for nothing. One short transaction then makes them live,
and retires the imports that they replace.
"""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.engine import Connection

from sopel_casino.store.database import Database, Unavailable
from sopel_casino.store.names import widest_fold
from sopel_casino.store.players import Players
from sopel_casino.store.scores import pacing
from sopel_casino.store.scores.enrolling import enrol_all
from sopel_casino.store.scores.schema import imported_records, imported_totals, imports
from sopel_casino.store.scores.sheets import Kind, Line, Sheet

ROWS_PER_STEP = 100
_ROWS_PER_PAGE = 5000
_ABANDONED_AFTER = 86400


class Overtaken(Exception):
    """Another import into the channel finished first, so this one may repeat it."""


class Import(NamedTuple):
    id: int
    kind: Kind
    month: int | None
    digest: str
    source: str
    imported_at: int


class Imports:
    """One channel's imports."""

    def __init__(self, database: Database, channel: str) -> None:
        self._database = database
        self._channel = widest_fold(channel)

    def live(self) -> list[Import]:
        with self._database.read() as connection:
            return self._live(connection)

    def lines(self, import_id: int) -> dict[str, Line]:
        columns = imported_totals.c
        query = sa.select(columns.name, *(columns[field] for field in Line._fields))
        query = query.where(columns.import_id == import_id).order_by(columns.name)
        lines: dict[str, Line] = {}
        after = ""
        while True:
            with self._database.read() as connection:
                page = query.where(columns.name > after).limit(_ROWS_PER_PAGE)
                rows = connection.execute(page).all()
            if not rows:
                return lines
            lines.update((name, Line(*values)) for name, *values in rows)
            after = rows[-1].name

    def store(
        self,
        sheets: Sequence[Sheet],
        *,
        source: str,
        now: float,
        planned_against: Sequence[Import],
        replacing: Collection[int],
        progress: Callable[[int], object],
    ) -> None:
        staged = [self._stage(sheet, source, now, progress) for sheet in sheets]
        with self._database.write() as connection:
            if self._live(connection) != list(planned_against):
                raise Overtaken
            connection.execute(imports.update().where(imports.c.id.in_(staged)).values(live=True))
            connection.execute(
                imports.update().where(imports.c.id.in_(replacing)).values(live=False)
            )
        with suppress(Unavailable):  # the import is done, and the next one sweeps again
            self._sweep(replacing, now)

    def _live(self, connection: Connection) -> list[Import]:
        query = sa.select(*(imports.c[field] for field in Import._fields))
        query = query.where(imports.c.channel == self._channel, imports.c.live)
        rows = connection.execute(query.order_by(imports.c.id))
        return [Import(import_id, Kind(kind), *rest) for import_id, kind, *rest in rows]

    def _stage(
        self, sheet: Sheet, source: str, now: float, progress: Callable[[int], object]
    ) -> int:
        heading = {
            "channel": self._channel,
            "kind": sheet.kind.value,
            "month": sheet.month,
            "digest": sheet.digest(),
            "source": source[:255],
            "imported_at": int(now),
            "live": False,
        }
        with pacing.step(self._database) as connection:
            import_id: int = connection.execute(imports.insert(), heading).inserted_primary_key[0]
            for claim in sheet.claims:
                connection.execute(
                    imported_records.insert().values(
                        import_id=import_id,
                        feat=claim.feat.key,
                        of_month=claim.of_month,
                        player_id=Players(connection).enrol_named(claim.name).id,
                        value=claim.value,
                    )
                )
        names = list(sheet.lines)
        for start in range(0, len(names), ROWS_PER_STEP):
            some = names[start : start + ROWS_PER_STEP]
            with pacing.step(self._database) as connection:
                ids = enrol_all(connection, [sheet.spellings[name] for name in some])
                rows = [
                    {"import_id": import_id, "name": name, "player_id": ids[sheet.spellings[name]]}
                    | sheet.lines[name]._asdict()
                    for name in some
                ]
                connection.execute(imported_totals.insert(), rows)
            progress(len(some))
        return import_id

    def _sweep(self, replaced: Collection[int], now: float) -> None:
        """Delete what counts for nothing and cannot belong to an import still under way."""
        stale = sa.or_(imports.c.id.in_(replaced), imports.c.imported_at < now - _ABANDONED_AFTER)
        with self._database.read() as connection:
            dead = connection.scalars(sa.select(imports.c.id).where(~imports.c.live, stale)).all()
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
