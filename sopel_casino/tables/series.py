"""Which rules take a table from one hand to the next."""

from sopel_casino.games.game import Stacks
from sopel_casino.tables.sequels.match import MatchHands
from sopel_casino.tables.sequels.single import SingleHand
from sopel_casino.tables.stacks.kinds import CashTable, FreeTable, Tournament
from sopel_casino.tables.table import Match, Table

_BY_STACKS = {
    None: SingleHand(),
    Stacks.FREE: FreeTable(),
    Stacks.CASH: CashTable(),
    Stacks.TOURNAMENT: Tournament(),
}


def of(table: Table) -> SingleHand:
    if isinstance(table.series, Match):
        return MatchHands(table.series)
    return _BY_STACKS[table.format.stacks]
