"""Seats that cannot play: whose doing it is, and so who pays when the wait is over."""

from sopel_casino.core.host import Restriction
from sopel_casino.core.messages import Obstacle
from sopel_casino.core.people import Person
from sopel_casino.core.phrases import Text
from sopel_casino.tables import seating
from sopel_casino.tables.draft import Draft
from sopel_casino.tables.exits import leaving, voiding
from sopel_casino.tables.model.seats import Seat


def restriction_on(draft: Draft, seat: Seat) -> Restriction | None:
    table = draft.table
    return None if table.guest else draft.host.restriction_on(table.channel, seat)


def player_behind(draft: Draft, person: Person | None) -> int:
    """The record of the seat that this person plays or played, from any connection; else 0."""
    if person is None:
        return 0
    seats = seating.seats_of(draft, person)
    seats.sort(key=lambda seat: (seat.contact != person.contact, seat.left))  # hosts are shared
    return seats[0].player_id if seats else 0


def blame(draft: Draft, seat: Seat, player: int) -> None:
    """The seat has just gone away, by the doing of this record if it is another's."""
    if draft.table.is_under_way and player != seat.player_id:
        seat.kicked_by = seat.kicked_by or player


def note_blocker(draft: Draft, person: Person) -> None:
    draft.table.blocked_by = draft.table.blocked_by or player_behind(draft, person)


def is_unvoiced(draft: Draft, seat: Seat) -> bool:
    restriction = restriction_on(draft, seat)
    return restriction is not None and restriction.obstacle is Obstacle.MODERATED


def release(draft: Draft, seat: Seat) -> None:
    """The seat's hold has run out."""
    table, reach = draft.table, draft.clocks.reach(seat)
    ban = _ban_that_befell(draft, seat)
    culprit = _seat_of(draft, seat.kicked_by or player_behind(draft, ban.by if ban else None))
    is_cut_off = reach.obstacle is Obstacle.TARGET_LIMIT or (
        reach.obstacle and not (seat.moved or reach.has_had_cards)
    )
    if not table.is_under_way or culprit is seat:
        leaving.depart(draft, seat)
    elif is_cut_off:
        leaving.excuse(draft, seat)
    elif (seat.kicked_by or ban) and not table.format.against_house:
        leaving.excuse(draft, seat, culprit)
    else:
        leaving.depart(draft, seat)


def give_up(draft: Draft, why: Text) -> None:
    """One of the players has kept the table out of reach for good, and loses as a leaver would."""
    table = draft.table
    culprit = _seat_of(draft, table.blocked_by)
    draft.news.lead_with(why)
    if culprit and table.buy_in and table.is_dealt:
        victims = [seat for seat in voiding.contenders(table) if seat is not culprit]
        voiding.void_at_cost(draft, culprit, victims)
    leaving.call_off(draft, [culprit] if culprit else [])


def note_unvoiced_return(draft: Draft) -> None:
    """Going away and coming back without voice holds up the table as well as a mode does."""
    table = draft.table
    for seat in table.people:
        if seat.away and is_unvoiced(draft, seat):
            table.blocked_by = table.blocked_by or seat.kicked_by or seat.player_id


def _ban_that_befell(draft: Draft, seat: Seat) -> Restriction | None:
    """Not one that is older than the table, or that the player has taken a new nick to match."""
    restriction, clocks = restriction_on(draft, seat), draft.clocks
    if restriction is None or clocks.reach(seat).walked_into_ban:
        return None
    return restriction if restriction.age <= clocks.age else None


def _seat_of(draft: Draft, player: int) -> Seat | None:
    """The latest, even a vacated one: its owner may still have a stake to get back."""
    seats = reversed(draft.table.seats)
    return next((seat for seat in seats if player and seat.player_id == player), None)
