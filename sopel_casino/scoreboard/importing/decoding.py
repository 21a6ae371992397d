"""From a file, however it was saved, to lines of text."""

import codecs
import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from sopel_casino.scoreboard.importing.errors import BadFile

MOST_BYTES = 50_000_000

# UTF-32's little-endian mark begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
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
    if encoding := _wide_encoding(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            raise BadFile(f"not a text file, or damaged {encoding.upper()}") from None
    else:
        # Line by line, because a bot saves each nick in whatever encoding it arrived in.
        text = "".join(map(_narrow, data.splitlines(keepends=True)))
    if "\0" in text:
        raise BadFile("not a text file")
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    lines = (line.strip() for line in _LINE_END.split(text))
    return ["" if line.startswith(_COMMENT_STARTS) else line for line in lines]


def numbered(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """The lines that say something."""
    return ((number, line) for number, line in enumerate(lines, 1) if line)


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    start = data[:1000]
    for offset, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if start[offset::2].count(0) > len(start) / 4:
            return encoding
    return None


def _narrow(line: bytes) -> str:
    for encoding in ("utf-8", "cp1252"):
        try:
            return line.decode(encoding)
        except UnicodeDecodeError:
            continue
    return line.decode("latin-1")
