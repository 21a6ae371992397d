"""Which bot wrote a file, and what is in it."""

import re
from datetime import date
from typing import NamedTuple

from babel.dates import get_month_names

from sopel_casino.scoreboard.importing import columns, marky_config, unobot_json
from sopel_casino.scoreboard.importing.decoding import decode, numbered
from sopel_casino.scoreboard.importing.errors import BadFile
from sopel_casino.scoreboard.importing.scores import sheet_of
from sopel_casino.store.scores.calendar import month_of
from sopel_casino.store.scores.sheets import Kind, Sheet

_SHORT_MONTHS = [month.lower() for month in get_month_names("abbreviated", locale="en").values()]
_MARKY_NAME = re.compile(rf"unoscores(?:\.({'|'.join(_SHORT_MONTHS)})(?:\.txt)?)?", re.I | re.A)


class Reading(NamedTuple):
    sheets: list[Sheet]
    """One of totals, or the records and the podium of a `uno.cfg`."""
    rows: int = 0


def read(data: bytes, file_name: str, kind: Kind | None = None) -> Reading:
    lines = decode(data)
    number, first = next(numbered(lines), (0, ""))
    if not first:
        raise BadFile("there are no scores in it")

    if unobot_json.is_json(first):
        if kind is Kind.MARKY:
            raise BadFile("this is JSON, which Marky's bot never wrote", number)
        kind, rows = Kind.UNOBOT, list(unobot_json.read(lines))
    elif marky_config.is_config(first):
        if kind is Kind.UNOBOT:
            raise BadFile("these are settings, which only Marky's bot kept records in", number)
        return Reading(list(marky_config.read(lines)))
    else:
        kind, rows = columns.read(lines, kind or _kind_by_name(file_name))
    return Reading([sheet_of(kind, rows)], len(rows))


def archive_month(file_name: str, saved: date, today: date) -> int | None:
    """`UnoScores.Nov` is the last November that had begun when it was saved, and is over."""
    match = _MARKY_NAME.fullmatch(file_name)
    if match is None or match[1] is None:
        return None
    latest = min(month_of(saved).number, month_of(today).number - 1)
    return latest - (latest - _SHORT_MONTHS.index(match[1].lower())) % 12


def _kind_by_name(file_name: str) -> Kind | None:
    # By its exact case, since `UnoScores.txt` is as likely to be Marky's file saved on Windows.
    if file_name == "unoscores.txt":
        return Kind.UNOBOT
    return Kind.MARKY if _MARKY_NAME.fullmatch(file_name) else None
