"""Who can win which chips, and who does."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from sopel_casino.games.events import Event
from sopel_casino.games.holdem.events import Awarded, Ended, Returned, Shown
from sopel_casino.games.holdem.ranking import strength
from sopel_casino.games.holdem.state import Seat, State


class Pot(Struct, frozen=True):
    amount: int
    seats: tuple[int, ...]
    """Those that can win it."""


def pots(seats: Sequence[Seat]) -> list[Pot]:
    """The main pot first. A seat can win from each other as much as it started with."""
    live = {index: seat.started_with for index, seat in enumerate(seats) if not seat.folded}
    found, below = [], 0
    for level in sorted(set(live.values())):
        up_to = sum(min(seat.paid, level) for seat in seats)
        if up_to > below:
            found.append(Pot(up_to - below, tuple(i for i in live if live[i] >= level)))
        below = up_to
    return found


def return_unmatched(draft: State) -> Iterator[Event]:
    second_most = sorted(seat.paid for seat in draft.seats)[-2]
    # A leaver cannot take a bet back, unless it is more than anyone could have called.
    covered = max(seat.started_with for seat in draft.seats if not seat.folded)
    for index, seat in enumerate(draft.seats):
        excess = seat.paid - (covered if seat.folded else second_most)
        if excess > 0:
            seat.paid -= excess
            seat.stack += excess
            yield Returned(index, excess)


def award(draft: State) -> Iterator[Event]:
    live = [index for index, seat in enumerate(draft.seats) if not seat.folded]
    # A mucked hand loses to any that is shown, and to any that is mucked later.
    strengths = {index: order - len(draft.mucked) for order, index in enumerate(draft.mucked)}
    showing = [index for index in live if index not in strengths]
    for index in showing:
        seat = draft.seats[index]
        strengths[index] = 0
        if len(live) > 1 and seat.cards:
            seat.shown = True
            strengths[index] = strength(seat.cards + draft.board)
            yield Shown(index, seat.cards, strengths[index])
    found = pots(draft.seats)
    for number, pot in enumerate(found):
        best, *beaten = sorted({strengths[index] for index in pot.seats}, reverse=True)
        winners = [index for index in pot.seats if strengths[index] == best]
        share, odd = divmod(pot.amount, len(winners))
        shares = {index: share + (place < odd) for place, index in enumerate(winners)}
        for index, amount in shares.items():
            draft.seats[index].stack += amount
            draft.seats[index].won += amount
        contested = max(best, 0) if len(pot.seats) > 1 else 0
        yield Awarded(number, len(found), shares, contested, max([0, *beaten]))
    yield Ended(tuple(seat.stack for seat in draft.seats))
