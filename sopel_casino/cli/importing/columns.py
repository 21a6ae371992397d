"""Files with one player on each line: `UnoScores`, and the older `unoscores.txt`.

They may have been through a spreadsheet, so a header row can reorder the columns, and a line is cut
into cells at whatever it has between them. The other formats have their cells checked here too.
"""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from itertools import islice
from typing import NamedTuple

from sopel_casino.cli.importing.sheets import BadFile, ScoreRow, SheetKind
from sopel_casino.core.text import clean, quoted

TWENTY_ONES = "wins of 21"
COLUMNS = {
    SheetKind.MARKY: ("nick", "wins", "points", TWENTY_ONES),
    SheetKind.UNOBOT: ("nick", "games", "wins", "points", "playtime"),
}
"""In the order of the file. The last of each is optional."""
_HEADINGS = {
    heading: column
    for column, headings in {
        "nick": ("nick", "nickname", "name", "player", "user"),
        "games": ("games", "played", "plays", "gamesplayed"),
        "wins": ("wins", "won", "gameswon"),
        "points": ("points", "pts", "score"),
        "playtime": ("playtime", "time"),
        TWENTY_ONES: ("21", "21s", "winsof21", "wins21", "blackjack", "blackjacks", "bj"),
    }.items()
    for heading in headings
}
_TITLE_LINES = 5

_LONGEST_NICK = 64
_MOST_DIGITS = 9
_TRAILING_COMMENT = re.compile(r"\s(#|//)")
# A comma or a semicolon before the first number is a spreadsheet's, as no nick holds either.
_DELIMITED = re.compile(r"(?:(?!\s[\"']?[0-9])[^,;])*([,;])")
_GROUPED = re.compile(r"[0-9]{1,3}([,'\u2019\s][0-9]{3})+")
# Three zeros after the point could as well be thousands.
_WHOLE = re.compile(r"([0-9]+)([.,]00?)?")
_PHRASE = re.compile(r"[A-Za-z]+ [A-Za-z]")
_NUMERIC = re.compile(r"[-+]?[0-9][0-9.,]*")

Rows = list[tuple[str, ScoreRow]]


class _HeaderRow(NamedTuple):
    line: int
    columns: list[str]
    """Empty for a column that we have no use for."""
    is_clear: bool
    """It names each column that matters; otherwise the usual order holds."""


def numbered(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """The lines that say something."""
    return ((number, line) for number, line in enumerate(lines, 1) if line)


def read(lines: Sequence[str], kind: SheetKind | None) -> tuple[SheetKind, Rows]:
    """If `kind` is open, the header or else the numbers must settle it."""
    header = _header(lines)
    if kind is None and header and header.is_clear:
        kind = SheetKind.UNOBOT if {"games", "wins"} <= set(header.columns) else SheetKind.MARKY
    if kind is not None:
        return kind, _rows(lines, kind, header)

    readings, failures = [], {}
    for candidate in COLUMNS:
        try:
            readings.append((candidate, _rows(lines, candidate, header)))
        except BadFile as error:
            failures[candidate] = error
    if not readings:
        raise _likeliest(failures)
    if len(readings) > 1 and any(any(line) for _, line in readings[0][1]):
        raise BadFile(
            f"the lines could be Marky's ({_layout(SheetKind.MARKY)}) or UnoBot's "
            f"({_layout(SheetKind.UNOBOT)}); say which with --format marky or --format unobot"
        )
    return readings[0]


def _likeliest(failures: dict[SheetKind, BadFile]) -> BadFile:
    """The reading that got further, or both if they fail on one line."""
    marky, unobot = failures[SheetKind.MARKY], failures[SheetKind.UNOBOT]
    if marky.line != unobot.line or str(marky) == str(unobot):
        return max(marky, unobot, key=lambda error: error.line or 0)
    return BadFile(f"as marky, {marky}; as unobot, {unobot}", marky.line)


def _header(lines: Sequence[str]) -> _HeaderRow | None:
    """It may have a title above it, but no scores."""
    for number, line in islice(numbered(lines), _TITLE_LINES):
        row = split(line, number)
        columns = [_HEADINGS.get("".join(filter(str.isalnum, cell.lower())), "") for cell in row]
        if len(set(columns) - {"", TWENTY_ONES}) > 1:
            return _HeaderRow(number, columns, _is_clear(line, columns))
        if sum(map(_is_numeric, row)) > 1:
            break
    return None


def _is_clear(line: str, columns: Sequence[str]) -> bool:
    known = [column for column in columns if column]
    # Between mere spaces, an unknown word may be half of a heading: `total points`.
    is_spaced = not any(delimiter in line for delimiter in ",;\t")
    if len(set(known)) < len(known) or (is_spaced and len(known) < len(columns)):
        return False
    return {"nick", "points"} <= set(known) and ("games" in known or "wins" in known)


def _rows(lines: Sequence[str], kind: SheetKind, header: _HeaderRow | None) -> Rows:
    columns: Sequence[str] = COLUMNS[kind]
    expected = _layout(kind)
    if header and header.is_clear:
        columns = header.columns
        if kind is SheetKind.MARKY and "wins" not in columns:  # that bot calls a win a game
            columns = ["wins" if column == "games" else column for column in columns]
        # A header often leaves out the optional last column.
        if tuple(columns) == COLUMNS[kind][:-1]:
            columns = COLUMNS[kind]
        expected = "as in the header"

    rows = []
    for number, line in numbered(lines):
        if header and (number <= header.line or line == lines[header.line - 1]):
            continue
        found = split(line, number)
        if not any(cell.strip("-=") for cell in found):  # empty, or a rule
            continue
        if header and _has_gap(line, header):
            raise BadFile("an empty cell between two tabs", number)
        row = dict(zip(columns, found, strict=False))
        if len(found) > len(columns) or len(found) < len(COLUMNS[kind]) - 1:
            raise BadFile(f"expected columns {expected}, found {quoted(line, 60)}", number)
        if (playtime := row.get("playtime")) and not playtime.lstrip("-")[:1].isdigit():
            raise BadFile(f"playtime must be a number, not {quoted(playtime)}", number)
        rows.append((nick(row.get("nick", ""), number), line_of(kind, row, number)))
    return rows[:-1] if _ends_in_total(rows) else rows


def _has_gap(line: str, header: _HeaderRow) -> bool:
    """Tabs also pad columns, so it takes a header to show that a cell is empty."""
    in_place = line.split("\t")
    return len(in_place) == len(header.columns) and "" in in_place


def _ends_in_total(rows: Rows) -> bool:
    if len(rows) < 2 or rows[-1][0].lower().rstrip("s:") not in ("total", "sum"):
        return False
    return rows[-1][1] == reduce(ScoreRow.plus, (line for _, line in rows[:-1]))


def _layout(kind: SheetKind) -> str:
    *needed, optional = COLUMNS[kind]
    return f"{' '.join(needed)} [{optional}]"


def line_of(kind: SheetKind, row: Mapping[str, str], number: int) -> ScoreRow:
    def value(column: str) -> int:
        if column not in row:
            raise BadFile(f"{column} is missing", number)
        return whole(row[column], column, number)

    if kind is SheetKind.UNOBOT:
        games, wins, points = value("games"), value("wins"), value("points")
        if wins > games:
            raise BadFile(f"more wins ({wins}) than games ({games})", number)
        return ScoreRow(games, wins, games - wins, points)
    wins, points = value("wins"), value("points")
    twenty_ones = value(TWENTY_ONES) if row.get(TWENTY_ONES) else 0
    if twenty_ones > wins:
        raise BadFile(f"more {TWENTY_ONES} ({twenty_ones}) than wins ({wins})", number)
    return winners_line(wins, points, twenty_ones)


def winners_line(wins: int, points: int, twenty_ones: int = 0) -> ScoreRow:
    """Marky's bot counts no losses, so the games that we know of are the ones won."""
    return ScoreRow(max(wins, 1 if points else 0), wins, 0, points, twenty_ones)


def split(line: str, number: int) -> list[str]:
    line = _TRAILING_COMMENT.split(line, maxsplit=1)[0]
    if delimited := _DELIMITED.match(line):
        try:
            cells = next(csv.reader([line], delimiter=delimited[1], skipinitialspace=True))
        except csv.Error as error:
            raise BadFile(str(error), number) from None
    elif line.count("\t") > 1:
        cells = [cell for part in line.split("\t") for cell in _between_tabs(part)]
    else:
        cells = line.split()
    cells = [cell.strip().strip('"') for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _between_tabs(part: str) -> list[str]:
    """Spaces there separate cells too, but not those in `1 480` or `wins of 21`."""
    return [part] if _GROUPED.fullmatch(part) or _PHRASE.match(part) else part.split()


def _is_numeric(cell: str) -> bool:
    return _NUMERIC.fullmatch(cell) is not None


def nick(cell: str, line: int | None) -> str:
    if not cell or _is_numeric(cell):
        raise BadFile("the nick is missing", line)
    if len(cell) > _LONGEST_NICK or " " in cell or clean(cell) != cell:
        raise BadFile(f"{quoted(cell)} is not a nick", line)
    return cell


def whole(cell: str, what: str, line: int | None) -> int:
    match = _WHOLE.fullmatch(re.sub(r"[^0-9]", "", cell) if _GROUPED.fullmatch(cell) else cell)
    if match is None:
        raise BadFile(f"{what} must be a whole number like 1480, not {quoted(cell)}", line)
    if len(match[1]) > _MOST_DIGITS:
        raise BadFile(f"{what} is too large: {quoted(cell)}", line)
    return int(match[1])
