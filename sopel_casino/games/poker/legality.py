"""The one judge of moves, behind the hint and the move itself."""

from enum import Enum, auto
from itertools import combinations

from sopel_casino.games.cards import ACE, RANK, WILD
from sopel_casino.games.events import Illegal, Refused
from sopel_casino.games.poker.rules import HAND_SIZE, MOST_DRAWN
from sopel_casino.games.poker.state import Places, State, without

_EVERY_DRAW = [
    frozenset(places)
    for size in range(HAND_SIZE + 1)
    for places in combinations(range(HAND_SIZE), size)
]


class Fault(Enum):
    HAND_OVER = auto()
    OUT_OF_HAND = auto()
    TOO_MANY = auto()


class IllegalMove(Illegal, frozen=True):
    fault: Fault


def fault_in(state: State, seat: int, discards: Places | None) -> Fault | None:
    """Judge a draw, or with None a fold."""
    player = state.seats[seat]
    if state.over:
        return Fault.HAND_OVER
    if not player.in_hand:
        return Fault.OUT_OF_HAND
    if discards is None:
        return None
    if len(discards) > MOST_DRAWN and not any(
        card == WILD or RANK[card] == ACE for card in without(player.cards, discards)
    ):
        return Fault.TOO_MANY
    return None


def legal_draws(state: State, seat: int) -> list[Places]:
    """The smallest first."""
    return [draw for draw in _EVERY_DRAW if fault_in(state, seat, draw) is None]


def check(state: State, seat: int, discards: Places | None) -> None:
    if fault := fault_in(state, seat, discards):
        raise Refused(IllegalMove(fault))
