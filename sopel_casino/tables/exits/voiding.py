"""A hand from stacks that one player has spoiled. It is void, except for that player."""

from collections.abc import Sequence

from sopel_casino.tables import ending, series, stakes
from sopel_casino.tables.draft import Draft
from sopel_casino.tables.model.seats import Seat
from sopel_casino.tables.model.table import Table
from sopel_casino.tables.wording import progress


def contenders(table: Table) -> list[Seat]:
    """Those who can still win the running hand, at a table with stacks."""
    if not (table.is_dealt and table.format.stacks):
        return []
    return [table.seats[number] for number in table.stacked_game.contenders(table.state)]


def void_at_cost(draft: Draft, culprit: Seat, victims: Sequence[Seat]) -> None:
    """The culprit has lost the hand, and the victims share what the culprit had put in."""
    table = draft.table
    if not culprit.sits_out:
        ending.score_walkouts(draft, [culprit])
        if table.buy_in:
            put_in = table.stacked_game.put_in(table.state, table.number(culprit))
            shares = zip(victims, stakes.split_pot(put_in, len(victims)), strict=True)
            session = table.session.hand_over(culprit.key, {s.key: n for s, n in shares})
            table.keep_session(session.leave(culprit.key)[0])
            table.vacate(culprit)
            if put_in:
                draft.news.lead_with(progress.bets_go_to(culprit.nick, put_in, victims))
    series.of(table).void_hand(draft)
