"""Which bot wrote a file, and what is in it."""

from typing import NamedTuple

from sopel_casino.scoreboard.importing import naming
from sopel_casino.scoreboard.importing.decoding import decode, numbered
from sopel_casino.scoreboard.importing.errors import BadFile, NoScores
from sopel_casino.scoreboard.importing.formats import columns, marky_config, own_files, unobot_json
from sopel_casino.scoreboard.importing.formats.scores import sheet_of
from sopel_casino.store.names import widest_fold
from sopel_casino.store.scores.sheets import Kind, Sheet


class Reading(NamedTuple):
    sheets: list[Sheet]
    """One of totals, or the records and the podium of a `uno.cfg`."""
    rows: int = 0
    zeros: frozenset[str] = frozenset()
    """The folded nicks that have a row of zeros."""
    bot_name: str = ""
    score_file: str = ""
    """Like `bot_name`, a setting in `uno.cfg`."""


def read(
    data: bytes, file_name: str, kind: Kind | None = None, stem: str = naming.USUAL_STEM
) -> Reading:
    lines = decode(data)
    number, first = next(numbered(lines), (0, ""))
    if not first:
        raise NoScores("there are no scores in it")
    own_files.refuse(lines)

    if unobot_json.is_json(first):
        if kind is Kind.MARKY:
            raise BadFile("this is JSON, which Marky's bot never wrote", number)
        kind, rows = Kind.UNOBOT, list(unobot_json.read(lines))
    elif marky_config.is_config(first) or (naming.is_config(file_name) and ":" in first):
        if kind is Kind.UNOBOT:
            raise BadFile("these are settings, which only Marky's bot kept records in", number)
        config = marky_config.read(lines)
        sheets = [config.records, config.podium]
        return Reading(sheets, bot_name=config.bot_name, score_file=config.score_file)
    else:
        kind, rows = columns.read(lines, kind or naming.kind(file_name, stem))
    zeros = frozenset(widest_fold(nick) for nick, line in rows if not any(line))
    return Reading([sheet_of(kind, rows)], len(rows), zeros)
