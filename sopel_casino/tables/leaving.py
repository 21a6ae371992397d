"""A seat leaves, by its player's word or an admin's, or the whole table is called off.

No way out is worth more than playing on. Before the deal a leaver takes the stake back; after it
the game treats them as having given up, and their stake is forfeited even if the game is later
called off. Whoever leaves in a pause goes when it is over.
"""

from collections.abc import Sequence

from sopel_casino.core.bridged import is_called
from sopel_casino.core.people import Request
from sopel_casino.core.phrases import Refusal, _
from sopel_casino.core.text import quoted
from sopel_casino.tables import ending, lobby, play, seating, stakes
from sopel_casino.tables.change import Change
from sopel_casino.tables.seats import Exit, Seat
from sopel_casino.tables.table import Cue, Phase

TOO_FEW_LEFT = _("That leaves too few players, so the game is closed.")
# TRANSLATORS: Keep `tournament cancel`.
PART_OF_A_TOURNAMENT = _(
    "This table is part of a tournament. {prefix}leave takes you out of it, and an operator can "
    "type {prefix}tournament cancel."
)


def depart(change: Change, seat: Seat) -> None:
    table = change.table
    if table.phase is Phase.PAUSED and not seat.sits_out:
        _leave_in_pause(change, seat)
    elif table.is_dealt and not seat.sits_out:
        table.series.note_leaving(change, seat)
        step = table.game.leave(table.state, table.number(seat), change.circumstances())
        if table.number(seat) not in table.game.forfeited(step.state):
            table.vacate(seat)  # the hand stays in play without them
        play.take(change, step)
    elif table.is_under_way:
        table.series.leave(change, seat)
    else:
        _leave_lobby(change, seat)


def depart_all(change: Change, seats: Sequence[Seat]) -> None:
    """For as long as their game lasts."""
    for seat in seats:
        if change.table.is_under_way and change.table.seats_now(seat):
            depart(change, seat)


def end_pause(change: Change) -> None:
    """Those who asked to leave meanwhile go now."""
    table, deal = change.table, change.table.round
    table.enter(Cue.RESUME)
    deal.started_at, deal.paused_at = change.now - deal.seconds(change.now), None
    change.news.lead_with(_("The pause is over."))
    leavers = [seat for seat in table.people if seat.exit is Exit.AFTER_PAUSE]
    for seat in leavers:
        seat.exit = None
    depart_all(change, leavers)


def call_off(change: Change, losers: Sequence[Seat] = ()) -> None:
    """Close the table. `losers` fare as if they had left. The reason leads the line."""
    table = change.table
    if step := table.winning_end():
        for seat in table.seats:
            seat.auto = None
        play.take(change, step)
        if table.phase is not Phase.INTERVAL:
            return
        change.news.prompt_with("")
    losers = [seat for seat in table.seats if seat.exit is Exit.AFTER_PAUSE or seat in losers]
    if not table.series.cashes_out:
        for seat in losers:
            stakes.forfeit(change, seat)
    ending.abandon(change, losers)


def leave(change: Change, request: Request) -> None:
    table, contact = change.table, request.person.contact
    if seat := table.seat_of(contact):
        depart(change, seat)
        return
    if any(waiting.contact == contact for waiting in table.queue):
        change.news.tell(request.person, _("You are off the list."))
    elif table.expecting(contact):
        change.news.tell(request.person, _("You have left the table."))
    table.stop_awaiting(contact)
    lobby.deal_if_answered(change)


def remove(change: Change, request: Request) -> None:
    table, person, fold = change.table, request.person, change.host.fold
    name = request.words[0].rstrip(":,") if request.words else person.nick
    if fold(name) == fold(person.nick) and (table.seat_of(person.contact) or not request.is_admin):
        leave(change, request)
        return
    if not request.is_admin:
        raise Refusal(_("Only an admin can remove someone else. {prefix}leave gets you out."))
    if table.part_of:  # which cannot tell whether the admin plays at another
        raise Refusal(PART_OF_A_TOURNAMENT)
    own_seats = seating.seats_of(change, person) if table.is_under_way else []
    if any(seat.stake for seat in own_seats):
        raise Refusal(_("You have chips on this game, so removing a player is for another admin."))
    seats = table.people if table.is_under_way else table.seats
    called = [seat for seat in seats if is_called(seat.nick, " ".join(request.words))]
    seat = next((seat for seat in seats if fold(seat.nick) == fold(name)), None)
    seat = called[0] if len(called) == 1 and (seat is None or request.words[1:]) else seat
    if seat is None:
        raise Refusal(_("No person called {name} has a seat.", name=quoted(name)))
    change.news.lead_with(_("{nick} removes {other}.", nick=person.nick, other=seat.nick))
    rivals = [other for other in table.seats if not other.left and other not in own_seats]
    if own_seats and rivals == [seat] and not table.has_chips:
        # The admin would win by it, so it is a stop.
        change.news.lead_with(TOO_FEW_LEFT)
        call_off(change, own_seats)
    else:
        depart(change, seat)


def _leave_in_pause(change: Change, seat: Seat) -> None:
    if seat.exit is Exit.AFTER_PAUSE:
        return
    others = [other for other in change.table.dealt_seats if not other.left and other is not seat]
    if others and all(other.exit is Exit.AFTER_PAUSE for other in others):
        # They went first, so the order of the seats must not make one of them the winner.
        end_pause(change)
        depart_all(change, [seat])
    else:
        seat.exit, seat.auto = Exit.AFTER_PAUSE, None
        change.news.say(_("{nick} leaves when the pause is over.", nick=seat.nick))


def _leave_lobby(change: Change, seat: Seat) -> None:
    table, news = change.table, _("{nick} leaves the table.", nick=seat.nick)
    if seat.stake:
        news = _("{nick} leaves the table and takes the stake back.", nick=seat.nick)
    seating.unseat(change, seat)
    if table.people or table.opener:
        change.news.say(news)
    else:
        change.news.lead_with(news)
        change.news.lead_with("" if table.awaited_back else ending.TABLE_CLOSES)
        ending.give_up_lobby(change)
