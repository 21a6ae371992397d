"""The importer's account of what it read and did."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sopel_casino.core.phrases import ENGLISH
from sopel_casino.core.text import counted
from sopel_casino.scoreboard.importing.planning import Finding, Plan
from sopel_casino.scoreboard.importing.score_file import ScoreFile
from sopel_casino.scoreboard.wording import month_name
from sopel_casino.store.scores.calendar import Scale, Span
from sopel_casino.store.scores.imports import Entry, Size
from sopel_casino.store.scores.sheets import Kind, Line, Sheet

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


class Outcome(NamedTuple):
    file: ScoreFile
    sheet: Sheet
    plan: Plan


def of_file(file: ScoreFile, outcomes: Sequence[Outcome]) -> Iterator[str]:
    yield _heading(file)
    first = file.reading.sheets[0]
    yield from _records(first) if first.kind is Kind.RECORDS else _totals(first)
    for _, sheet, plan in outcomes:
        if sheet.kind is Kind.PODIUM:
            yield "The best three of the month before:"
            yield from _totals(sheet)
        yield from _finding(plan)
        if plan.counts:
            yield f"{_scope(plan)}{_doubt(file, plan)}"
    yield from _podium_left_out([file])


def of_folder(files: Sequence[ScoreFile], outcomes: Sequence[Outcome]) -> Iterator[str]:
    for file in files:
        yield _heading(file)
        yield from _records(file.reading.sheets[0])
        for _, sheet, plan in (outcome for outcome in outcomes if outcome.file is file):
            title = "The best three of the month before: " * (sheet.kind is Kind.PODIUM)
            if sheet.lines:
                yield f"  {title}{next(_totals(sheet)).strip()}"
            yield from (f"  {line}" for line in (*_finding(plan), *[_scope(plan)] * plan.counts))

    whole = Sheet(Kind.MARKY)
    for _, sheet, plan in outcomes:
        for name, line in sheet.lines.items() if plan.counts else ():
            whole.lines[name] = line.plus(whole.lines.get(name, Line()))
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
    bot = "UnoBot" if file.kind is Kind.UNOBOT else "Marky's Color UNO"
    if file.kind is Kind.RECORDS:
        return f"{file.name}: {bot}, {counted(len(file.reading.sheets[0].claims), 'record')}"
    return f"{file.name}: {bot}, {counted(file.reading.rows, 'row')}"


def _records(sheet: Sheet) -> Iterator[str]:
    for claim in sheet.claims:
        value = ENGLISH.say(claim.feat.amount(claim.value))
        scope = " of its month" if claim.of_month else ""
        yield f"  {ENGLISH.say(claim.feat.title)}{scope}: {claim.name}, {value}"


def _finding(plan: Plan) -> Iterator[str]:
    if plan.earlier:
        yield _FINDINGS[plan.finding].format(source=plan.earlier.source)


def _scope(plan: Plan) -> str:
    if plan.month is None:
        return "Counts for all time."
    return f"Counts for all time and for {_month(plan.month)}."


def _doubt(file: ScoreFile, plan: Plan) -> str:
    if file.month_is_given or file.kind is Kind.UNOBOT:
        return ""
    if plan.month is None:
        return " To count it for its month too, run this again with --month."
    return " If that is the wrong month, run this again with --month."


def _podium_left_out(files: Sequence[ScoreFile]) -> Iterator[str]:
    sheets = (sheet for file in files for sheet in file.reading.sheets)
    if any(sheet.kind is Kind.PODIUM and sheet.lines and not sheet.month for sheet in sheets):
        yield "The best three of the month before are left out: they need --month."


def summary(entry: Entry, size: Size) -> str:
    """A stored sheet, in one line."""
    if entry.kind is Kind.RECORDS:
        held = counted(size.records, "record")
    else:
        held = f"{counted(size.players, 'player')}, {counted(size.points, 'point')}"
    if entry.kind is Kind.PODIUM:
        held = f"the best three, {held}"
    return f"{entry.source}: {held}, {'all time' if entry.month is None else _month(entry.month)}"


def _month(number: int) -> str:
    return ENGLISH.say(month_name(Span(Scale.MONTH, number)))


def _totals(sheet: Sheet) -> Iterator[str]:
    lines = sheet.lines.values()
    games = [counted(sum(line.plays for line in lines), "game")] * (sheet.kind is Kind.UNOBOT)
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
