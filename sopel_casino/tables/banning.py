"""What `!casino ban` does at a table.

It keeps people from sitting down, and takes nobody out of play. So it costs its target no stake and
no loss, and wins nothing for whoever sets it.
"""

from sopel_casino.core.bridged import is_bridged
from sopel_casino.core.people import Request
from sopel_casino.tables import ending, leaving, seating
from sopel_casino.tables.change import Change
from sopel_casino.tables.seats import Alibi, Member, Seat
from sopel_casino.tables.table import Phase, Table


class Banned(Exception):
    """The command is refused, and nothing changed."""

    def __init__(self, channel: str) -> None:
        super().__init__(channel)
        self.channel = channel


def is_bound(table: Table, seat: Seat) -> bool:
    """Whether going now would cost the seat something."""
    if table.series.is_drop_in:
        return table.is_dealt and not seat.sits_out
    return table.is_under_way


def may_finish(change: Change, request: Request) -> bool:
    """Whether a banned person still has a part in the game."""
    table = change.table
    if seat := table.seat_of(request.person.contact):
        return is_bound(table, seat)
    # Under `late_join`, whoever has paid into the pot can come back to play for it.
    return bool(table.ante and table.admits_into_hand and seating.held_by(change, request.person))


def turn_away(change: Change) -> None:
    """Take back every word that the banned gave for a next hand, and unseat those who are free."""
    table = change.table

    def is_banned(member: Member) -> bool:
        return change.around.bans(table.channel, member)

    if not any(map(is_banned, table.members)):
        return
    table.expected = [seat for seat in table.expected if seat.computer or not is_banned(seat)]
    table.queue = [seat for seat in table.queue if not is_banned(seat)]
    if table.opener and is_banned(table.opener):
        table.opener = None
    for seat in [seat for seat in table.people if is_banned(seat)]:
        seat.auto = None
        is_seated = table.phase is not Phase.CLOSED and table.seats_now(seat)
        if is_seated and not is_bound(table, seat):
            leaving.depart(change, seat)
        elif is_seated and is_bridged(seat):  # the ban takes their browser, and so their cards
            seat.alibi = seat.alibi or Alibi()
    if table.phase is Phase.LOBBY and not (table.people or table.opener):
        change.news.lead_with(ending.TABLE_CLOSES)
        ending.give_up_lobby(change)
