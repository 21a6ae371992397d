"""What follows a round."""

from collections.abc import Sequence

from msgspec import Struct

from sopel_casino.games.outcome import Outcome
from sopel_casino.tables.model.lifecycle import Cue
from sopel_casino.tables.model.seats import Seat


class Sequel(Struct, frozen=True):
    cue: Cue
    pot_takers: Sequence[Seat] = ()


class OneRound(Struct, frozen=True, tag=True):
    def after(self, seats: Sequence[Seat], outcome: Outcome) -> Sequel:
        placings = zip(seats, outcome.placings, strict=True)
        return Sequel(Cue.CLOSE, [seat for seat, placing in placings if placing.takes_pot])


Series = OneRound
