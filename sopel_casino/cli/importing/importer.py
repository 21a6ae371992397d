"""Importing a batch, undoing an import and listing them, each with its account for the owner.

`Importer` and `Undo` work out all that would change, so a dry run reports the same as a real one.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, islice
from operator import attrgetter
from typing import NamedTuple

from sopel_casino.cli.importing.batch import Batch
from sopel_casino.cli.importing.planning import Admission, Finding, Planner
from sopel_casino.cli.importing.sheets import BadFile, ScoreFile, Sheet, SheetKind
from sopel_casino.cli.importing.storing import FiledSheet, Imports, Ruling
from sopel_casino.cli.subcommand import CommandError
from sopel_casino.core.phrases import ENGLISH
from sopel_casino.core.text import counted
from sopel_casino.scoreboard.wording import month_name
from sopel_casino.store.database import Database
from sopel_casino.store.scores.calendar import Calendar, Scale, Span

_LISTED = 5
_FINDINGS = {
    Finding.OVERLAPS: (
        "Some of these players are also in {source}, imported earlier, and the two add up. "
        "If this is a corrected copy of that file, run this again with --replace."
    ),
    Finding.REPEAT: "Already imported, from {source}.",
    Finding.MOVED: "These were imported before, from {source}, and move to this month.",
    Finding.GROWN: "A later copy of {source}, which it replaces (--add would count both).",
    Finding.OLDER: "An earlier copy of {source}, which is already imported (--add counts both).",
    Finding.REPLACES: "Replaces {source}.",
}


class _Judged(NamedTuple):
    file: ScoreFile
    sheet: Sheet
    plan: Admission


class Importer:
    """What importing a batch would do. Nothing is written until `run`."""

    def __init__(
        self, database: Database, channel: str, batch: Batch, mode: Ruling | None = None
    ) -> None:
        self._batch = batch
        self._mode = mode
        self._imports = Imports(database, channel)
        self._planner = Planner(self._imports, batch.terms.calendar)
        self.number = self._imports.next_number
        self._outcomes = [
            self._admit(file, sheet)
            for file in batch.files
            for sheet in file.sheets
            # Without its month, nothing would tell a podium from that month's own file.
            if (sheet.lines or sheet.claims) and (sheet.kind is not SheetKind.PODIUM or sheet.month)
        ]

    @property
    def changes_anything(self) -> bool:
        return any(outcome.plan.counts or outcome.plan.replacing for outcome in self._outcomes)

    @property
    def players(self) -> int:
        return sum(len(outcome.sheet.lines) for outcome in self._outcomes)

    def account(self) -> Iterator[str]:
        files, is_folder = self._batch.files, self._batch.is_folder
        for file in files:
            outcomes = [outcome for outcome in self._outcomes if outcome.file is file]
            yield from _account_of_file(file, outcomes, briefly=is_folder)
        if is_folder:
            yield from _in_all(self._outcomes)
        podiums = (s for file in files for s in file.sheets if s.kind is SheetKind.PODIUM)
        if any(podium.lines and not podium.month for podium in podiums):
            yield "The best three of the month before are left out: they need --month."
        yield from self._batch.notes

    def run(self, progress: Callable[[int], object] = lambda players: None) -> None:
        if self.changes_anything:
            self._imports.save(self._batch.terms.now, progress)

    def _admit(self, file: ScoreFile, sheet: Sheet) -> _Judged:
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
        return _Judged(file, sheet, plan)


def listing(database: Database, channel: str, calendar: Calendar) -> Iterator[str]:
    imports = Imports(database, channel)
    if not imports.entries:
        yield f"{channel} has no imports."
    for number, (first, *others) in groupby(imports.entries, attrgetter("number")):
        heading = f"{number}. {calendar.day(first.imported_at)}"
        for entry in (first, *others):
            state = "" if entry.live else " (superseded)"
            yield f"{heading}  {_summary(imports, entry)}{state}"
            heading = " " * len(heading)


class Undo:
    """What the channel would have without one import. Nothing is written until `run`."""

    def __init__(self, database: Database, channel: str, number: int, calendar: Calendar) -> None:
        self._imports = imports = Imports(database, channel)
        planner = Planner(imports, calendar)
        before = planner.standing()
        removed = planner.take_out(number)
        if not removed:
            raise CommandError(f"{channel} has no import {number}; --list shows those it has")

        self.account = [f"Import {number}:"]
        self.account += [f"  {_summary(imports, entry)}" for entry in removed]
        for entry in imports.entries:
            was_live, month = before[entry]
            if entry.live != was_live or (entry.live and entry.month != month):
                change = "now counts" if entry.live else "no longer counts"
                sheet = _summary(imports, entry)
                self.account.append(f"From import {entry.number}, this {change}: {sheet}")

    def run(self, now: float) -> None:
        self._imports.save(now)


def _account_of_file(
    file: ScoreFile, outcomes: Sequence[_Judged], *, briefly: bool
) -> Iterator[str]:
    first = file.sheets[0]
    if first.kind is SheetKind.RECORDS:
        yield f"{file.name}: {file.kind.bot}, {counted(len(first.claims), 'record')}"
    else:
        yield f"{file.name}: {file.kind.bot}, {counted(file.rows, 'row')}"
        yield from islice(_totals(first), 1 if briefly else None)
    for claim in first.records:
        value = ENGLISH.say(claim.feat.amount(claim.value))
        scope = " of its month" if claim.of_month else ""
        yield f"  {ENGLISH.say(claim.feat.title)}{scope}: {claim.name}, {value}"

    indent = "  " if briefly else ""
    for _, sheet, plan in outcomes:
        if sheet.kind is SheetKind.PODIUM:
            yield f"{indent}The best three of the month before:"
            yield from (indent + line for line in islice(_totals(sheet), 1 if briefly else None))
        if plan.earlier:
            yield indent + _FINDINGS[plan.finding].format(source=plan.earlier.source)
        if plan.counts:
            month = "" if plan.month is None else f" and for {_month(plan.month)}"
            yield f"{indent}Counts for all time{month}.{'' if briefly else _doubt(file, plan)}"


def _in_all(outcomes: Sequence[_Judged]) -> Iterator[str]:
    counting = [outcome for outcome in outcomes if outcome.plan.counts]
    rows = ((s.spellings[name], line) for _, s, _ in counting for name, line in s.lines.items())
    if (whole := Sheet.of(SheetKind.MARKY, rows)).lines:
        yield "In all:" if len(counting) == len(outcomes) else "In all, without the repeats:"
        yield from _totals(whole)
    if any(_doubt(file, plan) for file, _, plan in counting):
        yield (
            "Name the old bot's last month with --month: its scores then count for that month "
            "too, and the archives are dated before it."
        )


def _doubt(file: ScoreFile, plan: Admission) -> str:
    if file.month_is_given or file.kind.is_all_time:
        return ""
    if plan.month is None:
        return " To count it for its month too, run this again with --month."
    return " If that is the wrong month, run this again with --month."


def _summary(imports: Imports, entry: FiledSheet) -> str:
    """A stored sheet, in one line."""
    players, points, records = imports.size(entry)
    if entry.kind is SheetKind.RECORDS:
        held = counted(records, "record")
    else:
        held = f"{counted(players, 'player')}, {counted(points, 'point')}"
    if entry.kind is SheetKind.PODIUM:
        held = f"the best three, {held}"
    return f"{entry.source}: {held}, {'all time' if entry.month is None else _month(entry.month)}"


def _month(number: int) -> str:
    return ENGLISH.say(month_name(Span(Scale.MONTH, number)))


def _totals(sheet: Sheet) -> Iterator[str]:
    lines = sheet.lines.values()
    games = [counted(sum(line.plays for line in lines), "game")] * sheet.kind.is_all_time
    wins, points = sum(line.wins for line in lines), sum(line.points for line in lines)
    amounts = [
        counted(len(lines), "player"),
        *games,
        counted(wins, "win"),
        counted(points, "point"),
    ]
    yield f"  {', '.join(amounts)}"
    for name in sorted(sheet.lines, key=lambda name: (-sheet.lines[name].points, name))[:_LISTED]:
        line = sheet.lines[name]
        score = f"{counted(line.points, 'point')}, {counted(line.wins, 'win')}"
        yield f"  {sheet.spellings[name]}: {score}"
    if len(lines) > _LISTED:
        yield f"  and {len(lines) - _LISTED:,} more"
