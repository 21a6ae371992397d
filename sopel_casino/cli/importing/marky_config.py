"""`uno.cfg`, where Marky's bot keeps its records and last month's best three."""

import re
from collections.abc import Sequence
from pathlib import Path

from sopel_casino.cli.importing import columns
from sopel_casino.cli.importing.columns import numbered, winners_line
from sopel_casino.cli.importing.sheets import (
    BadFile,
    Claim,
    NoScores,
    ScoreFile,
    ScoreRow,
    Sheet,
    SheetKind,
)
from sopel_casino.core import ini
from sopel_casino.core.text import quoted
from sopel_casino.games.scores import MONTH_WINS
from sopel_casino.games.uno.scores import FASTEST, HIGHEST, MONTH_POINTS, MOST_CARDS
from sopel_casino.store.names import widest_fold

_SETTING = re.compile(r"(\w+)\s*([=:])(.*)")
_SECTION = re.compile(r"\[[\w ]+\](\s*[#;].*)?")
_COMMENT = re.compile(r"(?:^|\s)(?:[#;]|//)")
# Before a record's number, these are part of its nick, or a spreadsheet's delimiter.
_TIGHT_COMMENT = re.compile(r"#(?!\S*[\s,]+\S*[0-9])|;(?!\s*[\"']?[0-9])")
# Each key's feat, and whether it is the running month's.
_RECORDS = {
    "fast": (FASTEST, True),
    "high": (HIGHEST, True),
    "played": (MOST_CARDS, True),
    "recordfast": (FASTEST, False),
    "recordhigh": (HIGHEST, False),
    "recordplayed": (MOST_CARDS, False),
    "recordcard": (MONTH_POINTS, False),
    "recordwins": (MONTH_WINS, False),
}
_PODIUM = re.compile(r"lastmonth(card|wins)[123]")


def is_config(first_line: str) -> bool:
    """With a colon, it could as well be the title of a table."""
    setting = _SETTING.fullmatch(first_line)
    return setting[2] == "=" if setting else bool(_SECTION.fullmatch(first_line))


def read(path: Path, lines: Sequence[str]) -> ScoreFile:
    settings = _settings(lines)
    _, bot = settings.get("botname", (0, ""))
    placeholders = {"nobody", widest_fold(bot)}
    records = Sheet(SheetKind.RECORDS)
    podium: dict[str, list[tuple[str, ScoreRow]]] = {"card": [], "wins": []}
    for key, (number, value) in settings.items():
        place = _PODIUM.fullmatch(key)
        found = _cells(value, number) if place or key in _RECORDS else []
        if not found or widest_fold(found[0]) in placeholders:
            continue
        if len(found) != 2:
            raise BadFile(f"expected a nick and a number, found {quoted(value)}", number)
        nick, amount = columns.nick(found[0], number), columns.whole(found[1], "the score", number)
        if place:
            line = ScoreRow(points=amount) if place[1] == "card" else ScoreRow(wins=amount)
            podium[place[1]].append((nick, line))
        elif amount:
            records.claims.append(Claim(*_RECORDS[key], nick, amount))

    best = Sheet.of(SheetKind.PODIUM, podium["card"] + podium["wins"])
    best.lines = {name: winners_line(line.wins, line.points) for name, line in best.lines.items()}
    _, score_file = settings.get("scorefile", (0, ""))
    return ScoreFile(path, [records, best], bot_name=bot, score_file=score_file)


def _cells(value: str, number: int) -> list[str]:
    value = _bare(value, _TIGHT_COMMENT)
    found = [ini.unquoted(cell) for cell in columns.split(value, number)]
    return [cell for cell in found if cell]


def _bare(value: str, comment: re.Pattern[str]) -> str:
    return ini.unquoted(ini.unbracketed(ini.uncommented(value, comment)))


def _settings(lines: Sequence[str]) -> dict[str, tuple[int, str]]:
    """Each key's line and value. As in the bot itself, the last one wins."""
    settings = {}
    for number, line in numbered(lines):
        if setting := _SETTING.fullmatch(line):
            settings[setting[1].lower()] = number, _bare(setting[3], _COMMENT)
        elif not _SECTION.fullmatch(line):
            raise BadFile(f"expected Key=value, found {quoted(line, 60)}", number)
    if not any(key in _RECORDS or _PODIUM.fullmatch(key) for key in settings):
        raise NoScores("a settings file, but with none of the records that uno.cfg has")
    return settings
