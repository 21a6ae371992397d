"""A board as the page lists it: which columns, which players, and what stays blank."""

import heapq
from collections.abc import Sequence
from typing import NamedTuple

from sopel_casino.core.phrases import Text, _
from sopel_casino.games.scores import Column, Scores
from sopel_casino.scoreboard.report import Purse, Table
from sopel_casino.store.scores.calendar import ALL_TIME

ROWS = 100
_LEADERS_PER_COLUMN = 10


class Cell(NamedTuple):
    value: int
    """To sort by."""
    shown: Text | int


class Line(NamedTuple):
    rank: int
    name: str
    cells: list[Cell | None]
    """None for what is unknown."""


class Grid(NamedTuple):
    headings: list[Text]
    lines: list[Line]
    players: int
    """With those who are not listed."""

    @property
    def has_blanks(self) -> bool:
        return any(None in line.cells for line in self.lines)


def of_scores(scores: Scores, table: Table) -> Grid:
    columns = [c for c in scores.columns if table.span == ALL_TIME or not c.all_time_only]
    values = [table.column(column.key) for column in columns]
    lines = [
        Line(
            table.rows[index].rank,
            table.rows[index].name,
            [_cell(column, of[index]) for column, of in zip(columns, values, strict=True)],
        )
        for index in _listed(values)
    ]
    return Grid([column.heading for column in columns], lines, len(table.rows))


def of_chips(purses: Sequence[Purse]) -> Grid:
    # TRANSLATORS: Column headings: a wallet's balance, chips now on a table, winnings less losses.
    headings: list[Text] = [_("Chips"), _("At stake"), _("Net won")]
    values = [
        [purse.balance for purse in purses],
        [purse.at_stake for purse in purses],
        [purse.won for purse in purses],
    ]
    lines = [
        Line(purses[index].rank, purses[index].name, [Cell(of[index], of[index]) for of in values])
        for index in _listed(values)
    ]
    return Grid(headings, lines, len(purses))


def _cell(column: Column, value: int | None) -> Cell | None:
    return None if value is None else Cell(value, column.number(value))


def _listed(columns: Sequence[Sequence[int | None]]) -> list[int]:
    """The top of the board and of each column, so that sorting shows the true leaders."""
    listed = set(range(min(ROWS, len(columns[0]))))
    for column in columns:
        known = {index: value for index, value in enumerate(column) if value is not None}
        listed.update(heapq.nlargest(_LEADERS_PER_COLUMN, known, known.__getitem__))
    return sorted(listed)
