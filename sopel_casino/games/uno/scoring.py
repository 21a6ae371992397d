"""Who gets what when the game is over."""

from sopel_casino.games.outcome import Outcome, Placing, Verdict
from sopel_casino.games.scores import CARDS_PLAYED
from sopel_casino.games.uno.cards import value
from sopel_casino.games.uno.rules import CLASSIC
from sopel_casino.games.uno.scores import CARD_POINTS, CAUGHT, SHORT_DEAL
from sopel_casino.games.uno.state import Ending, State

RUNNER_UP_POINTS = (10, 5)


def points(state: State) -> dict[int, int]:
    """For each seat that went out, in order."""
    prizes = (state.card_points + state.rules.win_bonus, *RUNNER_UP_POINTS)
    return dict(zip(state.places, prizes, strict=False))


def lowest_hands(state: State) -> list[int]:
    values = {seat: value(state.seats[seat].hand) for seat in state.players}
    return [seat for seat in values if values[seat] == min(values.values())]


def winner(state: State) -> int | None:
    if state.ending is Ending.WALKOVER:
        return lowest_hands(state)[0]
    return state.places[0] if state.ending is Ending.WON else None


def outcome(state: State) -> Outcome:
    placings = tuple(_placing(state, seat) for seat in range(len(state.seats)))
    return Outcome(placings, scored=winner(state) is not None)


def _placing(state: State, seat: int) -> Placing:
    player, first = state.seats[seat], winner(state)
    if seat == first:
        verdict = Verdict.WIN if state.places else Verdict.WALKOVER
    else:
        verdict = Verdict.PUSH if first is None and player.playing else Verdict.LOSS
    counts = {
        CARD_POINTS: state.card_points if seat == first else 0,
        CAUGHT: 0 if seat == first else value(player.hand),
        CARDS_PLAYED: player.cards_played,
    }
    if state.rules.hand_size < CLASSIC.hand_size:
        counts[SHORT_DEAL] = 1
    return Placing(
        verdict=verdict,
        points=points(state).get(seat, 0),
        counts=counts,
        takes_pot=seat in lowest_hands(state) if first is None else seat == first,
    )
