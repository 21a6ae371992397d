"""Claims to the records that a game declares."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sopel_casino.games.scores import Feat, Seat
from sopel_casino.store.scores.history import WALKOVER, WIN


class Mark(NamedTuple):
    """A claim to a record."""

    value: int
    player_id: int
    game_id: int = 0
    """0 for an imported mark, which is older than any game."""
    at: int = 0
    """A moment of its game or month; 0 if that is unknown."""
    detail: str = ""
    """The English name of a hand."""

    def order(self, feat: Feat) -> tuple[int, int]:
        """Higher is better. Equalling a record does not take it."""
        return -self.value if feat.lowest_wins else self.value, -self.game_id


def marks(feats: Iterable[Feat], seat: Seat) -> Iterator[tuple[Feat, Mark]]:
    """A seat's claims to those of the records that one game can set."""
    if seat.player_id is None or seat.verdict == WALKOVER:
        return
    won = seat.verdict == WIN
    for feat in feats:
        if (won or not feat.winners_only) and feat.claim and (value := feat.claim(seat)):
            detail = seat.showing if feat.outdone else ""
            yield feat, Mark(value, seat.player_id, seat.game_id, seat.ended_at, detail)
