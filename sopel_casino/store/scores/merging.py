"""Giving one player another's scores."""

import sqlalchemy as sa
from sqlalchemy.engine import Connection

from sopel_casino.games.catalog import GAMES
from sopel_casino.store.scores import schema
from sopel_casino.store.scores.calendar import ALL_TIME, Calendar
from sopel_casino.store.scores.counting import count
from sopel_casino.store.scores.history import History
from sopel_casino.store.scores.schema import summaries, totals


def merge_scores(connection: Connection, old: int, new: int) -> None:
    if old == new:
        return
    for table in (schema.seats, schema.records, schema.imported_totals, schema.imported_records):
        connection.execute(table.update().where(table.c.player_id == old).values(player_id=new))

    counted_old = sa.select(totals.c.player_id).where(
        totals.c.summary_id == summaries.c.id,
        totals.c.span == ALL_TIME.key,
        totals.c.player_id == old,
    )
    # Streaks and best periods do not add up, so the joined history is counted again.
    for summary in connection.execute(sa.select(summaries).where(counted_old.exists())).all():
        connection.execute(
            totals.delete().where(
                totals.c.summary_id == summary.id, totals.c.player_id.in_([old, new])
            )
        )
        played = History(connection, summary.channel, summary.game).of_player(new, summary.through)
        calendar = Calendar(summary.timezone, summary.period_days)
        count(connection, summary.id, calendar, GAMES[summary.game].scores, played)
