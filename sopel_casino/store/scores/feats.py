"""Claims to the records that a game declares."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import msgspec
import sqlalchemy as sa
from sqlalchemy.engine import Connection

from sopel_casino.games.scores import Feat, Seat
from sopel_casino.store.hiding import HIDDEN
from sopel_casino.store.scores.history import WALKOVER, WIN, sets_records
from sopel_casino.store.scores.schema import totals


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


OWN_MARKS = msgspec.json.Decoder(dict[str, Mark])
"""Reads `totals.marks`: a player's best claims in one span, by feat."""


def marks(feats: Iterable[Feat], seat: Seat) -> Iterator[tuple[Feat, Mark]]:
    """A seat's claims to those of the records that one game can set."""
    if seat.player_id is None or seat.verdict == WALKOVER or not sets_records(seat):
        return
    won = seat.verdict == WIN
    for feat in feats:
        if (won or not feat.winners_only) and feat.claim and (value := feat.claim(seat)):
            detail = seat.showing if feat.outdone else ""
            yield feat, Mark(value, seat.player_id, seat.game_id, seat.ended_at, detail)


def best(claims: Iterable[tuple[Feat, Mark]]) -> dict[Feat, Mark]:
    found: dict[Feat, Mark] = {}
    for feat, mark in claims:
        if feat not in found or mark.order(feat) > found[feat].order(feat):
            found[feat] = mark
    return found


def best_marks(
    connection: Connection, summary_id: int, span: str, feats: Sequence[Feat], *, with_hidden: bool
) -> dict[Feat, Mark]:
    """From each player's own, for when the holder of a record is no longer the one to show."""
    query = sa.select(totals.c.marks).filter_by(summary_id=summary_id, span=span)
    query = query.where(totals.c.marks.is_not(None)).order_by(totals.c.player_id)
    if not with_hidden:
        query = query.where(totals.c.player_id.not_in(HIDDEN))
    everyones = map(OWN_MARKS.decode, connection.scalars(query))
    return best((feat, own[feat.key]) for own in everyones for feat in feats if feat.key in own)
