"""Who won a finished hand."""

from sopel_casino.core.phrases import ENGLISH
from sopel_casino.games.outcome import Outcome, Placing, Verdict
from sopel_casino.games.poker.state import State, Status
from sopel_casino.games.poker_hands import hand_name


def winners(state: State) -> tuple[int, ...]:
    values = {seat: state.seats[seat].value for seat in state.contenders}
    best = max(values.values())
    return tuple(seat for seat, value in values.items() if value == best)


def leavers(state: State) -> frozenset[int]:
    return frozenset(i for i, seat in enumerate(state.seats) if seat.status is Status.LEFT)


def outcome(state: State) -> Outcome | None:
    if not state.over:
        return None
    won = winners(state)
    victory = Verdict.WALKOVER if len(leavers(state)) == len(state.seats) - 1 else Verdict.WIN
    placings = []
    for index, seat in enumerate(state.seats):
        shown = seat.in_hand and len(state.contenders) > 1
        placings.append(
            Placing(
                verdict=victory if index in won else Verdict.LOSS,
                showing=ENGLISH.say(hand_name(seat.value)) if shown else "",
                strength=seat.value.strength if shown else 0,
                takes_pot=index in won,
            )
        )
    return Outcome(tuple(placings))
