"""The importer's account of what it read and did."""

from collections.abc import Iterator

from sopel_casino.phrases import ENGLISH
from sopel_casino.scoreboard.dates import month_name
from sopel_casino.scoreboard.importing.planning import Finding, Plan
from sopel_casino.scoreboard.importing.reading import Reading
from sopel_casino.store.scores.calendar import Scale, Span
from sopel_casino.store.scores.imports import Entry, Size
from sopel_casino.store.scores.sheets import Kind, Sheet
from sopel_casino.text import counted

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


def contents(file: str, reading: Reading) -> Iterator[str]:
    sheet = reading.sheets[0]
    if sheet.kind is Kind.RECORDS:
        yield f"{file}: Marky's Color UNO, {counted(len(sheet.claims), 'record')}"
        for claim in sheet.claims:
            value = ENGLISH.say(claim.feat.amount(claim.value))
            scope = " of its month" if claim.of_month else ""
            yield f"  {ENGLISH.say(claim.feat.title)}{scope}: {claim.name}, {value}"
        return
    bot = "Marky's Color UNO" if sheet.kind is Kind.MARKY else "UnoBot"
    yield f"{file}: {bot}, {counted(reading.rows, 'row')}"
    yield from _totals(sheet)


def outcome(sheet: Sheet, plan: Plan, *, month_is_given: bool) -> Iterator[str]:
    if sheet.kind is Kind.PODIUM:
        yield "The best three of the month before:"
        yield from _totals(sheet)
    if plan.earlier:
        yield _FINDINGS[plan.finding].format(source=plan.earlier.source)
    if not plan.counts:
        return
    if plan.month is not None:
        doubt = (
            "" if month_is_given else " If that is the wrong month, run this again with --month."
        )
        yield f"Counts for all time and for {_month(plan.month)}.{doubt}"
    elif sheet.kind is Kind.UNOBOT:
        yield "Counts for all time."
    else:
        yield "Counts for all time. To count it for its month too, run this again with --month."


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
