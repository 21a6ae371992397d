"""The casino's own exports and dumps. Imported, they would add the boards to themselves."""

import gzip
import re
import zlib
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from sopel_casino.scoreboard.importing.decoding import numbered
from sopel_casino.scoreboard.importing.errors import BadFile
from sopel_casino.store.upkeep import dumpfile

_DUMP = f'"{dumpfile.FORMAT}"'
_IS_DUMP = "this is a dump of the casino itself, which `sopel-casino restore` reads"
_IS_EXPORT = (
    "this is the casino's own export, and would add the boards to themselves. "
    "To move a casino, use `sopel-casino dump` and `sopel-casino restore`"
)
_JSON_EXPORT = re.compile(r'"exported_at"\s*:\s*"')
_CSV_HEADINGS = {"game", "board", "player"}
_FIRST_LINES = 8


def refuse_dump(path: Path) -> None:
    """By its first bytes, since a dump may be compressed, and larger than any score file."""
    opener = gzip.open if path.suffix == ".gz" else open
    with suppress(OSError, EOFError, zlib.error):
        if path.is_file():  # a pipe can be read only once
            with opener(path, "rb") as file:
                if _DUMP.encode() in file.read(100):
                    raise BadFile(_IS_DUMP)


def refuse(lines: Sequence[str]) -> None:
    """Also after a spreadsheet or an editor has saved it again."""
    for _, line in islice(numbered(lines), _FIRST_LINES):
        if _DUMP in line:
            raise BadFile(_IS_DUMP)
        is_header = "{" not in line and {*re.findall(r"\w+", line.lower())} >= _CSV_HEADINGS
        if _JSON_EXPORT.search(line) or (is_header and re.search("channel|rank", line, re.I)):
            raise BadFile(_IS_EXPORT)
