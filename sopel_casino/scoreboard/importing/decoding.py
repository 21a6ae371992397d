"""From a file, however it was saved, to lines of text."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

import chardet
from bs4 import UnicodeDammit

from sopel_casino.scoreboard.importing.errors import BadFile

MOST_BYTES = 50_000_000

_NARROW = ["utf-8", "cp1252", "latin-1"]
"""In this order, without repairs: a nick read otherwise is another player at the next import."""
_WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_NOT_UTF_8 = b"\xb7" * 4
"""Letters in either byte order. Without them, chardet takes some short Asian UTF-16 for UTF-8."""
_LINE_END = re.compile(r"\r*\n|\r")
_INVISIBLE = re.compile("[\ufeff\u200b\x1a]")
_COMMENT_STARTS = ("#", "//", ";", "sep=")  # the last is a spreadsheet's note to itself


def load(path: Path) -> bytes:
    too_big = BadFile(f"larger than {MOST_BYTES // 1_000_000} MB, which no score file is")
    try:
        if path.stat().st_size > MOST_BYTES:
            raise too_big
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)  # a pipe has no size to check
    except OSError as error:
        raise BadFile(error.strerror or str(error)) from error
    if len(data) > MOST_BYTES:
        raise too_big
    return data


def decode(data: bytes) -> list[str]:
    """The lines, stripped. A comment becomes a blank line, so that the numbering holds."""
    try:
        if wide := _wide_encoding(data) or _wide_encoding(data + _NOT_UTF_8):
            text = data.decode(wide)
        else:
            # Line by line, because a bot saves each nick in whatever encoding it arrived in.
            text = "".join(map(_narrow, data.splitlines(keepends=True)))
    except UnicodeDecodeError:
        raise BadFile("not a text file, or a damaged one") from None
    if "\0" in text:
        raise BadFile("not a text file. If it is one, save it as UTF-8")
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    lines = (line.strip() for line in _LINE_END.split(text))
    return ["" if line.startswith(_COMMENT_STARTS) else line for line in lines]


def _narrow(line: bytes) -> str:
    if line.isascii():  # nearly all are, and the library is slow
        return line.decode()
    # The space keeps a nick's first letters from being read as a byte-order mark.
    return str(UnicodeDammit(b" " + line, _NARROW).unicode_markup)


def _wide_encoding(data: bytes) -> str | None:
    return chardet.detect(
        data, include_encodings=_WIDE, no_match_encoding=None, empty_input_encoding=None
    )["encoding"]


def numbered(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """The lines that say something."""
    return ((number, line) for number, line in enumerate(lines, 1) if line)
