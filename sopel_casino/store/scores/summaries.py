"""Running totals of a channel's games under one calendar.

A summary remembers the last game that it has counted. Counting the games after that one is all
it takes to record a game, to follow a bot with another calendar, and to start afresh.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import sqlalchemy as sa
from sqlalchemy.engine import Connection

from sopel_casino.games.catalog import GAMES
from sopel_casino.games.scores import Scores, Seat
from sopel_casino.store.database import Database
from sopel_casino.store.names import widest_fold
from sopel_casino.store.scores import pacing
from sopel_casino.store.scores.calendar import Calendar
from sopel_casino.store.scores.counting import count
from sopel_casino.store.scores.history import History
from sopel_casino.store.scores.schema import summaries

GAMES_PER_STEP = 500

# Built once: every command, deal and result runs it, and building costs more than running.
_FIND = sa.select(summaries.c.id, summaries.c.through, summaries.c.greeted_at).filter_by(
    **{name: sa.bindparam(name) for name in ("channel", "game", "timezone", "period_days")}
)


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
    def opened(
        cls, connection: Connection, calendar: Calendar, channel: str, game: str
    ) -> "Summary":
        """Like `find`, for a writer."""
        summary = cls.find(connection, calendar, channel, game)
        if not summary.id:
            # A change of calendar is no reason to repeat old news.
            _, summary.greeted_at = summary.history.latest()
            row = _key(calendar, channel, game) | {"through": 0, "greeted_at": summary.greeted_at}
            summary.id = connection.execute(summaries.insert(), row).inserted_primary_key[0]
        return summary

    @property
    def scores(self) -> Scores:
        return GAMES[self.game].scores

    @cached_property
    def history(self) -> History:
        return History(self.connection, self.channel, self.game)

    def is_current(self) -> bool:
        latest, _ = self.history.latest()
        return latest == self.through

    def advance(self, games: int | None = None) -> bool:
        """Count some more games, and say whether that was all of them."""
        if self.is_current():
            return True
        self.add(self.history.after(self.through, games or GAMES_PER_STEP))
        return self.is_current()

    def add(self, played: Sequence[Seat]) -> None:
        """Count the seats that come next in the history."""
        count(self.connection, self.id, self.calendar, self.scores, played)
        self.through = played[-1].game_id
        self._save(through=self.through)

    def greet(self, now: float) -> None:
        self.greeted_at = int(now)
        self._save(greeted_at=self.greeted_at)

    def _save(self, **values: int) -> None:
        self.connection.execute(summaries.update().where(summaries.c.id == self.id), values)


def catch_up(database: Database, calendar: Calendar, channel: str, game: str) -> None:
    """Bring a summary up to date. It takes the write lock only if there is something to count."""
    with database.read() as connection:
        done = Summary.find(connection, calendar, channel, game).is_current()
    while not done:
        with pacing.step(database) as connection:
            done = Summary.opened(connection, calendar, channel, game).advance()


def _key(calendar: Calendar, channel: str, game: str) -> dict[str, str | int]:
    return {
        "channel": widest_fold(channel),
        "game": game,
        "timezone": calendar.timezone,
        "period_days": calendar.period_days,
    }
