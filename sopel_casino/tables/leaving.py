"""A seat leaves, by its player's word or an admin's, or the whole table is called off.

No way out is worth more than playing on. Before the deal a leaver takes the stake back; after it
the game treats them as having given up, and their stake is forfeited even if the game is later
called off. Whoever leaves in a pause goes when it is over.
"""

from collections.abc import Sequence

from sopel_casino.core.people import Request
from sopel_casino.core.phrases import Refusal, _
from sopel_casino.core.text import quoted
from sopel_casino.tables import dealing, ending, play, seating, series, stakes
from sopel_casino.tables.draft import Draft
from sopel_casino.tables.model.lifecycle import Cue, Phase
from sopel_casino.tables.model.seats import Seat
from sopel_casino.tables.wording import sequels, stacks

TOO_FEW_LEFT = _("That leaves too few players, so the game is closed.")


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
        if draft.table.is_under_way and draft.table.seats_now(seat):
            depart(draft, seat)


def end_pause(draft: Draft) -> None:
    """Those who asked to leave meanwhile go now."""
    table, deal = draft.table, draft.table.round
    table.enter(Cue.RESUME)
    deal.started_at, deal.paused_at = draft.now - deal.seconds(draft.now), None
    draft.news.lead_with(_("The pause is over."))
    depart_all(draft, [seat for seat in table.people if seat.is_leaving])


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
        raise Refusal(_("Only an admin can remove someone else. {prefix}leave gets you out."))
    own_seats = seating.seats_of(draft, person) if table.is_under_way else []
    if any(seat.stake for seat in own_seats):
        raise Refusal(_("You have chips on this game, so removing a player is for another admin."))
    seats = table.people if table.is_under_way else table.seats
    seat = next((seat for seat in seats if fold(seat.nick) == fold(name)), None)
    if seat is None:
        raise Refusal(_("No person called {name} has a seat.", name=quoted(name)))
    draft.news.lead_with(_("{nick} removes {other}.", nick=person.nick, other=seat.nick))
    rivals = [other for other in table.seats if not other.left and other not in own_seats]
    if own_seats and rivals == [seat] and not table.has_chips:
        # The admin would win by it, so it is a stop.
        draft.news.lead_with(TOO_FEW_LEFT)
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
        draft.news.say(_("{nick} leaves when the pause is over.", nick=seat.nick))


def _leave_lobby(draft: Draft, seat: Seat) -> None:
    table, news = draft.table, _("{nick} leaves the table.", nick=seat.nick)
    if seat.stake:
        news = _("{nick} leaves the table and takes the stake back.", nick=seat.nick)
    seating.unseat(draft, seat)
    if table.people or table.opener:
        draft.news.say(news)
    else:
        draft.news.lead_with(news)
        draft.news.lead_with("" if table.awaited_back else stacks.TABLE_CLOSES)
        ending.give_up_lobby(draft)
