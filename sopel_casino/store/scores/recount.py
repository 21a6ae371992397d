"""Putting the summaries right when they lack games, or their history has changed.

After a merge or a void that concerns few games, the players in question are counted again on the
spot. Otherwise the summary starts afresh. A `Recount` then fills it off the games' thread, as it
does for a new calendar. Each of its steps is a transaction of its own, so one that was cut short
goes on where it stopped.
"""

import threading
from collections.abc import Collection, Iterator

import sqlalchemy as sa
from sqlalchemy.engine import Connection

from sopel_casino.core.log import LOGGER
from sopel_casino.games.catalog import GAMES
from sopel_casino.store.database import Database, Unavailable
from sopel_casino.store.scores import history, pacing, schema, summaries
from sopel_casino.store.scores.calendar import ALL_TIME, Calendar
from sopel_casino.store.scores.schema import records, totals
from sopel_casino.store.scores.summaries import Summary
from sopel_casino.store.scores.totals import best_marks, count

RETRY_SECONDS = 5
_SUMMARIES = schema.summaries.c
MOST_SEATS = 1000
"""As many are counted while a move may be waiting."""


def after_merge(connection: Connection, old: int, new: int) -> None:
    """Give one player another's scores."""
    if old == new:
        return
    for table in (schema.seats, records, schema.imported_totals, schema.imported_records):
        connection.execute(table.update().where(table.c.player_id == old).values(player_id=new))
    counted_old = sa.select(totals.c.player_id).where(
        totals.c.summary_id == _SUMMARIES.id,
        totals.c.span == ALL_TIME.key,
        totals.c.player_id == old,
    )
    # Streaks and best periods do not add up, so the joined history is counted again.
    for summary in _summaries(connection, counted_old.exists()):
        if not _count_again(summary, [old, new]):
            summary.start_afresh()


def after_void(
    connection: Connection, channel: str, game: str, ids: Collection[int], players: Collection[int]
) -> None:
    """The games with these ids, which these players sat in, have left the history."""
    here = (_SUMMARIES.channel == channel) & (_SUMMARIES.game == game)
    for summary in _summaries(connection, here & (_SUMMARIES.through >= min(ids))):
        best_months = [feat.key for feat, _ in summary.scores.month_records]
        in_doubt = sa.and_(
            records.c.summary_id == summary.id,
            records.c.player_id.in_(players),
            records.c.game_id.in_(ids) | records.c.feat.in_(best_months),
        )
        open_records = connection.execute(sa.select(records).where(in_doubt)).all()
        connection.execute(records.delete().where(in_doubt))
        if not _count_again(summary, players):
            summary.start_afresh()
            continue
        for span in {row.span for row in open_records}:
            _award(summary, span, {row.feat for row in open_records if row.span == span})


def _summaries(
    connection: Connection, which: "sa.sql.ColumnElement[sa.Boolean]"
) -> Iterator[Summary]:
    in_use = sa.select(schema.summaries).where(which, _SUMMARIES.period_days > 0)
    rows = connection.execute(in_use.where(_SUMMARIES.game.in_(GAMES))).all()
    return (Summary.of_row(connection, row) for row in rows)


def _count_again(summary: Summary, players: Collection[int]) -> bool:
    """False, with nothing done, if they have played too much."""
    played = []
    for player in players:
        played += summary.history.of_player(player, summary.through, MOST_SEATS + 1)
        if len(played) > MOST_SEATS:
            return False
    theirs = (totals.c.summary_id == summary.id) & totals.c.player_id.in_(players)
    summary.connection.execute(totals.delete().where(theirs))
    played.sort(key=lambda seat: seat.game_id)
    count(summary.connection, summary.id, summary.calendar, summary.scores, played)
    return True


def _award(summary: Summary, span: str, keys: Collection[str]) -> None:
    """Give these records to whoever has the best mark now."""
    connection, ours = summary.connection, {"summary_id": summary.id, "span": span}
    connection.execute(records.delete().filter_by(**ours).where(records.c.feat.in_(keys)))
    feats = [feat for feat in summary.scores.records if feat.key in keys]
    for feat, mark in best_marks(connection, summary.id, span, feats, with_hidden=True).items():
        connection.execute(records.insert(), {**ours, "feat": feat.key, **mark._asdict()})


class Recount:
    def __init__(self, database: Database, calendar: Calendar) -> None:
        self._database = database
        self._calendar = calendar
        self._closed = threading.Event()
        self._lock = threading.Lock()
        self._is_wanted = False
        self._thread: threading.Thread | None = None

    def start_if_needed(self) -> None:
        """For a bot that is starting. It counts nothing on this thread."""
        boards = self._boards()
        with self._database.read() as connection:
            found = (Summary.find(connection, self._calendar, *board) for board in boards)
            if summaries.first_retired(connection) or not all(s.is_near() for s in found):
                self.wake()

    def resume_after_correction(self) -> None:
        """A summary that has started afresh leaves a retired one."""
        with self._database.read() as connection:
            if summaries.first_retired(connection):
                self.wake()

    def wake(self) -> None:
        """Any thread may ask, and never waits."""
        with self._lock:
            self._is_wanted = True
            if self._thread is None and not self._closed.is_set():
                self._thread = threading.Thread(target=self._work, name="casino-count", daemon=True)
                self._thread.start()

    def wait(self) -> None:
        if thread := self._thread:
            thread.join()

    def close(self) -> None:
        self._closed.set()
        self.wait()

    def run(self) -> None:
        """All of it, on the caller's thread."""
        for channel, game in self._boards():
            if self._closed.is_set():
                return
            for _step in summaries.steps(self._database, self._calendar, channel, game):
                if self._closed.is_set():
                    return
        while not self._closed.is_set():
            with self._database.read() as connection:
                if summaries.first_retired(connection) is None:
                    return
            with pacing.step(self._database) as connection:
                summaries.sweep_some(connection)

    def _boards(self) -> list[tuple[str, str]]:
        with self._database.read() as connection:
            # A later release, with more games, may share the database.
            return [board for board in history.boards(connection) if board[1] in GAMES]

    def _work(self) -> None:
        with self._database.kept_open():
            while self._take():
                try:
                    self.run()
                except Unavailable:
                    self._closed.wait(RETRY_SECONDS)
                    self.wake()
                except Exception:
                    LOGGER.exception("The scores could not be counted")

    def _take(self) -> bool:
        with self._lock:
            is_wanted, self._is_wanted = self._is_wanted and not self._closed.is_set(), False
            if not is_wanted:
                self._thread = None
            return is_wanted
