"""The nicks and numbers on a line."""

import csv
import re

from sopel_casino.core.text import clean, quoted
from sopel_casino.scoreboard.importing.errors import BadFile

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


def is_numeric(cell: str) -> bool:
    return _NUMERIC.fullmatch(cell) is not None


def nick(cell: str, line: int) -> str:
    if not cell or is_numeric(cell):
        raise BadFile("the nick is missing", line)
    if len(cell) > _LONGEST_NICK or " " in cell or clean(cell) != cell:
        raise BadFile(f"{quoted(cell)} is not a nick", line)
    return cell


def whole(cell: str, what: str, line: int) -> int:
    match = _WHOLE.fullmatch(re.sub(r"[^0-9]", "", cell) if _GROUPED.fullmatch(cell) else cell)
    if match is None:
        raise BadFile(f"{what} must be a whole number like 1480, not {quoted(cell)}", line)
    if len(match[1]) > _MOST_DIGITS:
        raise BadFile(f"{what} is too large: {quoted(cell)}", line)
    return int(match[1])
