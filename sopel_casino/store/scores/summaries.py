"""Running totals of a channel's games under one calendar.

A summary remembers the last game that it has counted. Counting the games after that one is all
it takes to record a game, to follow a bot with another calendar, and to start afresh.
One that is beyond repair is retired, by a negative `period_days`, and swept away bit by bit.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import sqlalchemy as sa
from sqlalchemy.engine import Connection, Row

from sopel_casino.games.catalog import GAMES
from sopel_casino.games.scores import Scores, SeatResult
from sopel_casino.store.database import Database
from sopel_casino.store.names import widest_fold
from sopel_casino.store.scores import pacing
from sopel_casino.store.scores.calendar import ALL_TIME, Calendar
from sopel_casino.store.scores.history import History
from sopel_casino.store.scores.schema import imported_totals, imports, records, summaries, totals
from sopel_casino.store.scores.totals import count

GAMES_PER_STEP = 100
_ROWS_PER_SWEEP = 2000
_STATE = ("id", "through", "greeted_at")

# Built once: every command, deal and result runs it, and building costs more than running.
_FIND = sa.select(*(summaries.c[name] for name in _STATE)).filter_by(
    **{name: sa.bindparam(name) for name in ("channel", "game", "timezone", "period_days")}
)
_SAVE = summaries.update().where(summaries.c.id == sa.bindparam("summary"))


@dataclass
class Summary:
    connection: Connection
    calendar: Calendar
    channel: str
    game: str
    id: int
    """0 if it has never been `opened`, and so reads as empty."""
    through: int
    greeted_at: int
    """When the channel was last told how a month or a period had ended."""

    @classmethod
    def find(cls, connection: Connection, calendar: Calendar, channel: str, game: str) -> "Summary":
        row = connection.execute(_FIND, _key(calendar, channel, game)).first()
        return cls(connection, calendar, widest_fold(channel), game, *(row or (0, 0, 0)))

    @classmethod
    def of_row(cls, connection: Connection, row: Row) -> "Summary":
        calendar = Calendar(row.timezone, row.period_days)
        return cls(connection, calendar, row.channel, row.game, *(row[name] for name in _STATE))

    @classmethod
    def opened(
        cls, connection: Connection, calendar: Calendar, channel: str, game: str
    ) -> "Summary":
        """Like `find`, for a writer."""
        summary = cls.find(connection, calendar, channel, game)
        if not summary.id:
            # A change of calendar is no reason to repeat old news.
            _, summary.greeted_at = summary.history.latest()
            summary._insert()
        return summary

    @property
    def scores(self) -> Scores:
        return GAMES[self.game].scores

    @cached_property
    def history(self) -> History:
        return History(self.connection, self.channel, self.game)

    def is_current(self) -> bool:
        latest, _ = self.history.latest()
        return latest <= self.through

    def is_near(self) -> bool:
        """Whether one step would make it current."""
        return len(self.history.ids_after(self.through, GAMES_PER_STEP + 1)) <= GAMES_PER_STEP

    def progress(self) -> float:
        """Roughly the share of the games that it has counted."""
        (latest, _), first = self.history.latest(), self.history.ids_after(0, 1)
        if latest <= self.through:
            return 1.0
        return max(0, self.through - first[0]) / max(1, latest - first[0])

    def start_afresh(self) -> None:
        """At once, however large it is."""
        self._save(period_days=-self.id)
        self._insert()

    def advance(self, games: int | None = None) -> bool:
        """Count some more games, and say whether that was all of them."""
        if self.is_current():
            return True
        self.add(self.history.after(self.through, games or GAMES_PER_STEP))
        return self.is_current()

    def add(self, played: Sequence[SeatResult]) -> None:
        """Count the seats that come next in the history."""
        count(self.connection, self.id, self.calendar, self.scores, played)
        self.through = played[-1].game_id
        self._save(through=self.through)

    def greet(self, now: float) -> None:
        self.greeted_at = int(now)
        self._save(greeted_at=self.greeted_at)

    def _insert(self) -> None:
        self.through = 0
        row = _key(self.calendar, self.channel, self.game)
        row |= {name: getattr(self, name) for name in _STATE[1:]}
        self.id = self.connection.execute(summaries.insert(), row).inserted_primary_key[0]

    def _save(self, **values: int) -> None:
        self.connection.execute(_SAVE, {"summary": self.id, **values})


def catch_up(database: Database, calendar: Calendar, channel: str, game: str) -> None:
    """Bring a summary up to date. It takes the write lock only if there is something to count."""
    for _step in steps(database, calendar, channel, game):
        pass


def steps(database: Database, calendar: Calendar, channel: str, game: str) -> Iterator[None]:
    """`catch_up`, for a caller who may want to stop between two transactions."""
    with database.read() as connection:
        done = Summary.find(connection, calendar, channel, game).is_current()
    while not done:
        with pacing.step(database) as connection:
            done = Summary.opened(connection, calendar, channel, game).advance()
        if not done:
            yield


def players_in(channels: Iterable[str]) -> "sa.sql.Select":
    """Selects the ids of those on any of these channels' boards, by play or by import."""
    folded = [widest_fold(channel) for channel in channels]
    in_use = sa.select(summaries.c.id).where(summaries.c.channel.in_(folded))
    played = sa.select(totals.c.player_id).where(
        totals.c.summary_id.in_(in_use.where(summaries.c.period_days > 0)),
        totals.c.span == ALL_TIME.key,
    )
    live = sa.select(imports.c.id).where(imports.c.channel.in_(folded), imports.c.live)
    imported = sa.select(imported_totals.c.player_id).where(imported_totals.c.import_id.in_(live))
    return sa.select(sa.union(played, imported).subquery())


def first_retired(connection: Connection) -> int | None:
    query = sa.select(summaries.c.id).where(summaries.c.period_days < 0).limit(1)
    found: int | None = connection.scalar(query)
    return found


def sweep_some(connection: Connection) -> None:
    """Delete a step's worth of a retired summary."""
    retired = first_retired(connection)
    theirs, player = totals.c.summary_id == retired, totals.c.player_id
    some = sa.select(player).where(theirs).order_by(player).limit(_ROWS_PER_SWEEP)
    if players := connection.scalars(some).all():
        connection.execute(totals.delete().where(theirs, player.in_(set(players))))
    else:
        connection.execute(records.delete().where(records.c.summary_id == retired))
        connection.execute(summaries.delete().where(summaries.c.id == retired))


def _key(calendar: Calendar, channel: str, game: str) -> dict[str, str | int]:
    return {
        "channel": widest_fold(channel),
        "game": game,
        "timezone": calendar.timezone,
        "period_days": calendar.period_days,
    }
