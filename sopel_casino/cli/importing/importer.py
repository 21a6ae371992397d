"""Importing a batch, undoing an import and listing them, each with its account for the owner.

`Importer` and `Undo` work out all that would change, so a dry run reports the same as a real one.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from sopel_casino.cli.importing.batch import Batch, ScoreFile
from sopel_casino.cli.importing.planning import Admission, Finding, Planner
from sopel_casino.cli.importing.sheets import BadFile, ScoreRow, Sheet, SheetKind
from sopel_casino.cli.importing.storing import FiledSheet, Imports, Ruling, SheetSize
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
        self.is_first = not self._imports.entries
        self._outcomes = [
            self._admit(file, sheet)
            for file in batch.files
            for sheet in file.reading.sheets
            # Without its month, nothing would tell a podium from that month's own file.
            if (sheet.lines or sheet.claims) and (sheet.kind is not SheetKind.PODIUM or sheet.month)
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
            yield from _account_of_folder(self._batch.files, self._outcomes)
        else:
            yield from _account_of_file(self._batch.files[0], self._outcomes)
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


class NoSuchImport(Exception):
    pass


def listing(database: Database, channel: str, calendar: Calendar) -> Iterator[str]:
    imports = Imports(database, channel)
    if not imports.entries:
        yield f"{channel} has no imports."
    for number, (first, *others) in groupby(imports.entries, attrgetter("number")):
        heading = f"{number}. {calendar.day(first.imported_at)}"
        for entry in (first, *others):
            state = "" if entry.live else " (superseded)"
            yield f"{heading}  {_summary(entry, imports.size(entry))}{state}"
            heading = " " * len(heading)


class Undo:
    """What the channel would have without one import. Nothing is written until `run`."""

    def __init__(self, database: Database, channel: str, number: int, calendar: Calendar) -> None:
        self._imports = imports = Imports(database, channel)
        planner = Planner(imports, calendar)
        before = planner.standing()
        removed = planner.take_out(number)
        if not removed:
            raise NoSuchImport(f"{channel} has no import {number}; --list shows those it has")

        self._account = [f"Import {number}:"]
        self._account += [f"  {_summary(entry, imports.size(entry))}" for entry in removed]
        for entry in imports.entries:
            was_live, month = before[entry]
            if entry.live != was_live or (entry.live and entry.month != month):
                change = "now counts" if entry.live else "no longer counts"
                sheet = _summary(entry, imports.size(entry))
                self._account.append(f"From import {entry.number}, this {change}: {sheet}")

    def account(self) -> list[str]:
        return self._account

    def run(self, now: float) -> None:
        self._imports.save(now)


def _account_of_file(file: ScoreFile, outcomes: Sequence[_Judged]) -> Iterator[str]:
    yield _heading(file)
    first = file.reading.sheets[0]
    if first.kind is not SheetKind.RECORDS:
        yield from _totals(first)
    yield from _records(first)
    for _, sheet, plan in outcomes:
        if sheet.kind is SheetKind.PODIUM:
            yield "The best three of the month before:"
            yield from _totals(sheet)
        yield from _finding(plan)
        if plan.counts:
            yield f"{_scope(plan)}{_doubt(file, plan)}"
    yield from _podium_left_out([file])


def _account_of_folder(files: Sequence[ScoreFile], outcomes: Sequence[_Judged]) -> Iterator[str]:
    for file in files:
        yield _heading(file)
        yield from _records(file.reading.sheets[0])
        for _, sheet, plan in (outcome for outcome in outcomes if outcome.file is file):
            title = "The best three of the month before: " * (sheet.kind is SheetKind.PODIUM)
            if sheet.lines:
                yield f"  {title}{next(_totals(sheet)).strip()}"
            yield from (f"  {line}" for line in (*_finding(plan), *[_scope(plan)] * plan.counts))

    whole = Sheet(SheetKind.MARKY)
    for _, sheet, plan in outcomes:
        for name, line in sheet.lines.items() if plan.counts else ():
            whole.lines[name] = line.plus(whole.lines.get(name, ScoreRow()))
            whole.spellings.setdefault(name, sheet.spellings[name])
    if whole.lines:
        yield (
            "In all:"
            if all(plan.counts for *_, plan in outcomes)
            else "In all, without the repeats:"
        )
        yield from _totals(whole)
    if any(plan.counts and _doubt(file, plan) for file, _, plan in outcomes):
        yield (
            "Name the old bot's last month with --month: its scores then count for that month "
            "too, and the archives are dated before it."
        )
    yield from _podium_left_out(files)


def _heading(file: ScoreFile) -> str:
    bot = file.kind.bot
    if file.kind is SheetKind.RECORDS:
        return f"{file.name}: {bot}, {counted(len(file.reading.sheets[0].claims), 'record')}"
    return f"{file.name}: {bot}, {counted(file.reading.rows, 'row')}"


def _records(sheet: Sheet) -> Iterator[str]:
    for claim in sheet.records:
        value = ENGLISH.say(claim.feat.amount(claim.value))
        scope = " of its month" if claim.of_month else ""
        yield f"  {ENGLISH.say(claim.feat.title)}{scope}: {claim.name}, {value}"


def _finding(plan: Admission) -> Iterator[str]:
    if plan.earlier:
        yield _FINDINGS[plan.finding].format(source=plan.earlier.source)


def _scope(plan: Admission) -> str:
    if plan.month is None:
        return "Counts for all time."
    return f"Counts for all time and for {_month(plan.month)}."


def _doubt(file: ScoreFile, plan: Admission) -> str:
    if file.month_is_given or file.kind.is_all_time:
        return ""
    if plan.month is None:
        return " To count it for its month too, run this again with --month."
    return " If that is the wrong month, run this again with --month."


def _podium_left_out(files: Sequence[ScoreFile]) -> Iterator[str]:
    sheets = (sheet for file in files for sheet in file.reading.sheets)
    if any(sheet.kind is SheetKind.PODIUM and sheet.lines and not sheet.month for sheet in sheets):
        yield "The best three of the month before are left out: they need --month."


def _summary(entry: FiledSheet, size: SheetSize) -> str:
    """A stored sheet, in one line."""
    if entry.kind is SheetKind.RECORDS:
        held = counted(size.records, "record")
    else:
        held = f"{counted(size.players, 'player')}, {counted(size.points, 'point')}"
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
