"""Seats that cannot play: whose doing it is, and so who pays when the wait is over."""

from sopel_casino.core.messages import Obstacle
from sopel_casino.core.people import Person
from sopel_casino.tables import seating
from sopel_casino.tables.draft import Draft
from sopel_casino.tables.exits import leaving
from sopel_casino.tables.model.seats import Seat


def player_behind(draft: Draft, person: Person | None) -> int:
    """The record of the seat that this person plays or played, from any connection; else 0."""
    if person is None:
        return 0
    seats = seating.seats_of(draft, person)
    seats.sort(key=lambda seat: (seat.contact != person.contact, seat.left))  # hosts are shared
    return seats[0].player_id if seats else 0


def release(draft: Draft, seat: Seat) -> None:
    """The seat's hold has run out."""
    table, reach = draft.table, draft.clocks.reach(seat)
    culprit = _seat_of(draft, seat.kicked_by)
    is_cut_off = reach.obstacle is Obstacle.TARGET_LIMIT or (
        reach.obstacle and not (seat.moved or reach.has_had_cards)
    )
    if not table.is_under_way or culprit is seat:
        leaving.depart(draft, seat)
    elif is_cut_off:
        leaving.excuse(draft, seat)
    elif seat.has_alibi and not table.format.against_house:
        leaving.excuse(draft, seat, culprit)
    else:
        leaving.depart(draft, seat)


def _seat_of(draft: Draft, player: int) -> Seat | None:
    """The latest, even a vacated one: its owner may still have a stake to get back."""
    seats = reversed(draft.table.seats)
    return next((seat for seat in seats if player and seat.player_id == player), None)
