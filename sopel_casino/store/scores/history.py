"""Every finished game, in the order in which it was recorded.

These rows are the facts: every total and record can be made again from them. A game has one row
and each of its seats another. A void game stays, and is skipped.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.engine import Connection

from sopel_casino.games.outcome import Verdict
from sopel_casino.games.scores import CARDS_PLAYED, HANDS_PLAYED, SeatResult
from sopel_casino.store.names import widest_fold
from sopel_casino.store.results import Result
from sopel_casino.store.scores.schema import SEAT_COUNTS, games, seats

NO_RECORD = "no_record"
"""Among a seat's counts, if the game's rules made records cheap."""

_PAGE = 50
_SEAT_FIELDS = (*SeatResult._fields[4:], *SEAT_COUNTS)


class Streak(NamedTuple):
    player_id: int
    wins: int


_SEATS = sa.select(
    games.c.id,
    games.c.ended_at,
    games.c.seconds,
    games.c.cards_played,
    *(seats.c[name] for name in _SEAT_FIELDS),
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
        "cards_played": sum(entry.placing.counts.get(CARDS_PLAYED, 0) for entry in result.entries),
        "gains": "{}",
    }


def seat_rows(result: Result, game_id: int) -> Iterator[dict[str, Any]]:
    for seat, entry in enumerate(result.entries):
        placing = entry.placing
        counts = {HANDS_PLAYED: 1} | placing.counts
        in_columns = {name: counts.pop(name, 0) for name in SEAT_COUNTS}
        yield in_columns | {
            "game_id": game_id,
            "seat": seat,
            "player_id": entry.player_id,
            "verdict": placing.verdict.value,
            "points": placing.points,
            "showing": placing.showing,
            "strength": placing.strength,
            "counts": counts,
        }


def _seat_result(row: Sequence[Any]) -> SeatResult:
    """From a row of `_SEATS`."""
    game_id, ended_at, seconds, cards, player, verdict, points, showing, strength, *rest = row
    in_json, *in_columns = rest
    counts = dict(zip(SEAT_COUNTS, in_columns, strict=True)) | (in_json or {})
    verdict = Verdict(verdict)
    return SeatResult(
        game_id, ended_at, seconds, cards, player, verdict, points, showing, strength, counts
    )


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

    def count(self, since: float, until: float, but: Collection[str]) -> int:
        """How many ended in this time, without those of some variants."""
        wanted = games.c.ended_at >= since, games.c.ended_at < until, games.c.variant.not_in(but)
        return int(self._connection.scalar(sa.select(sa.func.count()).where(self._here, *wanted)))

    def after(self, game_id: int, most: int) -> list[SeatResult]:
        """The seats of the next games, oldest first."""
        return self._between(self.ids_after(game_id, most))

    def ids_after(self, game_id: int, most: int) -> list[int]:
        query = sa.select(games.c.id).where(self._here, games.c.id > game_id).order_by(games.c.id)
        return self._connection.scalars(query.limit(most)).all()

    def of_player(self, player_id: int, through: int, most: int | None = None) -> list[SeatResult]:
        """The player's last seats up to a game, oldest first."""
        query = _SEATS.where(self._here, seats.c.player_id == player_id, seats.c.game_id <= through)
        return self._seats(query.order_by(seats.c.game_id.desc()).limit(most))[::-1]

    def running_streak(self) -> Streak | None:
        """The last winner's run of games, if they are a person and have not lost since."""
        holder, wins = None, 0
        lost_since: set[int | None] = set()
        for game in self._backwards():
            winners = [seat.player_id for seat in game if seat.verdict is Verdict.WIN]
            lost_since |= {seat.player_id for seat in game if seat.verdict is Verdict.LOSS} - {
                *winners
            }
            if not winners:
                continue
            if not wins:
                holder = winners[0]
            if holder is None or holder not in winners or holder in lost_since:
                break
            wins += 1
        return Streak(holder, wins) if holder is not None and wins else None

    def _backwards(self) -> Iterator[list[SeatResult]]:
        newest = sa.select(games.c.id).where(self._here).order_by(games.c.id.desc()).limit(_PAGE)
        query = newest
        while ids := self._connection.scalars(query).all():
            yield from reversed(list(by_game(self._between(ids))))
            query = newest.where(games.c.id < ids[-1])

    def _between(self, ids: list[int]) -> list[SeatResult]:
        if not ids:
            return []
        query = _SEATS.where(self._here, games.c.id.between(min(ids), max(ids)))
        return self._seats(query.order_by(games.c.id, seats.c.seat))

    def _seats(self, query: sa.sql.Select) -> list[SeatResult]:
        return [_seat_result(row) for row in self._connection.execute(query).all()]


def sets_records(seat: SeatResult) -> bool:
    return NO_RECORD not in seat.counts


def by_game(played: Iterable[SeatResult]) -> Iterator[list[SeatResult]]:
    return (list(game) for _, game in groupby(played, attrgetter("game_id")))


def id_of(connection: Connection, round_id: str) -> int | None:
    found: int | None = connection.scalar(_ID_OF, {"round": round_id})
    return found


def count_played(connection: Connection, player: int, game: str, most: int) -> int:
    """In any channel, and no further than `most`."""
    theirs = sa.select(seats.c.game_id).join(games, games.c.id == seats.c.game_id)
    query = theirs.where(seats.c.player_id == player, games.c.game == game).limit(most)
    return len(connection.execute(query).all())


def add(connection: Connection, result: Result) -> list[SeatResult]:
    """Keep a game that is new and has at least one entry."""
    game = game_row(result)
    if result.follows:
        game["part_of"] = id_of(connection, result.follows)
    game_id = connection.execute(games.insert(), game).inserted_primary_key[0]
    rows = list(seat_rows(result, game_id))
    connection.execute(seats.insert(), rows)
    shared = game_id, game["ended_at"], game["seconds"], game["cards_played"]
    return [_seat_result((*shared, *(row[name] for name in _SEAT_FIELDS))) for row in rows]


def boards(connection: Connection) -> list[tuple[str, str]]:
    """Each channel and game that has a history."""
    query = sa.select(games.c.channel, games.c.game).distinct()
    return [(row.channel, row.game) for row in connection.execute(query)]
