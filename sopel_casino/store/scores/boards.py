"""Leaderboards: a summary's totals together with the imported ones, of those who are not hidden.

A `Board` reads one channel's standings in one game. It fetches a single column for a `Ranking`,
and whole `Totals` only for one player or for a report. Imports count toward all time and their own
month, never toward a period.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache, cached_property
from itertools import chain
from typing import NamedTuple, cast

import sqlalchemy as sa
from sqlalchemy.engine import Connection, Row

from sopel_casino.store import hiding
from sopel_casino.store.hiding import HIDDEN
from sopel_casino.store.schema import players
from sopel_casino.store.scores import schema
from sopel_casino.store.scores.calendar import ALL_TIME, Scale, Span
from sopel_casino.store.scores.summaries import Summary
from sopel_casino.store.scores.totals import IN_COLUMNS, TOTALS_ROW, Totals, from_row

_PLAYED, _IMPORTED = schema.totals.c, schema.imported_totals.c
_IMPORTED_AS = {
    "plays": _IMPORTED.plays,
    "wins": _IMPORTED.wins,
    "losses": _IMPORTED.losses,
    "points": _IMPORTED.points,
    "challenge": (_IMPORTED.points - _IMPORTED.caught).label("challenge"),
    "twenty_ones": _IMPORTED.twenty_ones,
}
_IN_SPAN = sa.and_(
    _PLAYED.summary_id == sa.bindparam("summary"),
    _PLAYED.span == sa.bindparam("span"),
    _PLAYED.player_id.not_in(HIDDEN),
)
_IN_IMPORTS = sa.and_(
    _IMPORTED.import_id.in_(sa.bindparam("imports", expanding=True)),
    _IMPORTED.player_id.not_in(HIDDEN),
)
_READ_MONTHS = sa.select(schema.imports.c.id, schema.imports.c.month).where(
    schema.imports.c.channel == sa.bindparam("channel"), schema.imports.c.live
)
_READ_NAMES = sa.select(players.c.id, players.c.name).where(
    players.c.id.in_(sa.bindparam("players", expanding=True))
)
_NAMES_PER_QUERY = 500
_ROWS_AT_ONCE = 100


class Place(NamedTuple):
    rank: int
    player_id: int
    value: int


class Ranking:
    """Players by a value, best first. Ties share a rank, and the older player is listed first."""

    def __init__(self, values: Mapping[int, int]) -> None:
        self._values = values
        self._order = sorted(sorted(values), key=values.__getitem__, reverse=True)

    def __len__(self) -> int:
        return len(self._order)

    @property
    def has_scores(self) -> bool:
        return any(self._values.values())

    def top(self, most: int) -> list[Place]:
        return self._places(0, most)

    def scorers(self, most: int) -> list[Place]:
        """The top, without those who have nothing to show."""
        return [place for place in self.top(most) if place.value > 0]

    def place(self, player_id: int) -> Place | None:
        return self._place(player_id) if player_id in self._values else None

    def around(self, place: Place, most: int) -> list[Place]:
        position = self._order.index(place.player_id)
        return self._places(max(0, min(position - (most - 1) // 2, len(self) - most)), most)

    def _places(self, start: int, most: int) -> list[Place]:
        places = [self._place(first) for first in self._order[start : start + min(most, 1)]]
        for rank, player_id in enumerate(self._order[start + 1 : start + most], start + 2):
            value, above = self._values[player_id], places[-1]
            places.append(Place(above.rank if value == above.value else rank, player_id, value))
        return places

    def _place(self, player_id: int) -> Place:
        value = self._values[player_id]
        ahead = bisect_left(self._order, -value, key=lambda other: -self._values[other])
        return Place(ahead + 1, player_id, value)


class Board:
    """One channel's standings in one game, within one transaction."""

    def __init__(self, summary: Summary) -> None:
        self.summary = summary
        self.connection = summary.connection
        self.calendar = summary.calendar
        self.channel = summary.channel
        self.game = summary.game
        self.scores = summary.scores

    def of_game(self, game: str) -> "Board":
        """The same channel's board of another game."""
        return Board(Summary.find(self.connection, self.calendar, self.channel, game))

    def shows(self, player_id: int | None) -> bool:
        return player_id is not None and not hiding.reasons(self.connection, player_id)

    def ranking(self, span: Span, key: str) -> Ranking:
        if key not in IN_COLUMNS:
            return Ranking(self._json_column(span, key))
        rows = self._rows(_played_column(key), self._scope(span))
        values = dict(cast(Iterator[tuple[int, int]], rows))
        if key in _IMPORTED_AS and (imports := self.imports(span)):
            for player_id, value in self._rows(_imported_column(key), {"imports": imports}):
                values[player_id] = values.get(player_id, 0) + value
        return Ranking(values)

    def totals(self, span: Span, player_id: int) -> Totals:
        return self._totals(span, player_id).get(player_id) or Totals()

    def everyone(self, span: Span) -> dict[int, Totals]:
        return self._totals(span, None)

    def periods_before(self, current: Span) -> list[Span]:
        """Those in which anyone played, the latest first."""
        played = sa.select(_PLAYED.span).where(_PLAYED.summary_id == self.summary.id).distinct()
        keys = self.connection.scalars(played.where(_PLAYED.span.startswith(Scale.PERIOD.value)))
        numbers = sorted((int(key[1:]) for key in keys), reverse=True)
        return [Span(Scale.PERIOD, number) for number in numbers if number < current.number]

    def sums(self, span: Span, keys: Collection[str]) -> dict[str, int]:
        """These columns, added up over the games that were played here."""
        sums = {
            key: sum(self._json_column(span, key).values()) for key in keys if key not in IN_COLUMNS
        }
        if in_sql := [sa.func.sum(_PLAYED[key]).label(key) for key in keys if key in IN_COLUMNS]:
            row = self.connection.execute(sa.select(*in_sql).where(_IN_SPAN), self._scope(span))
            sums |= {key: int(value or 0) for key, value in dict(row.one()._mapping).items()}
        return sums

    def imports(self, span: Span) -> list[int]:
        """The imports that count in this span."""
        return [
            import_id
            for import_id, month in self.import_months.items()
            if span == ALL_TIME or (span.scale is Scale.MONTH and span.number == month)
        ]

    @cached_property
    def import_months(self) -> dict[int, int | None]:
        if not self.scores.takes_imports:
            return {}
        rows = self.connection.execute(_READ_MONTHS, {"channel": self.channel})
        return {row.id: row.month for row in rows}

    def _json_column(self, span: Span, key: str) -> dict[int, int]:
        rows = self._rows(_played_column("counts"), self._scope(span))
        return {player_id: counts.get(key, 0) if counts else 0 for player_id, counts in rows}

    def _rows(self, query: sa.sql.Select, scope: Mapping[str, object]) -> Iterator[Row]:
        # Holding thousands of rows at once sets off a full garbage collection, which takes
        # several times as long as the query.
        rows = self.connection.execute(query, scope)
        return chain.from_iterable(rows.partitions(_ROWS_AT_ONCE))

    def _scope(self, span: Span) -> dict[str, object]:
        """The values for `_IN_SPAN`."""
        return {"summary": self.summary.id, "span": span.key}

    def _totals(self, span: Span, only: int | None) -> dict[int, Totals]:
        played, imported = _totals_queries(of_one=only is not None)
        scope = self._scope(span) | {"player": only}
        found = defaultdict(Totals, {r[0]: from_row(r[1:]) for r in self._rows(played, scope)})
        if imports := self.imports(span):
            for player_id, *values in self._rows(imported, {"imports": imports, "player": only}):
                totals = found[player_id]
                for field, value in zip(_IMPORTED_AS, values, strict=True):
                    totals.increase(field, value)
        return dict(found)


@cache
def _played_column(key: str) -> sa.sql.Select:
    return sa.select(_PLAYED.player_id, _PLAYED[key]).where(_IN_SPAN)


@cache
def _imported_column(key: str) -> sa.sql.Select:
    return sa.select(_IMPORTED.player_id, _IMPORTED_AS[key]).where(_IN_IMPORTS)


@cache
def _totals_queries(*, of_one: bool) -> tuple[sa.sql.Select, sa.sql.Select]:
    """For the played and the imported totals. Building them costs more than reading one player."""
    played = sa.select(_PLAYED.player_id, *TOTALS_ROW).where(_IN_SPAN)
    imported = sa.select(_IMPORTED.player_id, *_IMPORTED_AS.values()).where(_IN_IMPORTS)
    if of_one:
        played = played.where(_PLAYED.player_id == sa.bindparam("player"))
        imported = imported.where(_IMPORTED.player_id == sa.bindparam("player"))
    return played, imported


def names(connection: Connection, player_ids: Iterable[int]) -> dict[int, str]:
    wanted = list(set(player_ids))
    found: dict[int, str] = {}
    for start in range(0, len(wanted), _NAMES_PER_QUERY):
        some = wanted[start : start + _NAMES_PER_QUERY]
        found.update((row[0], row[1]) for row in connection.execute(_READ_NAMES, {"players": some}))
    return found


_TOLD_BY_ALL = frozenset({"points", "wins"})
_TOLD_BY = {
    "marky": _TOLD_BY_ALL | {"twenty_ones"},
    "unobot": _TOLD_BY_ALL | {"plays", "losses"},
    "cbot": _TOLD_BY_ALL | {"plays", "losses", "challenge"},
}


def known_columns(board: Board, span: Span) -> dict[int, frozenset[str]]:
    """For each player with no game here in that span, the keys that all their imports told."""
    if not (import_ids := board.imports(span)):
        return {}
    played, imported, imports = schema.totals.c, schema.imported_totals.c, schema.imports.c
    has_played = sa.exists().where(
        (played.summary_id == board.summary.id)
        & (played.span == span.key)
        & (played.player_id == imported.player_id)
    )
    query = (
        sa.select(imported.player_id, imports.kind)
        .where(imported.import_id == imports.id, imports.id.in_(import_ids), ~has_played)
        .distinct()
    )
    known: dict[int, frozenset[str]] = {}
    for player_id, kind in board.connection.execute(query):
        told = _TOLD_BY.get(kind, _TOLD_BY_ALL)
        known[player_id] = known[player_id] & told if player_id in known else told
    return known
