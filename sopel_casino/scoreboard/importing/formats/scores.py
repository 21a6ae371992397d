"""What a player's numbers mean in each bot's file."""

from collections.abc import Iterable, Mapping

from sopel_casino.scoreboard.importing.errors import BadFile
from sopel_casino.scoreboard.importing.formats import cells
from sopel_casino.store.names import widest_fold
from sopel_casino.store.scores.sheets import Kind, Line, Sheet

TWENTY_ONES = "wins of 21"
COLUMNS = {
    Kind.MARKY: ("nick", "wins", "points", TWENTY_ONES),
    Kind.UNOBOT: ("nick", "games", "wins", "points", "playtime"),
}
"""In the order of the file. The last of each is optional."""


def line_of(kind: Kind, row: Mapping[str, str], number: int) -> Line:
    def value(column: str) -> int:
        if column not in row:
            raise BadFile(f"{column} is missing", number)
        return cells.whole(row[column], column, number)

    if kind is Kind.UNOBOT:
        games, wins, points = value("games"), value("wins"), value("points")
        if wins > games:
            raise BadFile(f"more wins ({wins}) than games ({games})", number)
        return Line(games, wins, games - wins, points)
    wins, points = value("wins"), value("points")
    twenty_ones = value(TWENTY_ONES) if row.get(TWENTY_ONES) else 0
    if twenty_ones > wins:
        raise BadFile(f"more {TWENTY_ONES} ({twenty_ones}) than wins ({wins})", number)
    return winners_line(wins, points, twenty_ones)


def winners_line(wins: int, points: int, twenty_ones: int = 0) -> Line:
    """Marky's bot counts no losses, so the games that we know of are the ones won."""
    return Line(max(wins, 1 if points else 0), wins, 0, points, twenty_ones)


def sheet_of(kind: Kind, rows: Iterable[tuple[str, Line]]) -> Sheet:
    """Nicks that differ only in case are added up. A row of zeros, like the bot's, is no player."""
    sheet = Sheet(kind)
    for nick, line in rows:
        if any(line):
            name = widest_fold(nick)
            sheet.spellings.setdefault(name, nick)
            sheet.lines[name] = line.plus(sheet.lines[name]) if name in sheet.lines else line
    return sheet
