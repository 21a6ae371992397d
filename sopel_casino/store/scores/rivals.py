"""How two players have done against each other.

It is read from the history, since totals for every pair would outgrow the games themselves. The
search follows the one who has played less, and goes no further back than their last `MOST_SEATS`.
"""

from collections import Counter, defaultdict
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.engine import Connection

from sopel_casino.games.outcome import Verdict
from sopel_casino.store.names import widest_fold
from sopel_casino.store.scores.schema import games, seats

MOST_SEATS = 10_000
_VICTORIES = (Verdict.WIN.value, Verdict.WALKOVER.value)


class Rivalry(NamedTuple):
    winners: dict[str, Counter[int | None]]
    """By game: how many each won while the other did not. The rest are under None."""
    since: int
    """Where the search stopped, as Unix time; 0 if it saw everything."""


def between(connection: Connection, channel: str, one: int, other: int) -> Rivalry:
    limits = {player: _first_unseen(connection, player) for player in (one, other)}
    first, second = sorted(limits, key=limits.__getitem__)
    # Subqueries leave a planner no choice but to begin with the first one's seats.
    theirs = seats.alias()
    their_seats = (theirs.c.game_id == seats.c.game_id) & (theirs.c.player_id == second)
    # Merged records can have two seats in a game. "win" and "walkover" sort last.
    their_verdict = sa.select(sa.func.max(theirs.c.verdict)).where(their_seats)
    game_here = sa.select(games.c.game).where(
        games.c.id == seats.c.game_id, games.c.channel == widest_fold(channel), ~games.c.void
    )
    query = (
        sa.select(
            game_here.scalar_subquery(),
            sa.func.max(seats.c.verdict),
            their_verdict.scalar_subquery(),
        )
        .where(seats.c.player_id == first, seats.c.game_id > limits[first])
        .group_by(seats.c.game_id)
    )
    winners: defaultdict[str, Counter[int | None]] = defaultdict(Counter)
    for game, *verdicts in connection.execute(query):
        if game and all(verdicts):
            won = [p for p, v in zip((first, second), verdicts, strict=True) if v in _VICTORIES]
            winners[game][won[0] if len(won) == 1 else None] += 1
    since = connection.scalar(sa.select(games.c.ended_at).filter_by(id=limits[first]))
    return Rivalry(dict(winners), since or 0)


def _first_unseen(connection: Connection, player: int) -> int:
    """The id of their latest game that lies too far back, or 0."""
    theirs = sa.select(seats.c.game_id).filter_by(player_id=player)
    return (
        connection.scalar(theirs.order_by(seats.c.game_id.desc()).offset(MOST_SEATS).limit(1)) or 0
    )
