"""Files with one player on each line: `UnoScores`, and the older `unoscores.txt`."""

from collections.abc import Sequence
from functools import reduce
from itertools import islice
from typing import NamedTuple

from sopel_casino.core.text import quoted
from sopel_casino.scoreboard.importing.decoding import numbered
from sopel_casino.scoreboard.importing.errors import BadFile
from sopel_casino.scoreboard.importing.formats import cells
from sopel_casino.scoreboard.importing.formats.scores import COLUMNS, TWENTY_ONES, line_of
from sopel_casino.store.scores.sheets import Kind, Line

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

Rows = list[tuple[str, Line]]


class Header(NamedTuple):
    line: int
    columns: list[str]
    """Empty for a column that we have no use for."""
    is_clear: bool
    """It names each column that matters; otherwise the usual order holds."""


def read(lines: Sequence[str], kind: Kind | None) -> tuple[Kind, Rows]:
    """If `kind` is open, the header or else the numbers must settle it."""
    header = _header(lines)
    if kind is None and header and header.is_clear:
        kind = Kind.UNOBOT if {"games", "wins"} <= set(header.columns) else Kind.MARKY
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
            f"the lines could be Marky's ({_layout(Kind.MARKY)}) or UnoBot's "
            f"({_layout(Kind.UNOBOT)}); say which with --format marky or --format unobot"
        )
    return readings[0]


def _likeliest(failures: dict[Kind, BadFile]) -> BadFile:
    """The reading that got further, or both if they fail on one line."""
    marky, unobot = failures[Kind.MARKY], failures[Kind.UNOBOT]
    if marky.line != unobot.line or str(marky) == str(unobot):
        return max(marky, unobot, key=lambda error: error.line or 0)
    return BadFile(f"as marky, {marky}; as unobot, {unobot}", marky.line)


def _header(lines: Sequence[str]) -> Header | None:
    """It may have a title above it, but no scores."""
    for number, line in islice(numbered(lines), _TITLE_LINES):
        row = cells.split(line, number)
        columns = [_HEADINGS.get("".join(filter(str.isalnum, cell.lower())), "") for cell in row]
        if len(set(columns) - {"", TWENTY_ONES}) > 1:
            return Header(number, columns, _is_clear(line, columns))
        if sum(map(cells.is_numeric, row)) > 1:
            break
    return None


def _is_clear(line: str, columns: Sequence[str]) -> bool:
    known = [column for column in columns if column]
    # Between mere spaces, an unknown word may be half of a heading: `total points`.
    is_spaced = not any(delimiter in line for delimiter in ",;\t")
    if len(set(known)) < len(known) or (is_spaced and len(known) < len(columns)):
        return False
    return {"nick", "points"} <= set(known) and ("games" in known or "wins" in known)


def _rows(lines: Sequence[str], kind: Kind, header: Header | None) -> Rows:
    columns: Sequence[str] = COLUMNS[kind]
    expected = _layout(kind)
    if header and header.is_clear:
        columns = header.columns
        if kind is Kind.MARKY and "wins" not in columns:  # that bot calls a win a game
            columns = ["wins" if column == "games" else column for column in columns]
        # A header often leaves out the optional last column.
        if tuple(columns) == COLUMNS[kind][:-1]:
            columns = COLUMNS[kind]
        expected = "as in the header"

    rows = []
    for number, line in numbered(lines):
        if header and (number <= header.line or line == lines[header.line - 1]):
            continue
        found = cells.split(line, number)
        if not any(cell.strip("-=") for cell in found):  # empty, or a rule
            continue
        if header and _has_gap(line, header):
            raise BadFile("an empty cell between two tabs", number)
        row = dict(zip(columns, found, strict=False))
        if len(found) > len(columns) or len(found) < len(COLUMNS[kind]) - 1:
            raise BadFile(f"expected columns {expected}, found {quoted(line, 60)}", number)
        if (playtime := row.get("playtime")) and not playtime.lstrip("-")[:1].isdigit():
            raise BadFile(f"playtime must be a number, not {quoted(playtime)}", number)
        rows.append((cells.nick(row.get("nick", ""), number), line_of(kind, row, number)))
    return rows[:-1] if _ends_in_total(rows) else rows


def _has_gap(line: str, header: Header) -> bool:
    """Tabs also pad columns, so it takes a header to show that a cell is empty."""
    in_place = line.split("\t")
    return len(in_place) == len(header.columns) and "" in in_place


def _ends_in_total(rows: Rows) -> bool:
    if len(rows) < 2 or rows[-1][0].lower().rstrip("s:") not in ("total", "sum"):
        return False
    return rows[-1][1] == reduce(Line.plus, (line for _, line in rows[:-1]))


def _layout(kind: Kind) -> str:
    *needed, optional = COLUMNS[kind]
    return f"{' '.join(needed)} [{optional}]"
