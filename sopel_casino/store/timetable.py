"""Scheduled tournaments, and who has entered them.

Entries are staked under the schedule's id, which its table takes over at the start. A weekly one
then goes on under a new id.
"""

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.engine import Connection

from sopel_casino.store.bank import Bank
from sopel_casino.store.names import widest_fold
from sopel_casino.store.schema import entries, schedules


class Schedule(NamedTuple):
    id: str
    channel: str
    game: str
    entry: int
    starts_at: int
    reminds_at: int | None
    """None once that is done."""
    weekly: int | None
    """See `tournaments.times.Start`."""

    @property
    def due_at(self) -> int:
        return self.reminds_at or self.starts_at


class SignUp(NamedTuple):
    player_id: int
    nick: str
    account: str | None
    userhost: str


class Timetable:
    """One bot's, within one transaction."""

    def __init__(self, connection: Connection, bot: str) -> None:
        self._connection = connection
        self._bot = bot

    def upcoming(self, channel: str | None = None) -> list[Schedule]:
        """The soonest first."""
        query = sa.select(schedules).filter_by(bot=self._bot)
        if channel is not None:
            query = query.filter_by(channel=widest_fold(channel))
        rows = self._connection.execute(query.order_by(schedules.c.starts_at, schedules.c.id))
        return list(map(_schedule, rows))

    def add(self, schedule: Schedule) -> None:
        names = {"channel": widest_fold(schedule.channel), "spelling": schedule.channel}
        self._connection.execute(
            schedules.insert(), schedule._asdict() | names | {"bot": self._bot}
        )

    def note_reminder(self, schedule: Schedule) -> None:
        ours = schedules.update().filter_by(id=schedule.id)
        self._connection.execute(ours.values(reminds_at=None))

    def remove(self, schedule: Schedule) -> None:
        """Its stakes are the caller's to refund, or to hand to a table."""
        self._connection.execute(entries.delete().filter_by(schedule_id=schedule.id))
        self._connection.execute(schedules.delete().filter_by(id=schedule.id))

    def signed_up(self, schedule: Schedule) -> list[SignUp]:
        query = sa.select(*(entries.c[field] for field in SignUp._fields))
        query = query.filter_by(schedule_id=schedule.id).order_by(entries.c.player_id)
        return [SignUp(*row) for row in self._connection.execute(query)]

    def sign_up(self, schedule: Schedule, who: SignUp) -> None:
        self._connection.execute(entries.insert(), who._asdict() | {"schedule_id": schedule.id})

    def strike(self, schedule: Schedule, who: SignUp) -> None:
        theirs = entries.delete().filter_by(schedule_id=schedule.id, player_id=who.player_id)
        self._connection.execute(theirs)


def withdraw_everywhere(
    connection: Connection, bank: Bank, player: int, records: Collection[int]
) -> None:
    """`records` are the player's own, and those that were merged into it."""
    theirs = entries.c.player_id.in_(records)
    paid = sa.select(schedules.c.id, schedules.c.entry).where(schedules.c.entry > 0)
    for row in connection.execute(
        paid.where(theirs, entries.c.schedule_id == schedules.c.id)
    ).all():
        bank.stake(row.id, player, -row.entry)
    connection.execute(entries.delete().where(theirs))


def _schedule(row: sa.engine.Row) -> Schedule:
    """After `rename-channel`, the spelling is that of the old name."""
    schedule = Schedule(*(getattr(row, field) for field in Schedule._fields))
    is_current = widest_fold(row.spelling) == row.channel
    return schedule._replace(channel=row.spelling) if is_current else schedule
