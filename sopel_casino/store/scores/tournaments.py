"""A channel's finished tournaments, as its boards may show them.

Each is one game among the others, whose seats have a place and a prize. So voiding, hiding,
merging and moving them takes no code of its own.
"""

from collections import defaultdict
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.engine import Connection

from sopel_casino.games.outcome import Verdict
from sopel_casino.store.hiding import HIDDEN
from sopel_casino.store.names import widest_fold
from sopel_casino.store.results import PLACE, PRIZE, TOURNAMENT
from sopel_casino.store.schema import players
from sopel_casino.store.scores.schema import games, seats


class Finisher(NamedTuple):
    place: int
    player_id: int
    name: str
    prize: int
    is_champion: bool


class Held(NamedTuple):
    game: str
    ended_at: int
    entrants: int
    finishers: list[Finisher]
    """By place, without those who are hidden."""

    @property
    def champion(self) -> Finisher | None:
        return next((one for one in self.finishers if one.is_champion), None)


def held_in(connection: Connection, channel: str, most: int | None = None) -> list[Held]:
    """The latest first."""
    is_winner = sa.and_(
        seats.c.game_id == games.c.id,
        seats.c.verdict != Verdict.LOSS.value,
        sa.type_coerce(seats.c.counts, sa.Text).contains(f'"{PLACE}"'),
    )
    latest = (
        sa.select(games.c.id, games.c.game, games.c.ended_at)
        .filter_by(channel=widest_fold(channel), variant=TOURNAMENT)
        .where(~games.c.void, sa.exists().where(is_winner))
        .order_by(games.c.id.desc())
        .limit(most)
        .subquery()
    )
    query = (
        sa.select(latest, seats.c.player_id, seats.c.verdict, seats.c.counts, players.c.name)
        .add_columns(seats.c.player_id.in_(HIDDEN).label("is_hidden"))
        .join_from(latest, seats, seats.c.game_id == latest.c.id)
        .join(players, players.c.id == seats.c.player_id)
        .order_by(latest.c.id.desc())
    )
    by_game: defaultdict[int, list[sa.engine.Row]] = defaultdict(list)
    for row in connection.execute(query):
        by_game[row.id].append(row)
    return [_held(rows) for rows in by_game.values()]


def _held(rows: list[sa.engine.Row]) -> Held:
    """Records that were merged since have the better of their places."""
    best: dict[int, Finisher] = {}
    for row in sorted(rows, key=lambda row: row.counts[PLACE]):
        if not (row.is_hidden or row.player_id in best):
            is_champion = row.verdict == Verdict.WIN.value
            best[row.player_id] = Finisher(
                row.counts[PLACE], row.player_id, row.name, row.counts[PRIZE], is_champion
            )
    return Held(rows[0].game, rows[0].ended_at, len(rows), list(best.values()))
