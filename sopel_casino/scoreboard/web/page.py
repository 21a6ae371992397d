"""A report as HTML."""

import heapq
from functools import cache
from operator import attrgetter

import jinja2

from sopel_casino.scoreboard import wording
from sopel_casino.scoreboard.report import Record, Report, Row, Table
from sopel_casino.scoreboard.web import chart
from sopel_casino.store.scores.calendar import ALL_TIME
from sopel_casino.store.scores.feats import MONTHLY

ROWS = 100
_LEADERS_PER_COLUMN = 10

_TABLE_TITLES = {
    "current": "This period",
    "last": "Last period",
    "month": "This month",
    "lastmonth": "Last month",
    "alltime": "All time",
}
# Fields of `Totals` and their headings. The first is the one that the rank goes by.
_COLUMNS = {
    "uno": {
        "points": "Points",
        "wins": "Wins",
        "plays": "Games",
        "challenge": "Challenge",
        "best_game": "Best game",
        "streak": "Streak",
    },
    "blackjack": {
        "wins": "Wins",
        "plays": "Rounds",
        "losses": "Losses",
        "naturals": "Naturals",
        "busts": "Busts",
        "streak": "Streak",
    },
    "poker": {"wins": "Wins", "plays": "Hands", "losses": "Losses", "streak": "Streak"},
}


def render(report: Report) -> str:
    updated = report.calendar.local(report.now)
    return _template().render(
        report=report, updated=f"{wording.day_name(updated)} {updated:%Y, %H:%M %Z}"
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
    environment.filters["grouped"] = "{:,}".format
    return environment.get_template(
        "page.html",
        globals={
            "wording": wording,
            "table_titles": _TABLE_TITLES,
            "draw": chart.draw,
            "columns_of": _columns,
            "shown_rows": _shown_rows,
            "record_date": _record_date,
        },
    )


def _columns(game: str, table: Table) -> dict[str, str]:
    has_periods = game == "uno" and table.span == ALL_TIME
    return _COLUMNS[game] | ({"best_period": "Best period"} if has_periods else {})


def _shown_rows(table: Table, columns: dict[str, str]) -> list[Row]:
    """The top of the board and of each column, so that sorting shows the true leaders."""
    shown = set(range(ROWS))
    for field in columns:
        values = list(map(attrgetter(f"totals.{field}"), table.rows))
        shown.update(heapq.nlargest(_LEADERS_PER_COLUMN, range(len(values)), values.__getitem__))
    return [row for index, row in enumerate(table.rows) if index in shown]


def _record_date(report: Report, record: Record) -> str:
    if not record.mark.at:
        return "imported"
    if record.feat in MONTHLY:
        return wording.month_name(report.calendar.month(record.mark.at))
    day = report.calendar.day(record.mark.at)
    return f"{wording.day_name(day)} {day.year}"
