"""How a table goes from hand to hand. The base is a hand that stands alone."""

from collections.abc import Sequence
from typing import NamedTuple

from sopel_casino.core.options import Values
from sopel_casino.core.people import Person
from sopel_casino.core.phrases import Text
from sopel_casino.games.game import Entrant
from sopel_casino.games.outcome import Outcome
from sopel_casino.tables import stakes
from sopel_casino.tables.draft import Draft
from sopel_casino.tables.model.lifecycle import Cue
from sopel_casino.tables.model.seats import Seat
from sopel_casino.tables.model.series import OnRequest
from sopel_casino.tables.sequels import resting
from sopel_casino.tables.wording import results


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
    def line_up(self, draft: Draft) -> LineUp | None:
        """None if there is no hand to deal now."""
        table = draft.table
        for seat in table.seats:
            seat.bet = 0 if table.ante else seat.stake
        entrants = [
            Entrant(seat.computer, seat.bet, seat.drafted, draft.circumstances(seat).wallet)
            for seat in table.seats
        ]
        return LineUp(entrants, table.settings, table.prove().key)

    def settle(self, draft: Draft, outcome: Outcome) -> Settlement:
        table, notes = draft.table, []
        if table.ante:
            notes = stakes.pay_pot(draft, OnRequest().after(table.seats, outcome).winners)
        elif table.has_chips:
            placings = zip(table.seats, outcome.placings, strict=True)
            notes = [stakes.pay(draft, [(s, placing.payout) for s, placing in placings if s.stake])]
        return Settlement(Cue.REST, notes, [{} for _ in table.seats])

    def go_on(self, draft: Draft, cue: Cue) -> None:
        """Once the result has been told."""
        resting.begin(draft)

    def admit(self, draft: Draft, person: Person, stake: int) -> bool:
        """Seat a newcomer for the next hand, if the series takes any."""
        return False

    def note_leaving(self, draft: Draft, seat: Seat) -> None:
        """The seat is about to leave the running hand."""

    def leave(self, draft: Draft, seat: Seat) -> None:
        """The seat is in no running hand, but the series is under way."""
        raise NotImplementedError

    def release(self, draft: Draft, seat: Seat) -> None:
        """Get the seat's stake out of the running hand, since it is about to be excused."""
        stakes.set_stake(draft, seat, 0)

    def void_hand(self, draft: Draft) -> None:
        """Forget the running hand and go on, in a series that can."""
        raise NotImplementedError

    def call_off(self, draft: Draft) -> list[Text]:
        """Give back what can be given back."""
        table = draft.table
        if not table.has_chips:
            return []
        draft.books.refund(table.id)
        kept = table.left_behind or any(seat.forfeited for seat in table.seats)
        return [results.STAKES_BACK_BUT_LEAVERS if kept else results.STAKES_BACK]
