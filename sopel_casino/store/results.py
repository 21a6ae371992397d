"""A finished game, as a table hands it to the scores."""

from msgspec import Struct

from sopel_casino.core.options import Values
from sopel_casino.games.outcome import Placing

TOURNAMENT = "tournament"
"""The variant of a tournament's result, whatever its game."""
PLACE, PRIZE = "place", "prize"
"""Among the counts of each of its seats."""


class Entry(Struct, frozen=True):
    player_id: int | None
    """None for the computer, which is never ranked."""
    placing: Placing


class Result(Struct, frozen=True, kw_only=True):
    table_id: str
    """Unique to the game, so that it cannot count twice."""
    channel: str
    game: str
    variant: str
    ended_at: float
    """Unix time."""
    seconds: float
    """Playing time, without pauses."""
    entries: tuple[Entry, ...]
    """A game that was stopped or abandoned has only the losses of those who walked out."""
    settings: Values = {}
    """Those that it was played under."""
    follows: str = ""
    """The `table_id` of the first result of its match or tournament, if it is a later one."""


def stand_in(player: int) -> str:
    """What a kept hand history calls a person."""
    return f"player:{player}"
