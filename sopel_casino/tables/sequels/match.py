"""The hands of a match, and the intervals between them."""

from sopel_casino.chat.messages import Kind
from sopel_casino.phrases import sections
from sopel_casino.tables import stakes
from sopel_casino.tables.draft import Draft
from sopel_casino.tables.model.lifecycle import Cue
from sopel_casino.tables.model.seats import Seat
from sopel_casino.tables.model.series import Match
from sopel_casino.tables.sequels import resting
from sopel_casino.tables.wording import results, sequels


def begin_interval(draft: Draft) -> None:
    table = draft.table
    table.enter(Cue.CONTINUE)
    table.seats = [*table.seats[1:], table.seats[0]]  # the lead rotates
    _drop_leavers(draft)
    table.expected = []
    table.round = draft.venue.new_round()
    table.lobby_seconds = table.rules.next_seconds
    draft.news.prompt_with(sequels.next_hand_in(table.lobby_seconds))


def leave(draft: Draft, seat: Seat) -> None:
    """Between hands. The stake stays in the pot, as it would in a hand."""
    table, series = draft.table, draft.table.series
    assert isinstance(series, Match)
    table.vacate(seat)
    sequel = series.without_leavers(table.seats)
    if sequel.cue is Cue.CONTINUE:
        _drop_leavers(draft)
        draft.news.say(sequels.leaves_match(seat.nick))
        return
    notes = stakes.pay_pot(draft, sequel.winners) if table.ante else []
    draft.news.lead_with(sequels.leaves_match(seat.nick))
    draft.news.say(sections(results.match_standings(table, sequel), *notes), Kind.RESULT)
    resting.begin(draft)


def _drop_leavers(draft: Draft) -> None:
    table = draft.table
    for seat in table.seats:
        if seat.left and seat.stake:
            draft.books.forfeit(table.id, seat.player_id)
            table.left_behind += seat.stake
    table.seats = [seat for seat in table.seats if not seat.left]
