"""Lines that did not arrive: sending them again, or telling the channel what is in the way."""

from collections import defaultdict

from sopel_casino.core.messages import Fate, Obstacle
from sopel_casino.tables.draft import Draft
from sopel_casino.tables.model.lifecycle import Phase
from sopel_casino.tables.model.seats import Seat
from sopel_casino.tables.timing.clocks import HOLD_SECONDS, Clocks
from sopel_casino.tables.wording import absence, seating


def repeat(draft: Draft, clocks: Clocks) -> None:
    table = draft.table
    if clocks.prompt and clocks.prompt.is_lost and table.phase is Phase.RESTING:
        clocks.prompt = None  # nothing waits on it
    elif clocks.prompt and clocks.prompt.is_lost:
        clocks.await_next_public_line()
        if table.phase is Phase.PLAYING:
            draft.repeat_prompt(to=[])
        else:
            draft.news.say(seating.describe(table))
    if table.is_dealt:
        _repeat_cards(draft, clocks)


def _repeat_cards(draft: Draft, clocks: Clocks) -> None:
    table = draft.table
    again: list[Seat] = []
    cut_off: dict[Obstacle, list[str]] = defaultdict(list)
    for seat in table.people:
        reach = clocks.reach(seat)
        if reach.is_informed:
            reach.obstacle = None
        if seat.away or not (seat.contact and reach.cards and reach.cards.is_lost):
            continue
        if obstacle := draft.host.obstacle_to(seat.contact):
            if obstacle is not reach.obstacle:
                cut_off[obstacle].append(seat.nick)
            reach.obstacle = obstacle
            continue
        # The outbox drops a hand that the turn has passed by; its next turn brings another.
        is_awaited = table.number(seat) in table.waiting().seats
        is_passed_by = reach.cards.fate is Fate.DROPPED and reach.has_had_cards and not is_awaited
        if reach.obstacle or not is_passed_by:
            again.append(seat)
            reach.cards = None
    if again:
        draft.repeat_prompt(public=bool(table.guest), to=again)
    if table.guest:
        return  # there is no channel to tell
    for obstacle, nicks in cut_off.items():
        draft.news.say(absence.cut_off(obstacle, nicks, draft.host.nick, HOLD_SECONDS))
        clocks.await_next_public_line()
