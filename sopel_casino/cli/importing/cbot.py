"""CBot's scores: its `stats.dat`, and the JSON that it writes for its web scoreboard.

`stats.dat` is little-endian: a 16-bit version, three boards (this period, the last, all time) and
the time at which the period ends. Version 3 adds two lists of streaks. A board or a list is a
16-bit count and its rows, and a row is a name and its numbers. Only the all-time board is imported.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from io import BytesIO
from struct import Struct
from typing import NamedTuple

from sopel_casino.cli.importing import columns
from sopel_casino.cli.importing.sheets import BadFile, Claim, ScoreRow, Sheet, SheetKind
from sopel_casino.core.text import quoted
from sopel_casino.games.uno.scores import HIGHEST

_SHORT = Struct("<h")
_TIME = Struct("<q")
# Each gives the numbers of a `CBotPlayer`, and skips times, streaks, places and best periods.
_OLD_ROW = Struct("<q4i12xq")
_PERIOD_ROW = Struct("<q4i8xq8x")
_ALL_TIME_ROW = Struct("<q4i8xq72x")
_BOARDS = {2: [_OLD_ROW] * 3, 3: [_OLD_ROW] * 3, 4: [_PERIOD_ROW, _PERIOD_ROW, _ALL_TIME_ROW]}

_LARGEST = 999_999_999


class CBotPlayer(NamedTuple):
    name: str
    points: int
    """Below zero after enough penalties for quitting."""
    plays: int
    wins: int
    losses: int
    best_game: int
    challenge: int


def is_stats_dat(data: bytes, file_name: str) -> bool:
    """No text begins as a small 16-bit number does."""
    return bool(re.match(rb"[\x01-\x08]\x00", data)) or file_name.lower().endswith("stats.dat")


def from_stats_dat(data: bytes) -> list[CBotPlayer]:
    stream = _Stream(data)
    (version,) = stream.numbers(_SHORT)
    if version not in _BOARDS:
        raise BadFile(f"it begins as version {version}, and CBot's stats.dat has version 2, 3 or 4")
    *_, all_time = [stream.rows(layout) for layout in _BOARDS[version]]
    stream.numbers(_TIME)
    for _streaks in range(2 if version == 3 else 0):
        stream.rows(_SHORT)
    if stream.left:
        raise BadFile("damaged: it goes on after the end of its scores")
    return [CBotPlayer(name, *numbers) for name, numbers in all_time]


def from_json(cells: Mapping[str, str]) -> CBotPlayer:
    """One row of the web scoreboard, which has no best game."""
    name, numbers = cells.get("name", ""), {"best_game": 0}
    for key in ("points", "plays", "wins", "losses", "challenge"):
        cell = cells.get(key, "")
        size = columns.whole(cell.removeprefix("-"), f"{quoted(name)}: {key}", None)
        numbers[key] = -size if cell.startswith("-") else size
    return CBotPlayer(name, **numbers)


def sheet_of(players: Iterable[CBotPlayer]) -> Sheet:
    ranked = sorted(players, key=lambda player: -player.best_game)
    sheet = Sheet.of(SheetKind.CBOT, ((columns.nick(p.name, None), _row(p)) for p in ranked))
    sheet.claims = [Claim(HIGHEST, False, p.name, p.best_game) for p in ranked if p.best_game > 0]
    return sheet


def _row(player: CBotPlayer) -> ScoreRow:
    name, points, plays, wins, losses, best_game, challenge = player
    sizes = (abs(points), plays, wins, losses, abs(best_game), abs(challenge))
    if not all(0 <= size <= _LARGEST for size in sizes):
        raise BadFile(f"damaged: {quoted(name)} has a number that no game could have made")
    # CBot counts a game at the deal, so not for someone who joined it later.
    return ScoreRow(max(plays, wins + losses), wins, losses, points, caught=points - challenge)


class _Stream:
    def __init__(self, data: bytes) -> None:
        self._file = BytesIO(data)
        self.left = len(data)

    def numbers(self, layout: Struct) -> tuple[int, ...]:
        return layout.unpack(self._take(layout.size))

    def rows(self, layout: Struct) -> list[tuple[str, tuple[int, ...]]]:
        (count,) = self.numbers(_SHORT)
        if not 0 <= count * layout.size <= self.left:
            raise BadFile(f"cut short or damaged: it has no room for the {count:,} rows it claims")
        return [(self._name(), self.numbers(layout)) for _ in range(count)]

    def _name(self) -> str:
        """Its length has seven bits to a byte, and the eighth says that another follows."""
        (length,) = self._take(1)
        if length >= 0x80:
            length += (self._take(1)[0] << 7) - 0x80
        try:
            return unicodedata.normalize("NFC", self._take(length).decode())
        except UnicodeDecodeError:
            raise BadFile("damaged: a name in it is not text") from None

    def _take(self, size: int) -> bytes:
        if size > self.left:
            raise BadFile("cut short or damaged: it ends in the middle of its scores")
        self.left -= size
        return self._file.read(size)
