"""One deal, from its seed to its last move."""

from typing import Any

from msgspec import Struct


class Round(Struct, kw_only=True):
    id: str
    """Its result is stored under this, so that it cannot count twice."""
    seed: str
    cuts: dict[int, str] = {}
    """By the contact that made each."""
    proof: str = ""
    stirred_in: tuple[int, ...] = ()
    """The records of the people whom the proof names."""
    sealed_by: frozenset[int] = frozenset()
    """The records of those without whose word the proof is never shown."""
    number: int = 0
    """Counts the hands, where one seed serves them all."""
    state: Any = None
    """The game's own, from the deal on."""
    moves: int = 0
    moves_at_progress: int = 0
    """How many there had been when the game last came nearer to its end."""
    started_at: float = 0.0
    """Moved forward by each break, so that it measures playing time."""
    paused_at: float | None = None

    def seconds(self, now: float) -> float:
        return max(0.0, (self.paused_at or now) - self.started_at)
