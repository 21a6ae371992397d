"""Turns that are ended for their players: by the clock, or by `!skip`."""

from math import ceil

from sopel_casino.core.people import Request
from sopel_casino.core.refusal import Refusal
from sopel_casino.tables import play
from sopel_casino.tables.draft import Draft
from sopel_casino.tables.model.lifecycle import Phase
from sopel_casino.tables.sequels import resting
from sopel_casino.tables.wording import progress, refusals, sequels

SKIP_UNTIMED_SECONDS = 90


def time_out(draft: Draft) -> None:
    table = draft.table
    idlers = [table.seats[number] for number in table.waiting().seats]
    draft.is_timeout = bool(idlers)
    for seat in idlers:
        resting.end_auto(draft, seat, sequels.AUTO_TIMED_OUT)
    play.take(draft, table.game.timeout(table.state, draft.circumstances()))


def skip(draft: Draft, request: Request) -> None:
    table, clocks = draft.table, draft.clocks
    seat = table.seat_of(request.person.contact)
    if seat is None:
        return
    if table.phase is not Phase.PLAYING:
        raise Refusal(refusals.PAUSED if table.is_dealt else refusals.NOTHING_TO_SKIP)
    if table.has_chips:
        raise Refusal(refusals.NO_SKIP_FOR_CHIPS)
    wait = table.waiting()
    if not wait.seats or table.number(seat) in wait.seats:
        raise Refusal(refusals.NOTHING_TO_SKIP)
    if not clocks.is_running(table) or all(table.seats[number].away for number in wait.seats):
        raise Refusal(refusals.SKIP_WAITS)
    left = (wait.seconds / 2 or SKIP_UNTIMED_SECONDS) - clocks.countdown.watch.seconds
    if left > 0:
        raise Refusal(refusals.too_soon_to_skip(ceil(left)))
    draft.news.lead_with(progress.skips(seat.nick))
    time_out(draft)
