"""Seats that cannot play: whose doing it is, and so who pays when the wait is over."""

from sopel_casino.chat.host import Restriction
from sopel_casino.chat.messages import Obstacle
from sopel_casino.chat.people import Person
from sopel_casino.phrases import Text
from sopel_casino.tables import seating
from sopel_casino.tables.draft import Draft
from sopel_casino.tables.exits import leaving
from sopel_casino.tables.model.seats import Seat


def restriction_on(draft: Draft, seat: Seat) -> Restriction | None:
    table = draft.table
    return None if table.guest else draft.host.restriction_on(table.channel, seat)


def player_behind(draft: Draft, person: Person | None) -> int:
    """The record of the seat that this person plays, from any connection; else 0."""
    seats = seating.seats_of(draft, person) if person else []
    return next((seat.player_id for seat in seats if not seat.left), 0)


def culprit_for(draft: Draft, seat: Seat) -> Seat | None:
    restriction = restriction_on(draft, seat)
    player = seat.kicked_by or player_behind(draft, restriction.by if restriction else None)
    return next((other for other in draft.table.people if other.player_id == player), None)


def release(draft: Draft, seat: Seat) -> None:
    """The seat's hold has run out."""
    table, reach = draft.table, draft.clocks.reach(seat)
    culprit, restriction = culprit_for(draft, seat), restriction_on(draft, seat)
    # A ban from before the deal is one that the player has walked into.
    is_barred = restriction is not None and restriction.age <= table.round.seconds(draft.now)
    is_cut_off = reach.obstacle is Obstacle.TARGET_LIMIT or (
        reach.obstacle and not (seat.moved or reach.has_had_cards)
    )
    if not table.is_under_way or culprit is seat:
        leaving.depart(draft, seat)
    elif is_cut_off:
        leaving.excuse(draft, seat)
    elif (culprit or seat.kicked_by or is_barred) and not table.format.against_house:
        leaving.excuse(draft, seat, culprit)
    else:
        leaving.depart(draft, seat)


def give_up(draft: Draft, why: Text) -> None:
    """One of the players has kept the table out of reach for good, and loses as a leaver would."""
    table = draft.table
    blockers = [seat for seat in table.people if seat.player_id == table.blocked_by]
    draft.news.lead_with(why)
    if table.buy_in:
        leaving.depart_all(draft, blockers)
    if table.is_under_way:
        leaving.call_off(draft, blockers)
