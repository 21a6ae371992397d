"""The things that one can hold a record for."""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from sopel_casino.store.scores.history import WALKOVER, WIN, Seat


class Feat(Enum):
    FASTEST = "fastest"
    HIGHEST = "highest"
    MOST_CARDS = "most_cards"
    """Played by the whole table in one game. Like the two above, it goes to the winner."""
    BEST_HAND = "best_hand"
    MONTH_POINTS = "month_points"
    MONTH_WINS = "month_wins"

    def merit(self, value: int) -> int:
        """The value, turned so that more is better."""
        return -value if self is Feat.FASTEST else value


class Mark(NamedTuple):
    """A claim to a record."""

    value: int
    player_id: int
    game_id: int = 0
    """0 for an imported mark, which is older than any game."""
    at: int = 0
    """A moment of its game or month; 0 if that is unknown."""
    detail: str = ""
    """The name of a poker hand."""

    def order(self, feat: Feat) -> tuple[int, int]:
        """Higher is better. Equalling a record does not take it."""
        return feat.merit(self.value), -self.game_id


MONTHLY = {Feat.MONTH_POINTS: "points", Feat.MONTH_WINS: "wins"}
"""The feats that take a month, and the field of `Totals` that measures each."""


def marks(seat: Seat) -> Iterator[tuple[Feat, Mark]]:
    """A seat's claims to the records that one game can set."""
    if seat.player_id is None or seat.verdict == WALKOVER:
        return
    who_and_when = seat.player_id, seat.game_id, seat.ended_at
    if seat.strength:
        yield Feat.BEST_HAND, Mark(seat.strength, *who_and_when, seat.showing)
    # Only a game in which cards are played out is a race.
    if seat.verdict == WIN and seat.cards_in_game:
        yield Feat.FASTEST, Mark(seat.seconds, *who_and_when)
        yield Feat.MOST_CARDS, Mark(seat.cards_in_game, *who_and_when)
    if seat.verdict == WIN and seat.points:
        yield Feat.HIGHEST, Mark(seat.points, *who_and_when)
