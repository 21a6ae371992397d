"""Getting out: one seat at a time, or by stopping the game."""

from sopel_casino.chat.people import Person, Request
from sopel_casino.chat.refusal import Refusal
from sopel_casino.tables import dealing, ending, play, seating, series
from sopel_casino.tables.draft import Draft
from sopel_casino.tables.model.lifecycle import Phase
from sopel_casino.tables.model.seats import Seat
from sopel_casino.tables.wording import progress, refusals, sequels, stacks

STALLED_SECONDS = 180


def depart(draft: Draft, seat: Seat) -> None:
    table = draft.table
    if table.is_dealt and not seat.sits_out:
        series.of(table).note_leaving(draft, seat)
        step = table.game.leave(table.state, table.number(seat), draft.circumstances())
        if table.number(seat) not in table.game.forfeited(step.state):
            table.vacate(seat)  # the hand stays in play without them
        play.take(draft, step)
        return
    if table.is_under_way:
        series.of(table).leave(draft, seat)
        return
    news = progress.leaves_lobby(seat)
    seating.unseat(draft, seat)
    if table.people or table.opener:
        draft.news.say(news)
    else:
        draft.news.lead_with(news)
        draft.news.lead_with("" if table.awaited_back else stacks.TABLE_CLOSES)
        ending.give_up_lobby(draft)


def excuse(draft: Draft, seat: Seat) -> None:
    """Go on without someone who is not to blame: their stake goes back, and they lose nothing."""
    table = draft.table
    draft.news.lead_with(progress.excused(seat))
    series.of(table).release(draft, seat)
    seat.moved = False
    others = [other for other in table.seats if not other.left and other is not seat]
    if len(table.people) > 1 and len(others) >= table.format.fewest:
        depart(draft, seat)
    else:
        draft.news.lead_with(progress.TOO_FEW_LEFT)
        call_off(draft)


def leave(draft: Draft, request: Request) -> None:
    table, contact = draft.table, request.person.contact
    if seat := table.seat_of(contact):
        depart(draft, seat)
        return
    if any(waiting.contact == contact for waiting in table.queue):
        draft.news.tell(request.person, sequels.LEFT_THE_LIST)
    table.stop_awaiting(contact)
    dealing.deal_if_answered(draft)


def remove(draft: Draft, request: Request) -> None:
    table, person, fold = draft.table, request.person, draft.host.fold
    name = request.words[0].rstrip(":,") if request.words else person.nick
    if fold(name) == fold(person.nick) and (table.seat_of(person.contact) or not request.is_admin):
        leave(draft, request)
        return
    if not request.is_admin:
        raise Refusal(refusals.ONLY_ADMINS_REMOVE)
    if table.is_under_way and _has_stake(draft, person):
        raise Refusal(refusals.STAKED_ADMIN)
    seats = table.people if table.is_under_way else table.seats
    seat = next((seat for seat in seats if fold(seat.nick) == fold(name)), None)
    if seat is None:
        raise Refusal(refusals.no_such_seat(name))
    draft.news.lead_with(progress.removes(person.nick, seat.nick))
    depart(draft, seat)


def stop(draft: Draft, request: Request) -> None:
    table, person = draft.table, request.person
    seat, people = table.seat_of(person.contact), table.people
    votes = sum(other.wants_stop or other is seat for other in people)
    needed = len(people) // 2 + 1
    by_vote = seat is not None and votes >= needed
    stalled = table.phase is not Phase.PAUSED and draft.idle_seconds >= STALLED_SECONDS
    is_opener = table.opened_by(person.contact)

    loser = None
    if table.is_under_way and table.has_chips:
        if not request.can_moderate or _has_stake(draft, person):
            raise Refusal(refusals.CHIPS_ON_GAME)
    elif not (by_vote or stalled or is_opener or request.can_moderate):
        _vote(draft, seat, votes, needed)
        return
    elif is_opener and seat and seat.moved and not (stalled or (by_vote and votes > 1)):
        loser = seat
    draft.news.lead_with(progress.stops(person.nick))
    call_off(draft, loser)


def call_off(draft: Draft, loser: Seat | None = None) -> None:
    """The reason leads the line."""
    table = draft.table
    if table.is_dealt and (step := table.game.cut_short(table.state)):
        for seat in table.seats:
            seat.auto = 0
        play.take(draft, step)
        if table.phase is not Phase.INTERVAL:
            return
        draft.news.prompt_with("")
    ending.abandon(draft, loser)


def _vote(draft: Draft, seat: Seat | None, votes: int, needed: int) -> None:
    if seat is None:
        raise Refusal(refusals.STILL_MOVING)
    if seat.wants_stop:
        raise Refusal(refusals.already_voted(votes, needed))
    seat.wants_stop = True
    draft.news.say(progress.votes_to_stop(seat.nick, votes, needed))


def _has_stake(draft: Draft, person: Person) -> bool:
    return any(
        seat.contact == person.contact or draft.books.is_same_record(person, seat.player_id)
        for seat in draft.table.seats
        if seat.stake
    )
