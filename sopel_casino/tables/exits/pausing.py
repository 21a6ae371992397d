"""`!upause`."""

from sopel_casino.core.people import Request
from sopel_casino.core.refusal import Refusal
from sopel_casino.tables import seating
from sopel_casino.tables.draft import Draft
from sopel_casino.tables.exits import leaving
from sopel_casino.tables.model.lifecycle import Cue, Phase
from sopel_casino.tables.wording import progress, refusals


def toggle(draft: Draft, request: Request) -> None:
    table = draft.table
    if table.phase is Phase.PAUSED:
        resume(draft)
        return
    if table.phase is not Phase.PLAYING:
        raise Refusal(refusals.BETWEEN_HANDS if table.is_under_way else refusals.NOTHING_TO_PAUSE)
    for seat in seating.seats_of(draft, request.person):
        if seat.has_paused:
            raise Refusal(refusals.PAUSED_ALREADY)
        seat.has_paused = True
    table.enter(Cue.PAUSE)
    table.round.paused_at = draft.now
    draft.news.say(progress.pauses(request.person.nick))


def resume(draft: Draft) -> None:
    table = draft.table
    leaving.end_pause(draft)
    if table.is_dealt and not table.awaits_computer:
        draft.repeat_prompt()
