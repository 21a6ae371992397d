"""A report as HTML."""

import heapq
from functools import cache

import jinja2

from sopel_casino.games.scores import Column, Scores
from sopel_casino.phrases import ENGLISH, Text, Voice, _
from sopel_casino.scoreboard import dates
from sopel_casino.scoreboard.report import Record, Report, Row, Table
from sopel_casino.scoreboard.web import chart, words
from sopel_casino.store.scores.calendar import ALL_TIME
from sopel_casino.store.scores.totals import reader

ROWS = 100
_LEADERS_PER_COLUMN = 10


def render(report: Report, voice: Voice = ENGLISH) -> str:
    now = report.calendar.local(report.now)
    return _template().render(
        report=report,
        say=voice.say,
        language=voice.catalogue.info().get("language", "en").replace("_", "-"),
        updated=_(
            "Updated {day}, {time}", day=dates.day_with_year(now), time=now.strftime("%H:%M %Z")
        ),
        cells=lambda row, columns: [voice.say(c.number(row.totals.of(c.key))) for c in columns],
    )


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("sopel_casino.scoreboard", "web"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template(
        "page.html",
        globals={
            "words": words.WORDS,
            "phrases": words.PHRASES,
            "tabs": words.TABS,
            "span_name": dates.span_name,
            "draw": chart.draw,
            "columns_of": _columns,
            "shown_rows": _shown_rows,
            "record_date": _record_date,
        },
    )


def _columns(scores: Scores, table: Table) -> list[Column]:
    return [c for c in scores.columns if table.span == ALL_TIME or not c.all_time_only]


def _shown_rows(table: Table, columns: list[Column]) -> list[Row]:
    """The top of the board and of each column, so that sorting shows the true leaders."""
    shown = set(range(ROWS))
    totals = [row.totals for row in table.rows]
    for column in columns:
        values = list(map(reader(column.key), totals))
        shown.update(heapq.nlargest(_LEADERS_PER_COLUMN, range(len(values)), values.__getitem__))
    return [row for index, row in enumerate(table.rows) if index in shown]


def _record_date(report: Report, record: Record) -> Text:
    if not record.mark.at:
        return _("imported")
    if record.feat.month_of:
        return dates.month_name(report.calendar.month(record.mark.at))
    return dates.day_with_year(report.calendar.day(record.mark.at))
