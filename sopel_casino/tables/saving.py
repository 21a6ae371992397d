"""A table as it is saved. Later releases must read every format that was ever written."""

from typing import Any, TypeVar

import msgspec

from sopel_casino.tables.options import CHANNEL_OPTIONS
from sopel_casino.tables.table import Phase, Stacked, Table

FORMAT = 2

T = TypeVar("T")


def encode(table: Table) -> bytes:
    return msgspec.json.encode(table)


def decode(body: bytes, saved_format: int) -> Table:
    """The table, with everyone in it still to be found again."""
    fields = msgspec.json.decode(body)
    if saved_format == 1:
        fields = _from_format_1(fields)
    table = msgspec.convert(fields, Table, str_keys=True)
    if table.variant not in table.game.formats:
        raise ValueError(f"unknown format {table.variant!r}")
    deal = table.round
    if deal.state is not None:
        deal.state = _typed(deal.state, table.game.state_type)
    if isinstance(table.series, Stacked):
        table.keep_session(_typed(table.series.session, table.stacked_game.session_type))
        if not deal.sealed_by:
            deal.sealed_by = frozenset(
                {*deal.stirred_in, *(s.player_id for s in table.seats)} - {0}
            )
    # A setting that is newer than the table must not change its rules in mid-game.
    table.settings = {name: o.default for name, o in CHANNEL_OPTIONS.items()} | table.settings
    for member in (*table.seats, *table.members):
        member.contact = None
    deal.cuts = {-place: word for place, word in enumerate(deal.cuts.values(), 1)}
    return table


def _typed(plain: object, kind: type[T]) -> T:
    return msgspec.json.decode(msgspec.json.encode(plain), type=kind)


def _from_format_1(old: dict[str, Any]) -> dict[str, Any]:
    """Its round's fields were the table's own, and its phase was implied."""
    dealt = Phase.PLAYING if old["paused_at"] is None else Phase.PAUSED
    return old | {
        "round": old,
        "phase": (Phase.LOBBY if old["state"] is None else dealt).value,
        "seats": [seat | {"player_id": seat["player_id"] or 0} for seat in old["seats"]],
    }
