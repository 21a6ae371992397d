"""Which bot wrote a file, and what is in it.

CBot's `stats.dat` is binary. In text, the first line that says something tells JSON from settings
and from columns. The casino's own exports and dumps are refused, since they would add the boards
to themselves.
"""

import gzip
import json
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from sopel_casino.cli import text_files
from sopel_casino.cli.importing import cbot, columns, file_names, marky_config
from sopel_casino.cli.importing.columns import numbered
from sopel_casino.cli.importing.sheets import (
    BadFile,
    NoScores,
    ScoreFile,
    ScoreRow,
    Sheet,
    SheetKind,
)
from sopel_casino.cli.upkeep import dumpfile
from sopel_casino.core.text import quoted
from sopel_casino.store.names import widest_fold

LONGEST_LINE = 1000
"""In characters. JSON is exempt, as the bots write it on one line."""

_INVISIBLE = re.compile("[\ufeff\u200b\x1a]")
_COMMENT_STARTS = ("#", "//", ";", "sep=")  # the last is a spreadsheet's note to itself
# A nick may begin with a brace or a bracket too, but never with a quote after it.
_JSON_START = re.compile(r"""\[$|\[?\s*\{\s*(["']|\}?$)""")

_DUMP = f'"{dumpfile.FORMAT}"'
_IS_DUMP = "this is a dump of the casino itself, which `sopel-casino restore` reads"
_IS_EXPORT = (
    "this is the casino's own export, and would add the boards to themselves. "
    "To move a casino, use `sopel-casino dump` and `sopel-casino restore`"
)
_JSON_EXPORT = re.compile(r'"exported_at"\s*:\s*"')
_CSV_HEADINGS = {"game", "board", "player"}
_FIRST_LINES = 8


class _Pairs(list[tuple[str, Any]]):
    """A JSON object, kept as pairs so that a nick that appears twice is not lost."""


def read_file(path: Path, kind: SheetKind | None, stem: str = file_names.USUAL_STEM) -> ScoreFile:
    try:
        _refuse_dump(path)
        return read(text_files.read_bytes(path), path, kind, stem)
    except text_files.UnreadableFile as error:
        raise BadFile(str(error), path=path) from None
    except BadFile as error:
        error.path = path
        raise


def read(
    data: bytes, path: Path, kind: SheetKind | None = None, stem: str = file_names.USUAL_STEM
) -> ScoreFile:
    if cbot.is_stats_dat(data, path.name):
        return _of_cbot(path, cbot.from_stats_dat(data), kind)
    lines = _lines(data)
    number, first = next(numbered(lines), (0, ""))
    if not first:
        raise NoScores("there are no scores in it")
    _refuse_own(lines)

    if _JSON_START.match(first):
        if kind is SheetKind.MARKY:
            raise BadFile("this is JSON, which Marky's bot never wrote", number)
        text = "\n".join(lines)
        document = _json_object(text)
        board = next((value for key, value in document if key.strip().lower() == "alltime"), None)
        if type(board) is list:  # and not the scores of a player called alltime
            return _of_cbot(path, [cbot.from_json(_cells(row)) for row in board], kind)
        if kind is not SheetKind.CBOT:
            return _of_rows(path, SheetKind.UNOBOT, list(_unobot_rows(document, text)))
    if kind is SheetKind.CBOT:
        raise BadFile("this is neither CBot's stats.dat nor the JSON of its web scoreboard")
    _refuse_long(lines)
    if marky_config.is_config(first) or (file_names.is_config(path.name) and ":" in first):
        if kind is SheetKind.UNOBOT:
            raise BadFile("these are settings, which only Marky's bot kept records in", number)
        return marky_config.read(path, lines)
    return _of_rows(path, *columns.read(lines, kind or file_names.kind(path.name, stem)))


def _lines(data: bytes) -> list[str]:
    """Stripped. A comment becomes a blank line, so that the numbering holds."""
    text = _INVISIBLE.sub("", text_files.decode(data))
    lines = (line.strip() for line in text.split("\n"))
    return ["" if line.startswith(_COMMENT_STARTS) else line for line in lines]


def _of_rows(path: Path, kind: SheetKind, rows: Sequence[tuple[str, ScoreRow]]) -> ScoreFile:
    zeros = frozenset(widest_fold(nick) for nick, line in rows if not any(line))
    return ScoreFile(path, [Sheet.of(kind, rows)], len(rows), zeros)


def _of_cbot(path: Path, players: Sequence[cbot.CBotPlayer], kind: SheetKind | None) -> ScoreFile:
    if kind and kind is not SheetKind.CBOT:
        raise BadFile(f"this is CBot's file, and --format says {kind.value}")
    if not players:
        raise NoScores("there are no scores in it")
    return ScoreFile(path, [cbot.sheet_of(players)], len(players))


def _refuse_dump(path: Path) -> None:
    """By its first bytes, since a dump may be compressed, and larger than any score file."""
    opener = gzip.open if dumpfile.is_compressed(path) else open
    with suppress(OSError, EOFError, zlib.error):
        if path.is_file():  # a pipe can be read only once
            with opener(path, "rb") as file:
                if _DUMP.encode() in file.read(100):
                    raise BadFile(_IS_DUMP)


def _refuse_own(lines: Sequence[str]) -> None:
    """Also after a spreadsheet or an editor has saved it again."""
    for _, whole_line in islice(numbered(lines), _FIRST_LINES):
        line = whole_line[:LONGEST_LINE]
        if _DUMP in line:
            raise BadFile(_IS_DUMP)
        is_header = "{" not in line and {*re.findall(r"\w+", line.lower())} >= _CSV_HEADINGS
        if _JSON_EXPORT.search(line) or (is_header and re.search("channel|rank", line, re.I)):
            raise BadFile(_IS_EXPORT)


def _refuse_long(lines: Sequence[str]) -> None:
    for number, line in numbered(lines):
        if len(line) > LONGEST_LINE:
            raise BadFile(f"longer than the limit of {LONGEST_LINE:,} characters", number)


def _json_object(text: str) -> _Pairs:
    """Numbers stay as they were written, for `columns` to judge."""
    try:
        document = json.loads(text, object_pairs_hook=_Pairs, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        raise BadFile(f"not valid JSON: {error.msg}", error.lineno) from None
    except RecursionError:
        raise BadFile("nested too deeply to be a score file") from None
    if not isinstance(document, _Pairs):
        raise BadFile("expected a JSON object from nicks to their scores")
    return document


def _unobot_rows(document: _Pairs, text: str) -> Iterator[tuple[str, ScoreRow]]:
    """The newer `unoscores.txt` leads from nicks to their numbers."""
    for nick, scores in document:
        try:
            yield (
                columns.nick(nick.strip(), 0),
                columns.line_of(SheetKind.UNOBOT, _cells(scores), 0),
            )
        except BadFile as error:
            raise BadFile(f"{quoted(nick)}: {error}", _line_number(text, nick)) from None


def _cells(scores: object) -> dict[str, str]:
    if not isinstance(scores, _Pairs):
        raise BadFile("expected an object with games, wins and points")
    return {key.strip().lower(): _as_cell(value) for key, value in scores}


def _as_cell(value: object) -> str:
    if isinstance(value, list):
        return "..."
    return value.strip() if isinstance(value, str) else json.dumps(value)


def _line_number(text: str, nick: str) -> int:
    position = max(text.find(json.dumps(nick, ensure_ascii=escaped)) for escaped in (True, False))
    return text.count("\n", 0, max(position, 0)) + 1
