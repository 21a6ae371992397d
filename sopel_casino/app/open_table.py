"""A table, and what is true of it only in this process."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from sopel_casino.core.messages import Obstacle
from sopel_casino.core.people import Request
from sopel_casino.tables.change import Change
from sopel_casino.tables.clocks import Clocks
from sopel_casino.tables.news import Untold
from sopel_casino.tables.table import Table


class Suspension(NamedTuple):
    """While it lasts, no clock runs."""

    since: float
    """On the monotonic clock."""
    obstacle: Obstacle | None
    """None if it is the database that failed."""


@dataclass(eq=False)
class OpenTable:
    table: Table
    clocks: Clocks
    revision: int = 0
    """Of its saved row; 0 until it has one."""
    saved_at: float = 0.0
    suspension: Suspension | None = None
    unnoted: list[Callable[[Change], None]] = field(default_factory=list)
    """Kicks and bans that came while the database was down."""
    untold: Untold = field(default_factory=Untold)
    is_dropped: bool = False
    is_thinking: bool = False
    """A job for the computer's move is in the queue."""
    deferred: list[Request] = field(default_factory=list)
    """What was typed meanwhile, which comes after that move."""
    result_key: str = ""
    """What its latest result is kept under."""
    faults: int = 0
    replaces: "OpenTable | None" = None
    """The resting table that makes way when this one is first saved."""

    def suspend(self, now: float, obstacle: Obstacle | None) -> None:
        self.suspension = Suspension(self.suspension.since if self.suspension else now, obstacle)
