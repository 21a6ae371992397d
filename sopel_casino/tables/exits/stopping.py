"""`!stop`: who may end a game, and whose loss it then is."""

from sopel_casino.core.people import Request
from sopel_casino.core.refusal import Refusal
from sopel_casino.tables import seating
from sopel_casino.tables.draft import Draft
from sopel_casino.tables.exits import leaving
from sopel_casino.tables.model.lifecycle import Phase
from sopel_casino.tables.model.seats import Seat
from sopel_casino.tables.wording import progress, refusals, stacks

STALLED_SECONDS = 180


def stop(draft: Draft, request: Request) -> None:
    table, person = draft.table, request.person
    own_seats = seating.seats_of(draft, person)
    if table.is_under_way and table.has_chips:
        if not request.can_moderate or any(seat.stake for seat in own_seats):
            has_stack = table.buy_in and table.seat_of(person.contact)
            raise Refusal(stacks.LEAVE_INSTEAD if has_stack else refusals.CHIPS_ON_GAME)
        _close(draft, request, own_seats)
        return
    seat, people = table.seat_of(person.contact), table.people
    voters = [other for other in people if other.wants_stop or other is seat]
    needed = len(people) // 2 + 1
    is_opener = table.opened_by(person.contact)
    if table.phase is not Phase.PAUSED and draft.clocks.idle.seconds >= STALLED_SECONDS:
        _close(draft, request, [table.seats[number] for number in table.waiting().seats])
    elif seat and len(voters) >= needed:
        # Only where all who could have won agree does nobody get out of a loss.
        is_agreed = len(voters) == sum(not other.left for other in table.seats) > 1
        _close(draft, request, [] if is_agreed else voters)
    elif request.can_moderate:
        _close(draft, request, own_seats)
    elif is_opener and seat and table.is_under_way:
        leaving.depart(draft, seat)
    elif is_opener and not any(other.moved for other in table.seats):
        _close(draft, request, own_seats)
    else:
        _vote(draft, seat, len(voters), needed)


def _close(draft: Draft, request: Request, losers: list[Seat]) -> None:
    draft.news.lead_with(progress.stops(request.person.nick))
    leaving.call_off(draft, losers if draft.table.is_under_way else [])


def _vote(draft: Draft, seat: Seat | None, votes: int, needed: int) -> None:
    if seat is None:
        raise Refusal(refusals.STILL_MOVING)
    if seat.wants_stop:
        raise Refusal(refusals.already_voted(votes, needed))
    seat.wants_stop = True
    draft.news.say(progress.votes_to_stop(seat.nick, votes, needed))
