"""Telling the old bot itself from its players."""

from collections.abc import Iterable, Sequence

from sopel_casino.games.uno.scores import FASTEST, HIGHEST, MOST_CARDS
from sopel_casino.scoreboard.importing.reading import Reading
from sopel_casino.store.names import widest_fold

# Each month Marky's bot gives these records to its own nick, for the players to beat.
_PLACEHOLDERS = {(FASTEST.key, 60), (HIGHEST.key, 100), (MOST_CARDS.key, 100)}


def placeholder_holders(readings: Iterable[Reading]) -> list[str]:
    claims = (claim for reading in readings for sheet in reading.sheets for claim in sheet.claims)
    return list(dict.fromkeys(c.name for c in claims if (c.feat.key, c.value) in _PLACEHOLDERS))


def has_only_zeros(nick: str, readings: Sequence[Reading]) -> bool:
    name = widest_fold(nick)
    has_scored = any(name in sheet.lines for reading in readings for sheet in reading.sheets)
    return not has_scored and any(name in reading.zeros for reading in readings)
