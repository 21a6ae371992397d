"""What a board does not know of the players whom it has from imports alone."""

import sqlalchemy as sa

from sopel_casino.store.scores import schema
from sopel_casino.store.scores.boards import Board
from sopel_casino.store.scores.calendar import Span
from sopel_casino.store.scores.sheets import Kind

_TOLD_BY_ALL = frozenset({"points", "wins"})
_TOLD_BY = {
    Kind.MARKY.value: _TOLD_BY_ALL | {"twenty_ones"},
    Kind.UNOBOT.value: _TOLD_BY_ALL | {"plays", "losses"},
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
