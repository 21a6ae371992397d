"""Adding games up: each player's totals in a span of time, and their claims to records.

A game counts in three spans: all time, its month and its period. `count` reads the rows that some
games touch, adds the games in memory as their `Scores` declare, and writes the rows back. Beside
each player's totals go their best marks, so that a record can pass to the runner-up without a
recount when its holder is hidden or its game is void.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import starmap
from operator import attrgetter
from typing import Any, NamedTuple

import msgspec
import sqlalchemy as sa
from msgspec import Struct
from sqlalchemy.engine import Connection

from sopel_casino.games.outcome import Verdict
from sopel_casino.games.scores import HANDS_PLAYED, Badge, Feat, Scores, SeatResult
from sopel_casino.store.hiding import HIDDEN
from sopel_casino.store.scores import schema
from sopel_casino.store.scores.calendar import ALL_TIME, Calendar, Scale
from sopel_casino.store.scores.history import by_game, sets_records

BARRED = {"points": "barred_points", "wins": "barred_wins"}


class Totals(Struct, gc=False):
    """What one player has done in one span of time."""

    plays: int = 0
    wins: int = 0
    losses: int = 0
    points: int = 0
    hands: int = 0
    run: int = 0
    """The wins since the last loss."""
    streak: int = 0
    """The longest `run`."""
    barred_points: int = 0
    """Like the next: the part that came from games which set no record."""
    barred_wins: int = 0
    own: dict[str, int] = {}
    """The game's own columns and its badges' counts, by key."""

    def of(self, key: str) -> int:
        value: int = getattr(self, key) if key in COMMON else self.own.get(key, 0)
        return value

    def increase(self, key: str, amount: int) -> None:
        if key in COMMON:
            setattr(self, key, self.of(key) + amount)
        else:
            self.own[key] = self.of(key) + amount

    def toward_record(self, key: str) -> int:
        return self.of(key) - (self.of(BARRED[key]) if key in BARRED else 0)

    def add(self, seats: Sequence[SeatResult], scores: Scores) -> None:
        """Count one game. A player has two seats in it if two records were merged."""
        for seat in seats:
            won = seat.verdict in (Verdict.WIN, Verdict.WALKOVER)
            points = 0 if seat.verdict is Verdict.WALKOVER else seat.points
            self.plays += 1
            self.wins += won
            self.losses += seat.verdict is Verdict.LOSS
            self.points += points
            self.hands += seat.counts[HANDS_PLAYED]
            if not sets_records(seat):
                self.barred_wins += won
                self.barred_points += points
            self._add_own(seat, scores)
        verdicts = [seat.verdict for seat in seats]
        if Verdict.WIN in verdicts:
            self.run += 1
            self.streak = max(self.streak, self.run)
        elif Verdict.LOSS in verdicts:
            self.run = 0

    def has(self, badge: Badge) -> bool:
        return self.of(badge.key) >= badge.needs

    def _add_own(self, seat: SeatResult, scores: Scores) -> None:
        for key in scores.badge_counts.intersection(seat.counts):
            self.increase(key, seat.counts[key])
        for column in scores.own_columns:
            value = column.adds(seat) if column.adds else seat.counts.get(column.key)
            if value is None:
                continue
            if column.keeps_best:
                self.own[column.key] = max(value, self.own.get(column.key, value))
            else:
                self.own[column.key] = value + self.own.get(column.key, 0)


COMMON = Totals.__struct_fields__[:-1]
"""The keys that every game has."""
IN_COLUMNS = (*COMMON, *schema.TOTAL_COUNTS)
"""The keys that SQL can sort and add."""
TOTALS_ROW = [schema.totals.c[name] for name in (*IN_COLUMNS, "counts")]


def from_row(row: Sequence[Any]) -> Totals:
    """From the values of `TOTALS_ROW`."""
    totals = Totals(*row[: len(COMMON)])
    totals.own = dict(zip(schema.TOTAL_COUNTS, row[len(COMMON) : -1], strict=True))
    totals.own.update(row[-1] or {})
    return totals


def reader(key: str) -> Callable[[Totals], int]:
    """`Totals.of`, but fast enough for a whole board."""
    return attrgetter(key) if key in COMMON else lambda totals: totals.of(key)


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


def marks(feats: Iterable[Feat], seat: SeatResult) -> Iterator[tuple[Feat, Mark]]:
    """A seat's claims to those of the records that one game can set."""
    if seat.player_id is None or seat.verdict is Verdict.WALKOVER or not sets_records(seat):
        return
    won = seat.verdict is Verdict.WIN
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
    query = sa.select(_TOTALS.marks).filter_by(summary_id=summary_id, span=span)
    query = query.where(_TOTALS.marks.is_not(None)).order_by(_TOTALS.player_id)
    if not with_hidden:
        query = query.where(_TOTALS.player_id.not_in(HIDDEN))
    everyones = map(OWN_MARKS.decode, connection.scalars(query))
    return best((feat, own[feat.key]) for own in everyones for feat in feats if feat.key in own)


_EVER, _PERIOD = ALL_TIME.key, Scale.PERIOD.value
_TOTALS, _RECORDS = schema.totals.c, schema.records.c

# Built once: this runs at the end of every game, and building costs more than running.
_OUR_TOTALS = sa.and_(
    _TOTALS.summary_id == sa.bindparam("summary"),
    _TOTALS.span.in_(sa.bindparam("spans", expanding=True)),
    _TOTALS.player_id.in_(sa.bindparam("players", expanding=True)),
)
_READ_TOTALS = sa.select(_TOTALS.span, _TOTALS.player_id, _TOTALS.marks, *TOTALS_ROW).where(
    _OUR_TOTALS
)
_DELETE_TOTALS = schema.totals.delete().where(_OUR_TOTALS)
_OUR_RECORDS = sa.and_(
    _RECORDS.summary_id == sa.bindparam("summary"),
    _RECORDS.span.in_(sa.bindparam("spans", expanding=True)),
)
_READ_RECORDS = sa.select(_RECORDS.span, _RECORDS.feat, *(_RECORDS[f] for f in Mark._fields)).where(
    _OUR_RECORDS
)
_DELETE_RECORDS = schema.records.delete().where(_OUR_RECORDS)


def count(
    connection: Connection,
    summary_id: int,
    calendar: Calendar,
    scores: Scores,
    played: Sequence[SeatResult],
) -> None:
    """Add seats that the summary has not counted, in the order of their games."""
    if people := [seat for seat in played if seat.player_id is not None]:
        _Count(connection, summary_id, calendar, scores, people).run()


class _Count:
    """Reads the rows that some games touch, updates them in memory and writes them back."""

    def __init__(
        self,
        connection: Connection,
        summary_id: int,
        calendar: Calendar,
        scores: Scores,
        played: Sequence[SeatResult],
    ) -> None:
        self._connection = connection
        self._summary_id = summary_id
        self._scores = scores
        self._games = [
            ([span.key for span in calendar.spans(game[0].ended_at)], game)
            for game in by_game(played)
        ]
        self._scope = {
            "summary": summary_id,
            "spans": list({span for spans, _ in self._games for span in spans}),
            "players": list({seat.player_id for seat in played}),
        }
        self._totals: defaultdict[tuple[str, int], Totals] = defaultdict(Totals)
        self._records: dict[tuple[str, str], Mark] = {}
        self._own_marks: defaultdict[tuple[str, int], dict[str, Mark]] = defaultdict(dict)

    def run(self) -> None:
        for span, who, own, *values in self._connection.execute(_READ_TOTALS, self._scope).all():
            self._totals[span, who] = from_row(values)
            if own:
                self._own_marks[span, who] = OWN_MARKS.decode(own)
        for span, feat, *values in self._connection.execute(_READ_RECORDS, self._scope).all():
            self._records[span, feat] = Mark(*values)
        records_before = dict(self._records)
        settled = [
            (column.key, source.key, self._settled_bests(column.key, source.key))
            for column in self._scores.own_columns
            if (source := column.best_period_of)
        ]

        for spans, game in self._games:
            self._add_game(spans, game)
        for key, source_key, bests in settled:
            self._find_best_periods(key, source_key, bests)

        self._replace(_DELETE_TOTALS, schema.totals, starmap(self._row, self._totals))
        if self._records != records_before:
            held = self._records.items()
            rows = ({"span": span, "feat": feat, **mark._asdict()} for (span, feat), mark in held)
            self._replace(_DELETE_RECORDS, schema.records, rows)

    def _add_game(self, spans: Sequence[str], game: Sequence[SeatResult]) -> None:
        _, month, _ = spans
        held: defaultdict[int, list[SeatResult]] = defaultdict(list)
        for seat in game:
            assert seat.player_id is not None
            held[seat.player_id].append(seat)
            for feat, mark in marks(self._scores.records, seat):
                self._claim(spans, feat, mark)
        for player_id, seats in held.items():
            for span in spans:
                self._totals[span, player_id].add(seats, self._scores)
            for feat, column in self._scores.month_records:
                if value := self._totals[month, player_id].toward_record(column.key):
                    mark = Mark(value, player_id, game[0].game_id, game[0].ended_at)
                    self._claim([_EVER], feat, mark)

    def _claim(self, spans: Sequence[str], feat: Feat, mark: Mark) -> None:
        order = mark.order(feat)
        for span in spans:
            own = self._own_marks[span, mark.player_id]
            if feat.key not in own or order > own[feat.key].order(feat):
                own[feat.key] = mark
            standing = self._records.get((span, feat.key))
            if standing is None or order > standing.order(feat):
                self._records[span, feat.key] = mark

    def _settled_bests(self, key: str, source_key: str) -> dict[int, int]:
        """Each player's best in one column, among the periods that these games leave alone.

        A score can fall. So if the best so far is from a period that is about to change, it has
        to be looked for again.
        """
        bests = {who: has.of(key) for (span, who), has in self._totals.items() if span == _EVER}
        in_doubt = {
            who
            for (span, who), has in self._totals.items()
            if span.startswith(_PERIOD) and has.of(source_key) == bests[who]
        }
        if in_doubt:
            bests = {who: score for who, score in bests.items() if who not in in_doubt}
            scope = self._scope | {"players": list(in_doubt)}
            for who, score in self._connection.execute(_best_other_periods(source_key), scope):
                bests[who] = score
        return bests

    def _find_best_periods(self, key: str, source_key: str, bests: dict[int, int]) -> None:
        for (span, who), has in self._totals.items():
            if span.startswith(_PERIOD):
                score = has.of(source_key)
                bests[who] = self._totals[_EVER, who].own[key] = max(score, bests.get(who, score))

    def _row(self, span: str, player_id: int) -> dict[str, Any]:
        totals, own = self._totals[span, player_id], self._own_marks.get((span, player_id))
        return {key: totals.of(key) for key in IN_COLUMNS} | {
            "span": span,
            "player_id": player_id,
            "counts": {key: value for key, value in totals.own.items() if key not in IN_COLUMNS},
            "marks": msgspec.json.encode(own).decode() if own else None,
        }

    def _replace(self, old: sa.sql.Delete, table: sa.Table, new: Iterable[dict[str, Any]]) -> None:
        rows = [row | {"summary_id": self._summary_id} for row in new]
        self._connection.execute(old, self._scope)
        self._connection.execute(table.insert(), rows)


@cache
def _best_other_periods(key: str) -> sa.sql.Select:
    return (
        sa.select(_TOTALS.player_id, sa.func.max(_TOTALS[key]))
        .where(
            _TOTALS.summary_id == sa.bindparam("summary"),
            _TOTALS.player_id.in_(sa.bindparam("players", expanding=True)),
            _TOTALS.span.startswith(_PERIOD),
            _TOTALS.span.not_in(sa.bindparam("spans", expanding=True)),
        )
        .group_by(_TOTALS.player_id)
    )
