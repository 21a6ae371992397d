"""Every finished game, in the order in which it was recorded. A void one stays, and is skipped."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.engine import Connection

from sopel_casino.games.outcome import Verdict
from sopel_casino.games.scores import Seat
from sopel_casino.store.names import widest_fold
from sopel_casino.store.results import Entry, Result
from sopel_casino.store.scores.schema import games, seats

NO_RECORD = "no_record"
"""Among a seat's counts, if the game's rules made records cheap."""

_PAGE = 50
_FROM_PLACING = {*seats.c.keys()} - {"game_id", "seat", "player_id", "verdict", "counts"}


class Streak(NamedTuple):
    player_id: int
    wins: int


WIN, WALKOVER, LOSS = Verdict.WIN.value, Verdict.WALKOVER.value, Verdict.LOSS.value

_SEATS = sa.select(
    games.c.id,
    games.c.ended_at,
    games.c.seconds,
    games.c.cards_played,
    *(seats.c[name] for name in Seat._fields[4:]),
).join_from(games, seats, seats.c.game_id == games.c.id)
_ID_OF = sa.select(games.c.id).filter_by(table_id=sa.bindparam("round"))
_LATEST = (
    sa.select(games.c.id, games.c.ended_at)
    .filter_by(channel=sa.bindparam("channel"), game=sa.bindparam("game"))
    .where(~games.c.void)
    .order_by(games.c.id.desc())
    .limit(1)
)


def game_row(result: Result) -> dict[str, Any]:
    return {
        "table_id": result.table_id,
        "channel": widest_fold(result.channel),
        "game": result.game,
        "variant": result.variant,
        "ended_at": int(result.ended_at),
        "seconds": max(1, round(result.seconds)),
        "cards_played": sum(entry.placing.cards_played for entry in result.entries),
        "gains": "{}",
    }


def seat_rows(result: Result, game_id: int) -> list[dict[str, Any]]:
    return [
        {"game_id": game_id, "seat": seat, **_seat_row(entry)}
        for seat, entry in enumerate(result.entries)
    ]


def _seat_row(entry: Entry) -> dict[str, Any]:
    placing = entry.placing
    row = {name: getattr(placing, name) for name in _FROM_PLACING}
    return row | {
        "player_id": entry.player_id,
        "verdict": placing.verdict.value,
        "counts": entry.counts,
    }


class History:
    """One channel's games of one kind."""

    def __init__(self, connection: Connection, channel: str, game: str) -> None:
        self._connection = connection
        self._board = {"channel": widest_fold(channel), "game": game}

    @property
    def _here(self) -> "sa.sql.ColumnElement[sa.Boolean]":
        return sa.and_(~games.c.void, *(games.c[name] == v for name, v in self._board.items()))

    def latest(self) -> tuple[int, int]:
        """The last game's id and the time it ended; zeros if there is none."""
        row = self._connection.execute(_LATEST, self._board).first()
        return (row.id, row.ended_at) if row else (0, 0)

    def after(self, game_id: int, most: int) -> list[Seat]:
        """The seats of the next games, oldest first."""
        return self._between(self.ids_after(game_id, most))

    def ids_after(self, game_id: int, most: int) -> list[int]:
        query = sa.select(games.c.id).where(self._here, games.c.id > game_id).order_by(games.c.id)
        return self._connection.scalars(query.limit(most)).all()

    def of_player(self, player_id: int, through: int, most: int | None = None) -> list[Seat]:
        """The player's last seats up to a game, oldest first."""
        query = _SEATS.where(self._here, seats.c.player_id == player_id, seats.c.game_id <= through)
        return self._seats(query.order_by(seats.c.game_id.desc()).limit(most))[::-1]

    def running_streak(self) -> Streak | None:
        """The last winner's run of games, if they are a person and have not lost since."""
        holder, wins = None, 0
        lost_since: set[int | None] = set()
        for game in self._backwards():
            winners = [seat.player_id for seat in game if seat.verdict == WIN]
            lost_since |= {seat.player_id for seat in game if seat.verdict == LOSS} - {*winners}
            if not winners:
                continue
            if not wins:
                holder = winners[0]
            if holder is None or holder not in winners or holder in lost_since:
                break
            wins += 1
        return Streak(holder, wins) if holder is not None and wins else None

    def _backwards(self) -> Iterator[list[Seat]]:
        newest = sa.select(games.c.id).where(self._here).order_by(games.c.id.desc()).limit(_PAGE)
        query = newest
        while ids := self._connection.scalars(query).all():
            yield from reversed(list(by_game(self._between(ids))))
            query = newest.where(games.c.id < ids[-1])

    def _between(self, ids: list[int]) -> list[Seat]:
        if not ids:
            return []
        query = _SEATS.where(self._here, games.c.id.between(min(ids), max(ids)))
        return self._seats(query.order_by(games.c.id, seats.c.seat))

    def _seats(self, query: sa.sql.Select) -> list[Seat]:
        return [Seat._make(row) for row in self._connection.execute(query).all()]


def sets_records(seat: Seat) -> bool:
    return not (seat.counts and NO_RECORD in seat.counts)


def by_game(played: Iterable[Seat]) -> Iterator[list[Seat]]:
    return (list(game) for _, game in groupby(played, attrgetter("game_id")))


def is_new(connection: Connection, result: Result) -> bool:
    return id_of(connection, result.table_id) is None


def id_of(connection: Connection, round_id: str) -> int | None:
    found: int | None = connection.scalar(_ID_OF, {"round": round_id})
    return found


def add(connection: Connection, result: Result) -> list[Seat]:
    """Keep a game that `is_new` and has at least one entry."""
    game = game_row(result)
    if result.follows:
        game["part_of"] = id_of(connection, result.follows)
    game_id = connection.execute(games.insert(), game).inserted_primary_key[0]
    rows = seat_rows(result, game_id)
    connection.execute(seats.insert(), rows)
    shared = game_id, game["ended_at"], game["seconds"], game["cards_played"]
    return [Seat._make((*shared, *(row[name] for name in Seat._fields[4:]))) for row in rows]


def boards(connection: Connection) -> list[tuple[str, str]]:
    """Each channel and game that has a history."""
    query = sa.select(games.c.channel, games.c.game).distinct()
    return [(row.channel, row.game) for row in connection.execute(query)]
