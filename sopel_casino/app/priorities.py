"""How urgent a line is, by who asked for it and what it tells."""

from sopel_casino.core.messages import Priority
from sopel_casino.core.people import Contact
from sopel_casino.tables.change import Change
from sopel_casino.tables.table import Table


def of_reply(table: Table | None, asker: Contact | None) -> Priority:
    if table is None or asker is None or table.seat_of(asker) is None:
        return Priority.BYSTANDER
    if table.guest:
        return Priority.PRIVATE_GAME
    return Priority.PLAYER if table.is_under_way else Priority.LOBBY


def of_news(before: Table, change: Change, asker: Contact | None) -> Priority:
    """`asker` is None if nobody asked."""
    table = change.table
    if table.guest:
        return Priority.PRIVATE_GAME
    if not (before.is_under_way or table.is_under_way or change.ended):
        return Priority.LOBBY
    is_same_game = (table.phase, table.seats) == (before.phase, before.seats) and (
        table.state is before.state
    )
    if asker is not None and is_same_game and table.seat_of(asker) is None:
        return Priority.BYSTANDER  # the waiting list, or a cut between hands
    return Priority.GAME
