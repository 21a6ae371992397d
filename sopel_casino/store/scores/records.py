"""Who holds each record, and which records a game breaks.

A record is the best of three kinds of mark: the one that the summary stored, those that were
imported, and, where the stored one's holder is hidden, the best of everyone else's.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import sqlalchemy as sa

from sopel_casino.games.outcome import Verdict
from sopel_casino.games.scores import Feat, SeatResult
from sopel_casino.store.hiding import HIDDEN
from sopel_casino.store.scores import schema
from sopel_casino.store.scores.boards import Board
from sopel_casino.store.scores.calendar import ALL_TIME, Scale, Span
from sopel_casino.store.scores.history import sets_records
from sopel_casino.store.scores.totals import BARRED, Mark, best, best_marks, marks

_PLAYED, _IMPORTED = schema.records.c, schema.imported_records.c
_IMPORTS = sa.bindparam("imports", type_=sa.Integer, expanding=True)

# Built once: every result runs them, and building costs more than running.
_READ_IMPORTED = (
    sa.select(schema.imported_records)
    .where(_IMPORTED.import_id.in_(_IMPORTS), _IMPORTED.player_id.not_in(HIDDEN))
    .order_by(_IMPORTED.import_id)
)
_READ_PLAYED = sa.select(
    _PLAYED.feat, _PLAYED.player_id.in_(HIDDEN), *(_PLAYED[field] for field in Mark._fields)
).where(_PLAYED.summary_id == sa.bindparam("summary"), _PLAYED.span == sa.bindparam("span"))


class Broken(NamedTuple):
    feat: Feat
    span: Span
    new: Mark
    old: Mark


def standing(board: Board, span: Span) -> dict[Feat, Mark]:
    """The span's records. The best months are among those of all time."""
    held = _stored(board, span)
    if span == ALL_TIME:
        for feat, column in board.scores.month_records:
            held = best([*_imported_months(board, feat, column.key), *held.items()])
    return held


def broken_by(board: Board, game: Sequence[SeatResult]) -> list[Broken]:
    """Asked before the game is counted. A first mark sets a record but breaks none."""
    game = [seat for seat in game if sets_records(seat) and board.shows(seat.player_id)]
    claims = best(claim for seat in game for claim in marks(board.scores.announced, seat))
    if not claims:
        return []
    month = board.calendar.month(game[0].ended_at)
    held = {ALL_TIME: _stored(board, ALL_TIME), month: _stored(board, month)}
    broken = []
    for feat, mark in claims.items():
        for span in held if feat.monthly_news else [ALL_TIME]:
            old = held[span].get(feat)
            if old and mark.order(feat) > old.order(feat):
                broken.append(Broken(feat, span, mark, old))
                break
    for seat in game:
        if seat.verdict is Verdict.WIN and seat.points:
            broken.extend(_best_months(board, seat, month, held[ALL_TIME]))
    return broken


def _best_months(
    board: Board, seat: SeatResult, month: Span, held: dict[Feat, Mark]
) -> Iterator[Broken]:
    """Only the win that first outdoes every other month counts, not each one after it."""
    if seat.player_id is None:
        return
    totals = board.totals(month, seat.player_id)
    totals.add([seat], board.scores)
    for feat, column in board.scores.month_records:
        if feat not in board.scores.announced:
            continue
        mark = Mark(totals.toward_record(column.key), seat.player_id, seat.game_id, seat.ended_at)
        rivals = [(feat, held[feat])] if feat in held else []
        # Most wins are nowhere near, and two cheap tests say so.
        if any(rival.value >= mark.value for _, rival in rivals):
            continue
        if _is_matched_by_an_import(board, column.key, mark.value):
            continue
        old = best([*rivals, *_imported_months(board, feat, column.key)]).get(feat)
        if old and mark.value > old.value and board.calendar.month(old.at) != month:
            yield Broken(feat, ALL_TIME, mark, old)


def _stored(board: Board, span: Span) -> dict[Feat, Mark]:
    rows = board.connection.execute(_READ_PLAYED, {"summary": board.summary.id, "span": span.key})
    feats = {feat.key: feat for feat in board.scores.records}
    stored, passed_on = [], []
    for key, is_hidden, *mark in rows.all():
        if not is_hidden:
            stored.append((key, Mark(*mark)))
        elif key in feats:
            passed_on.append(feats[key])
    held = best((feats[k], mark) for k, mark in (*stored, *_imported(board, span)) if k in feats)
    if not passed_on:
        return held
    heirs = best_marks(board.connection, board.summary.id, span.key, passed_on, with_hidden=False)
    return best([*held.items(), *heirs.items()])


def _imported(board: Board, span: Span) -> list[tuple[str, Mark]]:
    if not (imports := board.imports(span)):
        return []
    rows = board.connection.execute(_READ_IMPORTED, {"imports": imports})
    return [
        (row.feat, Mark(row.value, row.player_id))
        for row in rows
        if row.of_month or span == ALL_TIME
    ]


def _dated_imports(board: Board) -> list[int]:
    return [import_id for import_id, month in board.import_months.items() if month is not None]


def _is_matched_by_an_import(board: Board, field: str, value: int) -> bool:
    if not (dated := _dated_imports(board)):
        return False
    scope = {"imports": dated, "value": value}
    return board.connection.scalar(_imported_at_least(field), scope) is not None


@cache
def _imported_at_least(field: str) -> sa.sql.Select:
    imported = schema.imported_totals.c
    query = sa.select(imported.player_id).where(
        imported.import_id.in_(_IMPORTS), imported.player_id.not_in(HIDDEN)
    )
    return query.where(imported[field] >= sa.bindparam("value")).limit(1)


def _imported_months(board: Board, feat: Feat, field: str) -> list[tuple[Feat, Mark]]:
    """The best month of imported totals, with whatever was played here in the same month."""
    if not (dated := _dated_imports(board)):
        return []
    scope = {"summary": board.summary.id, "imports": dated}
    row = board.connection.execute(_best_imported_month(field), scope).first()
    if row is None or not row.value:
        return []
    last_moment = int(board.calendar.end(Span(Scale.MONTH, row.month))) - 1
    return [(feat, Mark(int(row.value), row.player_id, at=last_moment))]


@cache
def _best_imported_month(field: str) -> sa.sql.Select:
    imports, imported, played = schema.imports, schema.imported_totals, schema.totals
    in_same_month = sa.and_(
        played.c.summary_id == sa.bindparam("summary"),
        played.c.span == sa.literal(Scale.MONTH.value).concat(sa.cast(imports.c.month, sa.String)),
        played.c.player_id == imported.c.player_id,
    )
    earned = played.c[field] - played.c[BARRED[field]]
    value = sa.func.sum(imported.c[field]) + sa.func.coalesce(sa.func.max(earned), 0)
    return (
        sa.select(value.label("value"), imported.c.player_id, imports.c.month)
        .join_from(imported, imports, imports.c.id == imported.c.import_id)
        .outerjoin(played, in_same_month)
        .where(imported.c.import_id.in_(_IMPORTS), imported.c.player_id.not_in(HIDDEN))
        .group_by(imports.c.month, imported.c.player_id)
        .order_by(sa.desc("value"), imports.c.month, imported.c.player_id)
        .limit(1)
    )
