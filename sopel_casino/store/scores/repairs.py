"""Putting the summaries right after their history has changed.

Where few games are concerned, the players in question are counted again on the spot. Otherwise the
summary starts afresh, and a `Recount` fills it.
"""

from collections.abc import Collection, Iterator

import sqlalchemy as sa
from sqlalchemy.engine import Connection

from sopel_casino.games.catalog import GAMES
from sopel_casino.store.scores import schema
from sopel_casino.store.scores.calendar import ALL_TIME
from sopel_casino.store.scores.counting import count
from sopel_casino.store.scores.feats import best_marks
from sopel_casino.store.scores.schema import records, summaries, totals
from sopel_casino.store.scores.summaries import Summary

MOST_SEATS = 1000
"""As many are counted while a move may be waiting."""


def after_merge(connection: Connection, old: int, new: int) -> None:
    """Give one player another's scores."""
    if old == new:
        return
    for table in (schema.seats, records, schema.imported_totals, schema.imported_records):
        connection.execute(table.update().where(table.c.player_id == old).values(player_id=new))
    counted_old = sa.select(totals.c.player_id).where(
        totals.c.summary_id == summaries.c.id,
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
    here = (summaries.c.channel == channel) & (summaries.c.game == game)
    for summary in _summaries(connection, here & (summaries.c.through >= min(ids))):
        best_months = [feat.key for feat, _ in summary.scores.month_records]
        in_doubt = sa.and_(
            records.c.summary_id == summary.id,
            records.c.player_id.in_(players),
            records.c.game_id.in_(ids) | records.c.feat.in_(best_months),
        )
        open_records = connection.execute(sa.select(records).where(in_doubt)).all()
        connection.execute(records.delete().where(in_doubt))
        if (open_records and not summary.has_marks) or not _count_again(summary, players):
            summary.start_afresh()
            continue
        for span in {row.span for row in open_records}:
            _award(summary, span, {row.feat for row in open_records if row.span == span})


def before_hiding(connection: Connection) -> None:
    """Release 1.0 kept no runners-up, so its summaries cannot tell who holds a record instead."""
    for summary in _summaries(connection, ~summaries.c.has_marks):
        summary.start_afresh()


def _summaries(
    connection: Connection, which: "sa.sql.ColumnElement[sa.Boolean]"
) -> Iterator[Summary]:
    in_use = sa.select(summaries).where(which, summaries.c.period_days > 0)
    rows = connection.execute(in_use.where(summaries.c.game.in_(GAMES))).all()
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
