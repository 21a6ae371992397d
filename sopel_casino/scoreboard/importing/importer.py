"""One file's way into a channel's scores."""

from collections.abc import Callable, Iterator
from pathlib import Path

from sopel_casino.scoreboard.importing import reporting
from sopel_casino.scoreboard.importing.decoding import load
from sopel_casino.scoreboard.importing.errors import BadFile
from sopel_casino.scoreboard.importing.planning import Planner
from sopel_casino.scoreboard.importing.reading import archive_month, read
from sopel_casino.store.database import Database
from sopel_casino.store.scores.calendar import Calendar
from sopel_casino.store.scores.imports import Imports, Mode
from sopel_casino.store.scores.sheets import Kind
from sopel_casino.text import clean


class ScoreFile:
    """A file that has been read to its end without a fault, or else `BadFile`."""

    def __init__(
        self,
        path: Path,
        calendar: Calendar,
        now: float,
        kind: Kind | None = None,
        month: int | None = None,
    ) -> None:
        self.name = clean(path.name)
        self.calendar = calendar
        self.now = now
        self.month_is_given = month is not None
        self.reading = read(load(path), path.name, kind)
        for sheet in self.reading.sheets:
            if month is None and sheet.kind is Kind.MARKY:
                saved = calendar.day(min(max(0, path.stat().st_mtime), now))
                sheet.month = archive_month(path.name, saved, calendar.day(now))
            elif month is not None and sheet.kind is Kind.UNOBOT:
                raise BadFile("UnoBot's scores are for all time, so --month does not apply")
            elif month is not None:
                sheet.month = month - 1 if sheet.kind is Kind.PODIUM else month


class Importer:
    """What importing a file would do. Nothing is written until `run`."""

    def __init__(
        self, database: Database, channel: str, file: ScoreFile, mode: Mode | None = None
    ) -> None:
        self._file = file
        self._imports = Imports(database, channel)
        planner = Planner(self._imports, file.calendar)
        sheets = [sheet for sheet in file.reading.sheets if sheet.lines or sheet.claims]
        # Without its month, nothing would tell a podium from that month's own file.
        placed = [s for s in sheets if s.kind is not Kind.PODIUM or s.month is not None]
        self._podium_left_out = len(placed) < len(sheets)
        self._plans = []
        for sheet in placed:
            entry = self._imports.add(
                sheet, file.name, file.now, month_is_given=file.month_is_given, mode=mode
            )
            self._plans.append((sheet, planner.admit(entry)))

    @property
    def number(self) -> int:
        return self._imports.next_number

    @property
    def changes_anything(self) -> bool:
        return any(plan.counts or plan.replacing for _, plan in self._plans)

    @property
    def players(self) -> int:
        return sum(len(sheet.lines) for sheet, _ in self._plans)

    def account(self) -> Iterator[str]:
        yield from reporting.contents(self._file.name, self._file.reading)
        for sheet, plan in self._plans:
            yield from reporting.outcome(sheet, plan, month_is_given=self._file.month_is_given)
        if self._podium_left_out:
            yield "The best three of the month before are left out: they need --month."

    def run(self, progress: Callable[[int], object] = lambda players: None) -> None:
        if self.changes_anything:
            self._imports.save(self._file.now, progress)
