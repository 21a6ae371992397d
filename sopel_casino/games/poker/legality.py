"""The one judge of moves, behind the hint and the move itself."""

from enum import Enum, auto
from itertools import combinations

from sopel_casino.games.cards import ACE, RANK, WILD
from sopel_casino.games.poker.rules import HAND_SIZE, MOST_DRAWN
from sopel_casino.games.poker.state import Places, State, Status, without

_EVERY_DRAW = [
    frozenset(places)
    for size in range(HAND_SIZE + 1)
    for places in combinations(range(HAND_SIZE), size)
]


class Objection(Enum):
    HAND_OVER = auto()
    OUT_OF_HAND = auto()
    ALREADY_DRAWN = auto()
    TOO_MANY = auto()


class Illegal(Exception):
    def __init__(self, objection: Objection) -> None:
        super().__init__(objection)
        self.objection = objection


def objection_to(state: State, seat: int, discards: Places | None) -> Objection | None:
    """Judge a draw, or with None a fold."""
    player = state.seats[seat]
    if state.over:
        return Objection.HAND_OVER
    if not player.in_hand:
        return Objection.OUT_OF_HAND
    if discards is None:
        return None
    if player.status is Status.READY:
        return Objection.ALREADY_DRAWN
    if len(discards) > MOST_DRAWN and not any(
        card == WILD or RANK[card] == ACE for card in without(player.cards, discards)
    ):
        return Objection.TOO_MANY
    return None


def legal_draws(state: State, seat: int) -> list[Places]:
    """The smallest first."""
    return [draw for draw in _EVERY_DRAW if objection_to(state, seat, draw) is None]


def check(state: State, seat: int, discards: Places | None) -> None:
    if objection := objection_to(state, seat, discards):
        raise Illegal(objection)
