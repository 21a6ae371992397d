"""One seat goes: by its own word, an admin's, or because it cannot play."""

from collections.abc import Sequence

from sopel_casino.core.people import Request
from sopel_casino.core.refusal import Refusal
from sopel_casino.tables import dealing, ending, play, seating, series, stakes
from sopel_casino.tables.draft import Draft
from sopel_casino.tables.exits import voiding
from sopel_casino.tables.model.lifecycle import Cue, Phase
from sopel_casino.tables.model.seats import Seat
from sopel_casino.tables.wording import progress, refusals, sequels, stacks


def depart(draft: Draft, seat: Seat) -> None:
    table = draft.table
    if table.phase is Phase.PAUSED and not seat.sits_out:
        _leave_in_pause(draft, seat)
    elif table.is_dealt and not seat.sits_out:
        seat.is_leaving = False  # `late_join` may give the seat back
        series.of(table).note_leaving(draft, seat)
        step = table.game.leave(table.state, table.number(seat), draft.circumstances())
        if table.number(seat) not in table.game.forfeited(step.state):
            table.vacate(seat)  # the hand stays in play without them
        play.take(draft, step)
    elif table.is_under_way:
        series.of(table).leave(draft, seat)
    else:
        _leave_lobby(draft, seat)


def depart_all(draft: Draft, seats: Sequence[Seat]) -> None:
    """For as long as their game lasts."""
    for seat in seats:
        if draft.table.is_under_way and any(seat is other for other in draft.table.people):
            depart(draft, seat)


def end_pause(draft: Draft) -> None:
    """Those who asked to leave meanwhile go now."""
    table, deal = draft.table, draft.table.round
    table.enter(Cue.RESUME)
    deal.started_at, deal.paused_at = draft.now - deal.seconds(draft.now), None
    draft.news.lead_with(progress.PAUSE_OVER)
    depart_all(draft, [seat for seat in table.people if seat.is_leaving])


def excuse(draft: Draft, seat: Seat, culprit: Seat | None = None) -> None:
    """Go on without someone who is not to blame: their stake goes back, and they lose nothing.

    A `culprit`, who has shut them out, leaves too, with all that leaving costs.
    """
    table = draft.table
    going = [culprit, seat] if culprit else [seat]  # a tournament places the later one higher
    if culprit:
        draft.news.lead_with(progress.shut_out(culprit.nick, seat.nick))
        if seat in voiding.contenders(table):
            voiding.void_at_cost(draft, culprit, [seat])
    if culprit and table.buy_in:
        depart_all(draft, going)
        return
    draft.news.lead_with(progress.excused(seat))
    if culprit and table.is_dealt and table.format.stacks and not seat.sits_out:
        voiding.void_at_cost(draft, culprit, [seat])  # as the release would, though they folded
    series.of(table).release(draft, seat)
    seat.is_excused = True
    others = [other for other in table.seats if not other.left and other not in going]
    fewest = 1 if culprit else table.format.fewest
    if len(others) >= fewest and not all(other.computer for other in others):
        depart_all(draft, going)
    else:
        draft.news.lead_with(progress.TOO_FEW_LEFT)
        call_off(draft, going[:-1])


def call_off(draft: Draft, losers: Sequence[Seat] = ()) -> None:
    """Close the table. `losers` fare as if they had left. The reason leads the line."""
    table = draft.table
    if table.is_dealt and (step := table.game.cut_short(table.state)):
        for seat in table.seats:
            seat.auto = 0
        play.take(draft, step)
        if table.phase is not Phase.INTERVAL:
            return
        draft.news.prompt_with("")
    losers = [seat for seat in table.seats if seat.is_leaving or seat in losers]
    if not table.buy_in:
        for seat in losers:
            stakes.forfeit(draft, seat)
    ending.abandon(draft, losers)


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
    own_seats = seating.seats_of(draft, person) if table.is_under_way else []
    if any(seat.stake for seat in own_seats):
        raise Refusal(refusals.STAKED_ADMIN)
    seats = table.people if table.is_under_way else table.seats
    seat = next((seat for seat in seats if fold(seat.nick) == fold(name)), None)
    if seat is None:
        raise Refusal(refusals.no_such_seat(name))
    draft.news.lead_with(progress.removes(person.nick, seat.nick))
    rivals = [other for other in table.seats if not other.left and other not in own_seats]
    if own_seats and rivals == [seat] and not table.has_chips:
        # The admin would win by it, so it is a stop.
        draft.news.lead_with(progress.TOO_FEW_LEFT)
        call_off(draft, own_seats)
    else:
        depart(draft, seat)


def _leave_in_pause(draft: Draft, seat: Seat) -> None:
    if seat.is_leaving:
        return
    others = [other for other in draft.table.dealt_seats if not other.left and other is not seat]
    if others and all(other.is_leaving for other in others):
        # They went first, so the order of the seats must not make one of them the winner.
        end_pause(draft)
        depart_all(draft, [seat])
    else:
        seat.is_leaving, seat.auto = True, 0
        draft.news.say(progress.leaves_after_pause(seat.nick))


def _leave_lobby(draft: Draft, seat: Seat) -> None:
    table, news = draft.table, progress.leaves_lobby(seat)
    seating.unseat(draft, seat)
    if table.people or table.opener:
        draft.news.say(news)
    else:
        draft.news.lead_with(news)
        draft.news.lead_with("" if table.awaited_back else stacks.TABLE_CLOSES)
        ending.give_up_lobby(draft)
