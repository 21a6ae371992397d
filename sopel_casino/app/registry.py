"""The tables that are open, by id.

A table's venue is where it is played: a channel, or `player:N` for a private conversation. A venue
has any number of tables, and `choosing` finds the one that a request is for. Everything that
is kept for a table, here and in the database, is kept under its id.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from sopel_casino.core.messages import Obstacle
from sopel_casino.core.people import Request
from sopel_casino.store.names import Fold, widest_fold
from sopel_casino.tables.change import Change
from sopel_casino.tables.clocks import Clocks
from sopel_casino.tables.news import Untold
from sopel_casino.tables.table import Table

Action = Callable[[Change], None]


class Suspension(NamedTuple):
    """While it lasts, no clock runs."""

    since: float
    """On the monotonic clock."""
    obstacle: Obstacle | None
    """None if it is the database that failed."""


@dataclass(eq=False)
class OpenTable:
    """A table, and what is true of it only in this process."""

    table: Table
    """Replaced by each commit and never changed, so any thread may read it."""
    clocks: Clocks
    revision: int = 0
    """Of its saved row; 0 until it has one."""
    saved_at: float = 0.0
    suspension: Suspension | None = None
    unnoted: list[Action] = field(default_factory=list)
    """Kicks and bans that came while the database was down."""
    untold: Untold = field(default_factory=Untold)
    moment_began: float | None = None
    """On the monotonic clock, while a computer takes its moment."""
    is_thinking: bool = False
    """A job for the computer's move is in the queue."""
    deferred: list[Request] = field(default_factory=list)
    """What was typed meanwhile, which comes after that move."""
    faults: int = 0

    def suspend(self, now: float, obstacle: Obstacle | None) -> None:
        self.suspension = Suspension(self.suspension.since if self.suspension else now, obstacle)


class Registry:
    """Its lists have the oldest table first."""

    def __init__(self, fold: Fold) -> None:
        self._fold = fold
        self._by_id: dict[str, OpenTable] = {}
        # Under the widest fold, as tables are loaded before the server says how it compares names.
        self._by_venue: dict[str, list[OpenTable]] = {}

    def __iter__(self) -> Iterator[OpenTable]:
        return iter(list(self._by_id.values()))

    def __contains__(self, live: OpenTable) -> bool:
        return self.get(live.table.id) is live

    def get(self, table_id: str) -> OpenTable | None:
        return self._by_id.get(table_id)

    def at(self, venue: str) -> list[OpenTable]:
        alike = self._by_venue.get(widest_fold(self._fold(venue)), ())
        return [live for live in alike if self._fold(live.table.venue) == self._fold(venue)]

    def find(self, venue: str) -> OpenTable | None:
        """The newest table there."""
        return next(reversed(self.at(venue)), None)

    def under(self, channel: str) -> list[OpenTable]:
        """The channel's own tables, and the private ones that take its settings and bans."""
        return [live for live in self if self._fold(live.table.channel) == self._fold(channel)]

    def add(self, live: OpenTable) -> None:
        self._by_id[live.table.id] = live
        self._by_venue.setdefault(widest_fold(self._fold(live.table.venue)), []).append(live)

    def drop(self, live: OpenTable) -> None:
        if live in self:
            del self._by_id[live.table.id]
            venue = widest_fold(self._fold(live.table.venue))
            self._by_venue[venue].remove(live)
            if not self._by_venue[venue]:
                del self._by_venue[venue]
