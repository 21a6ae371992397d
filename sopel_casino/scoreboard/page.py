"""A report as one self-contained web page.

`render` fills the files in `template/`. The page's own words are here, for Babel to find. A `Grid`
is a board as the page lists it, and a `Chart` is the leaders' trails as lines in a box of 100 by
100.
"""

import heapq
import math
from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import jinja2

from sopel_casino.core.phrases import (
    ENGLISH,
    Text,
    TimeOfDay,
    Voice,
    _,
    joined,
    ngettext,
    sentences,
)
from sopel_casino.games.catalog import GAMES
from sopel_casino.games.scores import Badge, Scores
from sopel_casino.scoreboard import wording
from sopel_casino.scoreboard.champions import Laurels, hall_of_fame
from sopel_casino.scoreboard.report import GameReport, Purse, Record, Report, Standings, Trail
from sopel_casino.scoreboard.wording import day_name, short_month_name
from sopel_casino.store.scores.calendar import ALL_TIME
from sopel_casino.store.scores.tournaments import Held

WORDS: dict[str, Text] = {
    "leaderboards": _("Leaderboards"),
    # TRANSLATORS: Names the web page's tabs UNO, Blackjack and so on.
    "game": _("Game"),
    # TRANSLATORS: Names the web page's tabs from "This period" to "All time".
    "time": _("Time span"),
    # TRANSLATORS: A place on a leaderboard.
    "rank": _("Rank"),
    "player": _("Player"),
    "sort_by": _("Sort by"),
    "no_games": _("No games."),
    # TRANSLATORS: The title of a chart of the leaders' scores.
    "race": _("The race"),
    "records": _("Records"),
    "tournaments": _("Tournaments"),
    "hall": _("Hall of fame"),
    "results": _("Results"),
    "badges": _("Badges"),
    "unclaimed": _("Nobody yet"),
    "chips": _("Chips"),
    "richest": _("The richest"),
    "no_wallets": _("Nobody who has played here has used chips yet."),
    "one_wallet": _("Play money. Each player has one wallet for all of the bot's channels."),
    "blanks": _("What imported scores did not tell is left blank."),
    "challenge": _("Challenge is points less the value of the cards one was caught holding."),
    "streak": _("Streak is the longest run of wins."),
}
TABS: dict[str, Text] = {
    "current": _("This period"),
    "last": _("Last period"),
    "month": _("This month"),
    "lastmonth": _("Last month"),
    "alltime": _("All time"),
}
PHRASES: dict[str, Callable[..., Text]] = {
    "title": lambda channel: _("{channel} leaderboards", channel=channel),
    "players": lambda n: ngettext("{n} player", "{n} players", n),
    "prize": lambda n: ngettext("{n} chip", "{n} chips", n),
    "show_more": lambda n: ngettext("Show {n} more player", "Show {n} more players", n),
    # TRANSLATORS: After a few names.
    "others": lambda n: ngettext("and {n} more", "and {n} more", n),
    "listed": lambda n: ngettext(
        "{n} player is listed: the top of the board and of each column.",
        "{n} players are listed: the top of the board and of each column.",
        n,
    ),
    # TRANSLATORS: {column} is a heading, such as "Points".
    "chart": lambda column: _("{column}: the leaders of all time", column=column),
    "chart_spoken": lambda column, first, last: _(
        "{column}: the leaders from {first} to {last}", column=column, first=first, last=last
    ),
    "period": lambda n, zone: ngettext(
        "A period lasts {n} day and turns at midnight, {zone}.",
        "A period lasts {n} days and turns at midnight, {zone}.",
        n,
        zone=zone,
    ),
}


_ROWS_ON_A_PHONE = 10


def render(report: Report, voice: Voice = ENGLISH) -> str:
    now = report.calendar.local(report.now)
    return _template().render(
        report=report,
        say=voice.say,
        language=voice.language.replace("_", "-"),
        updated=_(
            "Updated {day}, {time} {zone}",
            day=wording.day_with_year(now),
            time=TimeOfDay(now.time()),
            zone=now.strftime("%Z"),
        ),
    )


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("sopel_casino.scoreboard", "template"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template(
        "page.html",
        globals={
            "words": WORDS,
            "phrases": PHRASES,
            "tabs": TABS,
            "span_name": wording.span_name,
            "draw": draw_chart,
            "scores_grid": scores_grid,
            "chips_grid": chips_grid,
            "hall_grid": hall_grid,
            "most_results": ROWS,
            "about_tournament": _about_tournament,
            "shelf": shelf,
            "few": _ROWS_ON_A_PHONE,
            "record_date": _record_date,
        },
    )


def _record_date(report: Report, record: Record) -> Text:
    if not record.mark.at:
        return _("imported")
    if record.feat.month_of:
        return wording.month_name(report.calendar.month(record.mark.at))
    return wording.day_with_year(report.calendar.day(record.mark.at))


def _about_tournament(report: Report, held: Held) -> Text:
    day = wording.day_with_year(report.calendar.day(held.ended_at))
    parts = GAMES[held.game].scores.heading, day, PHRASES["players"](held.entrants)
    return joined(wording.SEPARATOR, parts)


ROWS = 100
_LEADERS_PER_COLUMN = 10


class Cell(NamedTuple):
    value: int
    """To sort by."""
    shown: Text | int


class GridRow(NamedTuple):
    rank: int
    name: str
    cells: list[Cell | None]
    """None for what is unknown."""


class Grid(NamedTuple):
    headings: list[Text]
    lines: list[GridRow]
    players: int
    """With those who are not listed."""

    @property
    def has_blanks(self) -> bool:
        return any(None in line.cells for line in self.lines)


def scores_grid(scores: Scores, table: Standings) -> Grid:
    columns = [c for c in scores.columns if table.span == ALL_TIME or not c.all_time_only]
    return _grid(
        [column.heading for column in columns],
        [(row.rank, row.name) for row in table.rows],
        [table.column(column.key) for column in columns],
        [column.number for column in columns],
    )


def chips_grid(purses: Sequence[Purse]) -> Grid:
    # TRANSLATORS: Column headings: a wallet's balance, chips now on a table, winnings less losses.
    headings: list[Text] = [_("Chips"), _("At stake"), _("Net won")]
    values = [[getattr(one, name) for one in purses] for name in ("balance", "at_stake", "won")]
    return _grid(headings, [(one.rank, one.name) for one in purses], values)


def hall_grid(report: Report) -> Grid:
    """Prizes are chips, and are shown only where wallets are."""
    # TRANSLATORS: Column headings: tournaments won, places among the first three, tournaments
    # played, and chips won in them.
    headings: list[Text] = [_("Titles"), _("Top three"), _("Played"), _("Prizes")]
    headings = headings[: 3 if report.purses is None else 4]
    hall = hall_of_fame(report.tournaments)
    values = [[getattr(one, name) for one in hall] for name in Laurels._fields[: len(headings)]]
    merits = [one[:2] for one in hall]
    return _grid(headings, [(merits.index(one[:2]) + 1, one.name) for one in hall], values)


def _grid(
    headings: list[Text],
    ranked: Sequence[tuple[int, str]],
    columns: Sequence[Sequence[int | None]],
    forms: Sequence[Callable[[int], Text | int]] = (),
) -> Grid:
    """`ranked` has each player's rank and name. `forms` show the values that are not plain."""
    shown = list(zip(columns, forms or [int] * len(columns), strict=True))

    def cells(row: int) -> list[Cell | None]:
        return [None if (n := of[row]) is None else Cell(n, form(n)) for of, form in shown]

    lines = [GridRow(*ranked[row], cells(row)) for row in _listed(columns)]
    return Grid(headings, lines, len(ranked))


def _listed(columns: Sequence[Sequence[int | None]]) -> list[int]:
    """The top of the board and of each column, so that sorting shows the true leaders."""
    listed = set(range(min(ROWS, len(columns[0]))))
    for column in columns:
        known = {index: value for index, value in enumerate(column) if value is not None}
        listed.update(heapq.nlargest(_LEADERS_PER_COLUMN, known, known.__getitem__))
    return sorted(listed)


_HOLDERS_SHOWN = 3


class Holders(NamedTuple):
    badge: Badge
    names: list[str]
    """The first few. Whoever has done it most often leads."""
    others: list[str]
    """Those that unfold, up to `ROWS` in all."""
    unlisted: int


def shelf(game: GameReport) -> list[Holders]:
    def holders(badge: Badge) -> Holders:
        rows = [row for row in game.tables[-1].rows if row.totals.has(badge)]
        best = heapq.nlargest(ROWS, rows, key=lambda row: row.totals.of(badge.key))
        names = [row.name for row in best]
        return Holders(badge, names[:_HOLDERS_SHOWN], names[_HOLDERS_SHOWN:], len(rows) - len(best))

    return list(map(holders, game.scores.badges))


_SAMPLES = 120
_HOUR, _DAY = 3600, 86400


class Curve(NamedTuple):
    name: str
    total: int
    points: str
    """For an SVG polyline."""


class Chart(NamedTuple):
    lines: list[Curve]
    levels: list[int]
    """Evenly spaced, from the top down to zero, or below it if a trail goes there."""
    dates: list[Text]
    """Evenly spaced, from left to right."""


def draw_chart(report: Report, trails: Sequence[Trail]) -> Chart | None:
    """None if there is no game to plot, as when all the scores are imported."""
    firsts = [trail.steps[0][0] for trail in trails if trail.steps]
    if not firsts:
        return None
    end = max(report.now, *(trail.steps[-1][0] for trail in trails if trail.steps))
    cut_short = [trail.steps[0][0] for trail in trails if not trail.is_whole]
    start = min(max(cut_short) if cut_short else min(firsts) - 1, end - _HOUR)

    def moment(share: float) -> float:
        return start + (end - start) * share

    shares = [sample / _SAMPLES for sample in range(_SAMPLES + 1)]
    sampled = [[_total_at(trail, moment(share)) for share in shares] for trail in trails]
    levels = _levels(min(0, *map(min, sampled)), max(map(max, sampled)))
    bottom, height = levels[-1], levels[0] - levels[-1]
    lines = []
    for trail, totals in zip(trails, sampled, strict=True):
        points = " ".join(
            f"{100 * share:.1f},{100 - 100 * (total - bottom) / height:.1f}"
            for share, total in zip(shares, totals, strict=True)
        )
        lines.append(Curve(trail.name, _total_at(trail, end), points))
    return Chart(lines, levels, [_axis_date(report, moment(n / 3), end - start) for n in range(4)])


def _total_at(trail: Trail, moment: float) -> int:
    taken = bisect_right(trail.steps, moment, key=lambda step: step[0])
    return trail.steps[taken - 1][1] if taken else trail.start


def _levels(lowest: int, highest: int) -> list[int]:
    """A few round numbers, zero among them, that cover both."""
    height = highest - lowest
    magnitude = 10 ** max(0, len(str(height)) - 2)
    step = next(n * magnitude for n in (1, 2, 5, 10, 20) if 5 * n * magnitude >= height)
    top = max(1, math.ceil(highest / step))
    return [step * level for level in range(top, lowest // step - 1, -1)]


def _axis_date(report: Report, moment: float, width: float) -> Text:
    local = report.calendar.local(moment)
    if width < _DAY:
        return TimeOfDay(local.time())
    if width < 4 * _DAY:
        return sentences(day_name(local), TimeOfDay(local.time()))
    return day_name(local) if width < 300 * _DAY else short_month_name(local)
