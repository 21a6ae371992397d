"""A table as it is saved. Later releases must read every format that was ever written."""

from typing import Any, TypeVar

import msgspec

from sopel_casino.games.catalog import GAMES
from sopel_casino.tables.options import CHANNEL_OPTIONS
from sopel_casino.tables.seats import Exit
from sopel_casino.tables.series import kinds
from sopel_casino.tables.table import Phase, Table

FORMAT = 3

T = TypeVar("T")


def encode(table: Table) -> bytes:
    return msgspec.json.encode(table)


def decode(body: bytes, saved_format: int) -> Table:
    """The table, with everyone in it still to be found again."""
    fields = msgspec.json.decode(body)
    if saved_format == 1:
        fields = _from_format_1(fields)
    if saved_format <= 2:
        fields = _seats_from_format_2(_from_format_2(fields))
    fields["series"] = kinds.restored(fields["series"], GAMES[fields["game_name"]])
    table = msgspec.convert(fields, Table, str_keys=True)
    if table.variant not in table.game.formats:
        raise ValueError(f"unknown format {table.variant!r}")
    deal = table.round
    if deal.state is not None:
        deal.state = _typed(deal.state, table.game.state_type)
    if table.keeps_seed and not deal.sealed_by:
        deal.sealed_by = frozenset({*deal.stirred_in, *(s.player_id for s in table.seats)} - {0})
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


def _from_format_2(old: dict[str, Any]) -> dict[str, Any]:
    """Only a match was named as a series. The other kinds went by the game's format."""
    series = old.get("series", {})
    if series.get("type") == "Match":
        return old
    by_variant = {"free": "FreeTable", "cash": "CashTable", "tournament": "SitAndGo"}
    kind = by_variant[old["variant"]] if old["game_name"] == "holdem" else "SingleHand"
    series = {"type": kind, "saved_session": series.get("session"), "buy_in": old.get("buy_in")}
    return old | {"series": series}


def _seats_from_format_2(old: dict[str, Any]) -> dict[str, Any]:
    """A seat had a flag for each thing that could befall it."""
    exits = {
        "is_leaving": Exit.AFTER_PAUSE,
        "is_excused": Exit.EXCUSED,
        "knocked_out": Exit.KNOCKED_OUT,
    }

    def upgraded(seat: dict[str, Any]) -> dict[str, Any]:
        kicker, hands = seat.get("kicked_by"), seat.get("auto")
        return seat | {
            "exit": next((way.value for flag, way in exits.items() if seat.get(flag)), None),
            "alibi": {"kicker": kicker} if kicker else None,
            "auto": {"hands": hands, "bet": seat.get("next_bet", 0)} if hands else None,
        }

    def flagged(flag: str) -> list[int]:
        return [seat.get("player_id", 0) for seat in old["seats"] if seat.get(flag)]

    series = old["series"]
    return old | {
        **{key: list(map(upgraded, old.get(key, []))) for key in ("seats", "expected", "queue")},
        "seated_ahead": flagged("sat_on_auto"),
        "stop_votes": flagged("wants_stop"),
        "pausers": flagged("has_paused"),
        "series": series | {"counted": series.get("leavers", []) + flagged("is_counted")},
    }
