"""How a table goes from hand to hand. The base is a hand that stands alone."""

from collections.abc import Sequence
from typing import NamedTuple

from sopel_casino.core.options import Values
from sopel_casino.core.people import Person
from sopel_casino.core.phrases import Text
from sopel_casino.games.game import Entrant
from sopel_casino.games.outcome import Outcome
from sopel_casino.tables import resting, stakes
from sopel_casino.tables.change import Change
from sopel_casino.tables.seats import Seat
from sopel_casino.tables.table import Cue, OnRequest


class LineUp(NamedTuple):
    """The arguments of a deal."""

    entrants: Sequence[Entrant]
    settings: Values
    key: bytes


class Settlement(NamedTuple):
    cue: Cue
    notes: list[Text]
    """To follow the result."""
    counts: Sequence[dict[str, int]]
    """For the scores, by seat."""


class SingleHand:
    def line_up(self, change: Change) -> LineUp | None:
        """None if there is no hand to deal now."""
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
        if table.ante:
            notes = stakes.pay_pot(change, OnRequest().after(table.seats, outcome).winners)
        elif table.has_chips:
            placings = zip(table.seats, outcome.placings, strict=True)
            notes = [
                stakes.pay(change, [(s, placing.payout) for s, placing in placings if s.stake])
            ]
        return Settlement(Cue.REST, notes, [{} for _ in table.seats])

    def go_on(self, change: Change, cue: Cue) -> None:
        """Once the result has been told."""
        resting.begin(change)

    def admit(self, change: Change, person: Person, stake: int) -> bool:
        """Seat a newcomer for the next hand, if the series takes any."""
        return False

    def note_leaving(self, change: Change, seat: Seat) -> None:
        """The seat is about to leave the running hand."""

    def leave(self, change: Change, seat: Seat) -> None:
        """The seat is in no running hand, but the series is under way."""
        raise NotImplementedError

    def release(self, change: Change, seat: Seat) -> None:
        """Get the seat's stake out of the running hand, since it is about to be excused."""
        stakes.set_stake(change, seat, 0)

    def void_hand(self, change: Change) -> None:
        """Forget the running hand and go on, in a series that can."""
        raise NotImplementedError

    def call_off(self, change: Change) -> list[Text]:
        """Give back what can be given back."""
        table = change.table
        if not table.has_chips:
            return []
        change.books.refund(table.id)
        kept = table.left_behind or any(seat.forfeited for seat in table.seats)
        return [stakes.STAKES_BACK_BUT_LEAVERS if kept else stakes.STAKES_BACK]
