"""A hand that stands alone. Its chips are paid at once, and another follows if someone asks."""

from msgspec import Struct

from sopel_casino.core.people import Person
from sopel_casino.core.phrases import Text
from sopel_casino.games.game import Entrant
from sopel_casino.games.outcome import Outcome
from sopel_casino.tables import stakes
from sopel_casino.tables.change import Change
from sopel_casino.tables.series import LineUp, Series, Settlement
from sopel_casino.tables.table import Cue


class SingleHand(Series, Struct, tag=True):
    def open(self, change: Change, person: Person, amount: str) -> int:
        if change.table.format.against_house:
            return self.stake_for(change, person, amount)
        return stakes.set_ante(change, person, amount)

    def stake_for(self, change: Change, person: Person, amount: str, placed: int = 0) -> int:
        if change.table.format.against_house:
            return stakes.bet(change, person, amount, placed) if amount else 0
        return stakes.ante(change, person, amount, placed)

    def line_up(self, change: Change) -> LineUp:
        table = change.table
        for seat in table.seats:
            seat.bet = 0 if table.ante else seat.stake
        entrants = [
            Entrant(seat.computer, seat.bet, seat.drafted, change.circumstances(seat).wallet)
            for seat in table.seats
        ]
        return LineUp(entrants, table.settings, table.prove().key)

    def settle(self, change: Change, outcome: Outcome) -> Settlement:
        table, notes = change.table, []
        placed = list(zip(table.seats, outcome.placings, strict=True))
        if table.ante:
            notes = stakes.pay_pot(change, [seat for seat, placing in placed if placing.takes_pot])
        elif table.has_chips:
            payouts = [(seat, placing.payout) for seat, placing in placed if seat.stake]
            notes = [stakes.pay(change, payouts)]
        return Settlement(Cue.REST, notes)

    def call_off(self, change: Change) -> list[Text]:
        return stakes.refund(change)
