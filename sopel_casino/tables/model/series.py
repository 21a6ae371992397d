"""What follows a round, and who takes the pot when nothing does."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from sopel_casino.games.outcome import Outcome
from sopel_casino.tables.model.lifecycle import Cue
from sopel_casino.tables.model.seats import Seat


class Sequel(Struct, frozen=True):
    cue: Cue
    winners: Sequence[Seat] = ()


class OnRequest(Struct, frozen=True, tag=True):
    """Each hand stands alone, and another follows if someone asks."""

    def after(self, seats: Sequence[Seat], outcome: Outcome) -> Sequel:
        placings = zip(seats, outcome.placings, strict=True)
        return Sequel(Cue.REST, [seat for seat, placing in placings if placing.takes_pot])


class Match(Struct, frozen=True, tag=True):
    """Hands follow by themselves until one player leads with at least `target` points."""

    target: int
    leavers: frozenset[int] = frozenset()
    """The records for which this match has been counted, and which have left it since."""

    def after(self, seats: Sequence[Seat], *, deserted: bool) -> Sequel:
        """`deserted` if the hand ended because nobody was moving."""
        first, *level = _leaders(seats)
        if first.points >= self.target and not level:
            return Sequel(Cue.REST, [first])
        return self.without_leavers(seats, deserted=deserted)

    def without_leavers(self, seats: Sequence[Seat], *, deserted: bool = False) -> Sequel:
        staying = [seat for seat in seats if not seat.left]
        if deserted or len(staying) < 2 or all(seat.computer for seat in staying):
            return Sequel(Cue.REST, _leaders(staying or seats))
        return Sequel(Cue.CONTINUE)


class Stacked(Struct, frozen=True, tag=True):
    """Hands follow by themselves, from stacks that last."""

    session: Any
    """The game's own."""


def _leaders(seats: Sequence[Seat]) -> list[Seat]:
    most = max(seat.points for seat in seats)
    return [seat for seat in seats if seat.points == most]


Series = OnRequest | Match | Stacked
