"""All that there is to tell about a channel's scores, for the exports and the web page.

`gather` reads each game's five boards, its records and how its leaders' totals grew, and returns
them as plain data that needs no database any more.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from sopel_casino.games.catalog import GAMES
from sopel_casino.games.scores import Feat, Scores
from sopel_casino.scoreboard.replies import When
from sopel_casino.store.bank import holdings
from sopel_casino.store.database import Database
from sopel_casino.store.scores import boards, records
from sopel_casino.store.scores.boards import Board, Ranking, names
from sopel_casino.store.scores.calendar import ALL_TIME, Calendar, Span
from sopel_casino.store.scores.summaries import Summary, catch_up
from sopel_casino.store.scores.totals import Mark, Totals, reader
from sopel_casino.store.scores.tournaments import Held, held_in

LEADERS = 5
TRAIL_GAMES = 2000
"""How far back a leader's trail goes."""


class Row(NamedTuple):
    rank: int
    player_id: int
    name: str
    totals: Totals
    known: frozenset[str] | None = None
    """The only keys that mean anything, if all of the totals were imported."""


class Standings(NamedTuple):
    key: str
    """`current`, `last`, `month`, `lastmonth` or `alltime`."""
    span: Span
    rows: list[Row]

    def column(self, key: str) -> list[int | None]:
        """None for a player whose imports did not tell it."""
        read = reader(key)
        return [read(r.totals) if r.known is None or key in r.known else None for r in self.rows]


class Record(NamedTuple):
    feat: Feat
    name: str
    mark: Mark


class Trail(NamedTuple):
    """How a leader's total grew."""

    name: str
    start: int
    """The total before the first step."""
    steps: list[tuple[int, int]]
    """A moment and the total from then on, oldest first."""
    is_whole: bool


class GameReport(NamedTuple):
    game: str
    scores: Scores
    tables: list[Standings]
    records: list[Record]
    trails: list[Trail]


class Purse(NamedTuple):
    rank: int
    name: str
    balance: int
    at_stake: int
    won: int


class Report(NamedTuple):
    channel: str
    calendar: Calendar
    now: float
    games: list[GameReport]
    purses: list[Purse] | None
    """Richest first, if chips were asked for."""
    tournaments: Sequence[Held] = ()
    """The latest first."""


def gather(
    database: Database, calendar: Calendar, channel: str, now: float, *, chips: bool = False
) -> Report:
    known: dict[int, str] = {}
    with database.kept_open():
        games = [_Reporter(database, calendar, channel, game, known).report(now) for game in GAMES]
    with database.read() as connection:
        tournaments = held_in(connection, channel)
    purses = _purses(database, games) if chips else None
    return Report(channel, calendar, now, games, purses, tournaments)


def _purses(database: Database, games: list[GameReport]) -> list[Purse]:
    """Of those on this channel's boards only: a page tells nothing of other channels' people."""
    players = {row.player_id: row.name for game in games for row in game.tables[-1].rows}
    with database.read() as connection:
        held = {who: has for who, has in holdings(connection).items() if who in players}
    ranking = Ranking({who: has.wallet.balance for who, has in held.items()})
    return [
        Purse(rank, players[who], balance, held[who].at_stake, held[who].won)
        for rank, who, balance in ranking.top(len(ranking))
    ]


class _Reporter:
    """Each part is read in its own transaction, because on SQLite a reader holds up writers."""

    def __init__(
        self, database: Database, calendar: Calendar, channel: str, game: str, known: dict[int, str]
    ) -> None:
        """`known` gains each name that is looked up, for the other games' reports."""
        self._database = database
        self._calendar = calendar
        self._channel = channel
        self._game = game
        self._scores = GAMES[game].scores
        self._score = reader(self._scores.ranked_by.key)
        self._names = known

    def report(self, now: float) -> GameReport:
        month = self._calendar.month(now)
        spans = {when.value: when.span(self._calendar, now) for when in (When.CURRENT, When.LAST)}
        spans |= {"month": month, "lastmonth": month.previous, When.ALL_TIME.value: ALL_TIME}
        tables = [self._table(key, span) for key, span in spans.items()]
        return GameReport(
            self._game, self._scores, tables, self._records(), self._trails(tables[-1])
        )

    def _trails(self, all_time: Standings) -> list[Trail]:
        """The leaders'; or, if all their scores are imported, those of the best who won here."""
        scorers = [row for row in all_time.rows if self._score(row.totals) > 0]
        trails = [self._trail(row) for row in scorers[:LEADERS]]
        if any(trail.steps for trail in trails):
            return trails
        winners = [row for row in scorers if row.totals.streak]
        return [self._trail(row) for row in winners[:LEADERS]]

    def _table(self, key: str, span: Span) -> Standings:
        with self._board() as board:
            everyone = board.everyone(span)
            known = boards.known_columns(board, span)
        self._learn_names(set(everyone))
        ranking = Ranking({who: self._score(has) for who, has in everyone.items()})
        rows = [
            Row(rank, player_id, self._names[player_id], everyone[player_id], known.get(player_id))
            for rank, player_id, _ in ranking.top(len(ranking))
        ]
        return Standings(key, span, rows)

    def _records(self) -> list[Record]:
        with self._board() as board:
            held = records.standing(board, ALL_TIME)
        self._learn_names({mark.player_id for mark in held.values()})
        return [
            Record(feat, self._names[held[feat].player_id], held[feat])
            for feat in self._scores.records
            if feat in held
        ]

    def _trail(self, leader: Row) -> Trail:
        # The total is read again, so that it matches the games if one has ended meanwhile.
        player_id = leader.player_id
        with self._board() as board:
            total = self._score(board.totals(ALL_TIME, player_id))
            played = board.summary.history.of_player(player_id, board.summary.through, TRAIL_GAMES)
        gained = Totals()
        gains = []
        for seat in sorted(played, key=lambda seat: seat.ended_at):
            gained.add([seat], self._scores)
            gains.append((seat.ended_at, self._score(gained)))
        start = total - (gains[-1][1] if gains else 0)
        steps = [(moment, start + gain) for moment, gain in gains]
        return Trail(leader.name, start, steps, len(played) < TRAIL_GAMES)

    def _learn_names(self, player_ids: set[int]) -> None:
        if unknown := player_ids - self._names.keys():
            with self._database.read() as connection:
                self._names |= names(connection, unknown)

    @contextmanager
    def _board(self) -> Iterator[Board]:
        """With every game counted. That is checked each time, as a recount can begin at any."""
        which = self._calendar, self._channel, self._game
        while True:
            with self._database.read() as connection:
                summary = Summary.find(connection, *which)
                if summary.is_current():
                    yield Board(summary)
                    return
            catch_up(self._database, *which)
