"""A batch's way into a channel's scores."""

from collections.abc import Callable, Iterator

from sopel_casino.scoreboard.importing import reporting
from sopel_casino.scoreboard.importing.batch import Batch
from sopel_casino.scoreboard.importing.errors import BadFile
from sopel_casino.scoreboard.importing.planning import Finding, Planner
from sopel_casino.scoreboard.importing.reporting import Outcome
from sopel_casino.scoreboard.importing.score_file import ScoreFile
from sopel_casino.store.database import Database
from sopel_casino.store.scores.imports import Imports, Mode
from sopel_casino.store.scores.sheets import Kind, Sheet


class Importer:
    """What importing a batch would do. Nothing is written until `run`."""

    def __init__(
        self, database: Database, channel: str, batch: Batch, mode: Mode | None = None
    ) -> None:
        self._batch = batch
        self._mode = mode
        self._imports = Imports(database, channel)
        self._planner = Planner(self._imports, batch.terms.calendar)
        self.is_first = not self._imports.entries
        self._outcomes = [
            self._admit(file, sheet)
            for file in batch.files
            for sheet in file.reading.sheets
            # Without its month, nothing would tell a podium from that month's own file.
            if (sheet.lines or sheet.claims) and (sheet.kind is not Kind.PODIUM or sheet.month)
        ]

    @property
    def number(self) -> int:
        return self._imports.next_number

    @property
    def changes_anything(self) -> bool:
        return any(outcome.plan.counts or outcome.plan.replacing for outcome in self._outcomes)

    @property
    def players(self) -> int:
        return sum(len(outcome.sheet.lines) for outcome in self._outcomes)

    def account(self) -> Iterator[str]:
        if self._batch.is_folder:
            yield from reporting.of_folder(self._batch.files, self._outcomes)
        else:
            yield from reporting.of_file(self._batch.files[0], self._outcomes)
        yield from self._batch.notes

    def run(self, progress: Callable[[int], object] = lambda players: None) -> None:
        if self.changes_anything:
            self._imports.save(self._batch.terms.now, progress)

    def _admit(self, file: ScoreFile, sheet: Sheet) -> Outcome:
        now = self._batch.terms.now
        entry = self._imports.add(
            sheet, file.name, now, month_is_given=file.month_is_given, mode=self._mode
        )
        plan = self._planner.admit(entry)
        for rival in (plan.earlier, *plan.replacing):
            if (
                plan.finding in (Finding.OVERLAPS, Finding.REPLACES)
                and rival
                and (rival.number, rival.kind) == (entry.number, entry.kind)
            ):
                raise BadFile(
                    f"{rival.source} and {entry.source} are for the same time, and differ. "
                    "Move one away, or count both with --add"
                )
        return Outcome(file, sheet, plan)
