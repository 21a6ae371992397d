"""The newer `unoscores.txt`: a JSON object from nicks to their numbers."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from sopel_casino.core.text import quoted
from sopel_casino.scoreboard.importing.errors import BadFile
from sopel_casino.scoreboard.importing.formats import cells
from sopel_casino.scoreboard.importing.formats.scores import line_of
from sopel_casino.store.scores.sheets import Kind, Line

# A nick may begin with a brace or a bracket too, but never with a quote after it.
_START = re.compile(r"""\[?\s*\{\s*(["']|\}?$)""")


class _Pairs(list[tuple[str, Any]]):
    """An object, kept as pairs so that a nick that appears twice is not lost."""


def is_json(first_line: str) -> bool:
    return first_line == "[" or _START.match(first_line) is not None


def read(lines: Sequence[str]) -> Iterator[tuple[str, Line]]:
    text = "\n".join(lines)
    try:
        document = json.loads(text, object_pairs_hook=_Pairs, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        raise BadFile(f"not valid JSON: {error.msg}", error.lineno) from None
    except RecursionError:
        raise BadFile("nested too deeply to be a score file") from None
    if not isinstance(document, _Pairs):
        raise BadFile("expected a JSON object from nicks to their scores")
    for nick, scores in document:
        try:
            yield cells.nick(nick.strip(), 0), _line(scores)
        except BadFile as error:
            raise BadFile(f"{quoted(nick)}: {error}", _line_number(text, nick)) from None


def _line(scores: object) -> Line:
    if not isinstance(scores, _Pairs):
        raise BadFile("expected an object with games, wins and points")
    row = {key.strip().lower(): _as_cell(value) for key, value in scores}
    return line_of(Kind.UNOBOT, row, 0)


def _as_cell(value: object) -> str:
    if isinstance(value, list):
        return "..."
    return value.strip() if isinstance(value, str) else json.dumps(value)


def _line_number(text: str, nick: str) -> int:
    position = max(text.find(json.dumps(nick, ensure_ascii=escaped)) for escaped in (True, False))
    return text.count("\n", 0, max(position, 0)) + 1
