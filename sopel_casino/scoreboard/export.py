"""A report as JSON or CSV. Every game's rows have the same fields first, with 0 where unused."""

import csv
import io
import json
from typing import Any

from sopel_casino.games.scores import Column, Scores
from sopel_casino.scoreboard.report import Record, Report, Row, Standings
from sopel_casino.store.scores.calendar import ALL_TIME

FIELDS = (
    *("points", "plays", "wins", "losses", "challenge", "best_game", "streak", "twenty_ones"),
    *("hands", "hands_won", "hands_pushed", "busts", "naturals"),
)
ALL_TIME_FIELDS = ("best_period", "best_period_challenge")
_COLUMNS = ("channel", "game", "board", "first_day", "last_day", "rank", "player")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


def as_json(report: Report) -> str:
    document = {
        "channel": report.channel,
        "exported_at": _time(report, report.now),
        "timezone": report.calendar.timezone,
        "period_days": report.calendar.period_days,
        "games": {
            game.game: {
                "boards": {
                    table.key: _days(report, table)
                    | {"rows": [_row(game.scores, table, row) for row in table.rows]}
                    for table in game.tables
                },
                "records": {record.feat.key: _record(report, record) for record in game.records},
            }
            for game in report.games
        },
    }
    return json.dumps(document, ensure_ascii=False, indent=2) + "\n"


def as_csv(report: Report) -> str:
    output = io.StringIO()
    own = dict.fromkeys(column.key for game in report.games for column in _further(game.scores))
    writer = csv.DictWriter(
        output, [*_COLUMNS, *FIELDS, *ALL_TIME_FIELDS, *own], quoting=csv.QUOTE_NONNUMERIC
    )
    writer.writeheader()
    for game in report.games:
        for table in game.tables:
            board = {"channel": _as_text(report.channel), "game": game.game, "board": table.key}
            board |= _days(report, table)
            writer.writerows(
                board | _row(game.scores, table, row) | {"player": _as_text(row.name)}
                for row in table.rows
            )
    return output.getvalue()


def _as_text(name: str) -> str:
    """A spreadsheet would run some names as formulas, quoted or not."""
    return f"'{name}" if name.startswith(_FORMULA_STARTS) else name


def _days(report: Report, table: Standings) -> dict[str, Any]:
    if table.span == ALL_TIME:
        return {"first_day": None, "last_day": None}
    return {
        "first_day": report.calendar.first_day(table.span).isoformat(),
        "last_day": report.calendar.last_day(table.span).isoformat(),
    }


def _row(scores: Scores, table: Standings, row: Row) -> dict[str, Any]:
    fields = FIELDS + ALL_TIME_FIELDS if table.span == ALL_TIME else FIELDS
    common = {field: row.totals.of(field) for field in fields}
    own = {column.key: _number(column, row) for column in _further(scores)}
    return {"rank": row.rank, "player": row.name, **common, **own}


def _further(scores: Scores) -> list[Column]:
    """The game's own columns, but for those that every row has."""
    return [column for column in scores.own_columns if column.key not in FIELDS + ALL_TIME_FIELDS]


def _number(column: Column, row: Row) -> float:
    value: float = row.totals.of(column.key)
    return value / 10.0**column.decimals if column.decimals else value


def _record(report: Report, record: Record) -> dict[str, Any]:
    mark = record.mark
    return {
        "player": record.name,
        "value": mark.detail or mark.value,
        "at": _time(report, mark.at) if mark.at else None,
    }


def _time(report: Report, moment: float) -> str:
    return report.calendar.local(moment).isoformat(timespec="seconds")
