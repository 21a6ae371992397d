"""Adding games to a summary's totals and records."""

from collections import defaultdict
from collections.abc import Sequence

import msgspec
import sqlalchemy as sa
from msgspec.structs import asdict
from sqlalchemy.engine import Connection

from sopel_casino.games.scores import Feat, Scores, Seat
from sopel_casino.store.scores import schema
from sopel_casino.store.scores.calendar import ALL_TIME, Calendar, Scale
from sopel_casino.store.scores.feats import OWN_MARKS, Mark, marks
from sopel_casino.store.scores.history import by_game
from sopel_casino.store.scores.totals import FIELDS, Totals

_EVER, _PERIOD = ALL_TIME.key, Scale.PERIOD.value
_TOTALS, _RECORDS = schema.totals.c, schema.records.c

# Built once: this runs at the end of every game, and building costs more than running.
_OUR_TOTALS = sa.and_(
    _TOTALS.summary_id == sa.bindparam("summary"),
    _TOTALS.span.in_(sa.bindparam("spans", expanding=True)),
    _TOTALS.player_id.in_(sa.bindparam("players", expanding=True)),
)
_READ_TOTALS = sa.select(
    _TOTALS.span, _TOTALS.player_id, _TOTALS.marks, *(_TOTALS[f] for f in FIELDS)
).where(_OUR_TOTALS)
_DELETE_TOTALS = schema.totals.delete().where(_OUR_TOTALS)
_BEST_OTHER_PERIODS = (
    sa.select(_TOTALS.player_id, sa.func.max(_TOTALS.challenge))
    .where(
        _TOTALS.summary_id == sa.bindparam("summary"),
        _TOTALS.player_id.in_(sa.bindparam("players", expanding=True)),
        _TOTALS.span.startswith(_PERIOD),
        _TOTALS.span.not_in(sa.bindparam("spans", expanding=True)),
    )
    .group_by(_TOTALS.player_id)
)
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
    played: Sequence[Seat],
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
        played: Sequence[Seat],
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
            self._totals[span, who] = Totals(*values)
            if own:
                self._own_marks[span, who] = OWN_MARKS.decode(own)
        for span, feat, *values in self._connection.execute(_READ_RECORDS, self._scope).all():
            self._records[span, feat] = Mark(*values)
        records_before = dict(self._records)
        settled = self._settled_challenges()

        for spans, game in self._games:
            self._add_game(spans, game)
        self._find_best_periods(settled)

        self._write_totals()
        if self._records != records_before:
            self._write_records()

    def _add_game(self, spans: Sequence[str], game: Sequence[Seat]) -> None:
        _, month, _ = spans
        held: defaultdict[int, list[Seat]] = defaultdict(list)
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

    def _settled_challenges(self) -> dict[int, int]:
        """Each player's best challenge score among the periods that these games leave alone.

        A challenge score can fall. So if the best so far is from a period that is about to
        change, it has to be looked for again.
        """
        best = {
            player_id: totals.best_period_challenge
            for (span, player_id), totals in self._totals.items()
            if span == _EVER
        }
        in_doubt = {
            player_id
            for (span, player_id), totals in self._totals.items()
            if span.startswith(_PERIOD) and totals.challenge == best[player_id]
        }
        if in_doubt:
            best = {who: score for who, score in best.items() if who not in in_doubt}
            scope = self._scope | {"players": list(in_doubt)}
            for player_id, score in self._connection.execute(_BEST_OTHER_PERIODS, scope):
                best[player_id] = score
        return best

    def _find_best_periods(self, best: dict[int, int]) -> None:
        for (span, player_id), totals in self._totals.items():
            if span.startswith(_PERIOD):
                best[player_id] = max(totals.challenge, best.get(player_id, totals.challenge))
                ever = self._totals[_EVER, player_id]
                ever.best_period = max(ever.best_period, totals.points)
                ever.best_period_challenge = best[player_id]

    def _write_totals(self) -> None:
        rows = [
            {"summary_id": self._summary_id, "span": span, "player_id": player_id, **asdict(totals)}
            | {"marks": _encoded(self._own_marks.get((span, player_id)))}
            for (span, player_id), totals in self._totals.items()
        ]
        self._connection.execute(_DELETE_TOTALS, self._scope)
        self._connection.execute(schema.totals.insert(), rows)

    def _write_records(self) -> None:
        rows = [
            {"summary_id": self._summary_id, "span": span, "feat": feat, **mark._asdict()}
            for (span, feat), mark in self._records.items()
        ]
        self._connection.execute(_DELETE_RECORDS, self._scope)
        self._connection.execute(schema.records.insert(), rows)


def _encoded(own: dict[str, Mark] | None) -> str | None:
    return msgspec.json.encode(own).decode() if own else None
