"""What happens when time runs out: on a turn, a lobby, a pause or a held seat."""

from math import ceil

from sopel_casino.games.game import Wait
from sopel_casino.tables import dealing, presence, series
from sopel_casino.tables.draft import Draft
from sopel_casino.tables.exits import banning, leaving, pausing, shutting_out, voiding
from sopel_casino.tables.model.lifecycle import Cue, Phase
from sopel_casino.tables.timing import lost_lines, turns
from sopel_casino.tables.timing.clocks import Clocks, Stopwatch, turn_of
from sopel_casino.tables.wording import absence

WARNING_SECONDS = 20
SPLIT_SECONDS = 5
"""People who all vanish within this time were cut off together."""


def tick(draft: Draft, now: float) -> None:
    """`now` is when the tick was queued, on the monotonic clock."""
    table, clocks = draft.table, draft.clocks
    presence.welcome_back(draft)
    banning.turn_away(draft)
    if draft.table.phase is Phase.CLOSED:
        return
    clocks.advance(table, now)
    lost_lines.repeat(draft, clocks)
    _release_held_seats(draft, clocks, now)
    if table.phase is Phase.CLOSED or dealing.deal_if_answered(draft):
        return
    wait = table.waiting()
    if turn_of(table) != clocks.countdown.turn or not wait.seconds or wait.computer:
        return
    if _seconds_left(draft, clocks, wait) > 0:
        return
    if table.phase is Phase.RESTING:
        table.enter(Cue.CLOSE)
    elif _is_over(draft, clocks.countdown.watch, now):
        _ON_TIMEOUT[table.phase](draft)


_ON_TIMEOUT = {
    Phase.LOBBY: dealing.close_lobby,
    Phase.INTERVAL: dealing.deal,
    Phase.PAUSED: pausing.resume,
    Phase.PLAYING: turns.time_out,
}


def _is_over(draft: Draft, watch: Stopwatch, now: float) -> bool:
    """Only once all that was typed in time has been handled: lag never beats a move."""
    if watch.due_at is None:
        watch.due_at = now
    return draft.host.has_caught_up(watch.due_at)


def _seconds_left(draft: Draft, clocks: Clocks, wait: Wait) -> float:
    """Warns those whom a timeout would cost something."""
    table, countdown = draft.table, clocks.countdown
    left = wait.seconds + countdown.grace - countdown.watch.seconds
    if not clocks.is_running(table):
        return max(left, 1)
    if wait.warning is None:
        return left
    present = [table.seats[number] for number in wait.seats if not table.seats[number].away]
    if all(table.holds(table.seats[number]) for number in wait.seats):
        countdown.was_held = True
        return max(left, 1)  # the held seat runs out instead: one consequence, not two
    notice = min(WARNING_SECONDS, ceil(wait.seconds / 3))
    if countdown.was_held and not countdown.grace and left < notice:
        countdown.grace, left = notice - left, notice
    if left <= notice and not countdown.warned:
        countdown.warned = True
        cost = table.game.wording.warn(wait.warning)
        for seat in present:
            draft.news.tell(seat, absence.time_left(max(1, ceil(left)), cost))
        return max(left, 1)
    return left


def _release_held_seats(draft: Draft, clocks: Clocks, now: float) -> None:
    table = draft.table
    held = [
        (seat, reach.hold, reach.hold_seconds - reach.hold.seconds)
        for seat in table.people
        if (reach := clocks.reach(seat)).hold and clocks.is_held(table, seat)
    ]
    overdue = [seat for seat, hold, left in held if left <= 0 and _is_over(draft, hold, now)]
    if not overdue:
        return
    vanished = [s for s, _, left in held if s.away and not s.kicked_by and left <= SPLIT_SECONDS]
    if len(vanished) == len(table.people) > 1 and not table.format.against_house:
        # Taking them out one by one would make a winner of the last seat.
        draft.news.lead_with(absence.NOBODY_BACK)
        leaving.call_off(draft)
        return
    contenders = voiding.contenders(table)
    if contenders and all(seat in vanished for seat in contenders):
        series.of(table).void_hand(draft)
    for seat in overdue:
        if any(seat is other for other in table.people) and table.phase is not Phase.CLOSED:
            shutting_out.release(draft, seat)
