"""What one player has done in one span of time."""

from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter

from msgspec import Struct

from sopel_casino.games.scores import Scores, Seat
from sopel_casino.store.scores.history import LOSS, WALKOVER, WIN, sets_records

BARRED = {"points": "barred_points", "wins": "barred_wins"}


class Totals(Struct, gc=False):
    plays: int = 0
    wins: int = 0
    losses: int = 0
    points: int = 0
    challenge: int = 0
    """Points, less the value of the cards that the player was caught holding."""
    best_game: int = 0
    twenty_ones: int = 0
    """Wins worth exactly 21 card points."""
    run: int = 0
    """The wins since the last loss."""
    streak: int = 0
    """The longest `run`."""
    hands: int = 0
    hands_won: int = 0
    hands_pushed: int = 0
    busts: int = 0
    naturals: int = 0
    best_period: int = 0
    """Like the next, kept for all time only."""
    best_period_challenge: int = 0
    barred_points: int = 0
    """Like the next: the part that came from games which set no record."""
    barred_wins: int = 0
    counts: dict[str, int] | None = None
    """The game's own columns."""

    def of(self, key: str) -> int:
        value: int = getattr(self, key) if key in COMMON else (self.counts or {}).get(key, 0)
        return value

    def toward_record(self, key: str) -> int:
        return self.of(key) - (self.of(BARRED[key]) if key in BARRED else 0)

    def add(self, seats: Sequence[Seat], scores: Scores) -> None:
        """Count one game. A player has two seats in it if two records were merged."""
        won = lost = False
        for seat in seats:
            self.plays += 1
            self.hands += seat.hands
            self.hands_won += seat.hands_won
            self.hands_pushed += seat.hands_pushed
            self.busts += seat.busts
            self.naturals += seat.naturals
            if seat.counts:
                self._add_own(seat.counts, scores)
            if not sets_records(seat):
                self.barred_wins += seat.verdict in (WIN, WALKOVER)
                self.barred_points += 0 if seat.verdict == WALKOVER else seat.points
            if seat.verdict == WALKOVER:
                self.wins += 1
                continue
            self.points += seat.points
            self.challenge += seat.points - seat.caught
            self.best_game = max(self.best_game, seat.points)
            if seat.verdict == WIN:
                won = True
                self.wins += 1
                self.twenty_ones += seat.card_points == 21
            elif seat.verdict == LOSS:
                lost = True
                self.losses += 1
        if won:
            self.run += 1
            self.streak = max(self.streak, self.run)
        elif lost:
            self.run = 0

    def _add_own(self, counts: Mapping[str, int], scores: Scores) -> None:
        own = self.counts = self.counts or {}
        for column in scores.own_columns:
            if (value := counts.get(column.key)) is None:
                continue
            if column.keeps_best:
                own[column.key] = max(value, own.get(column.key, value))
            else:
                own[column.key] = value + own.get(column.key, 0)


FIELDS: tuple[str, ...] = Totals.__struct_fields__
COMMON = frozenset(FIELDS) - {"counts"}
"""The columns that the database keeps for every game."""


def reader(key: str) -> Callable[[Totals], int]:
    """`Totals.of`, but fast enough for a whole board."""
    return attrgetter(key) if key in COMMON else lambda totals: totals.of(key)
