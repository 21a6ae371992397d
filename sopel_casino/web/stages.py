"""What is remembered of each table for its pages: the story so far, and how the last hand ended.

A table clears its seats as soon as a hand is over, and may close at once. Its stage keeps that hand
on show, and outlasts it by a few minutes.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from math import inf
from typing import Any, NamedTuple

from sopel_casino.app.publish import Committed
from sopel_casino.app.registry import OpenTable, Registry
from sopel_casino.core.messages import Kind
from sopel_casino.core.people import Contact
from sopel_casino.core.phrases import Text, sections
from sopel_casino.games.outcome import Verdict
from sopel_casino.tables.seats import Seat
from sopel_casino.tables.table import Phase, Table

STORY_LINES = 30
CLOSED_SECONDS = 180
FRESH_SECONDS = 8
"""So long the players of a table that has closed go on looking at it."""

_serials = count(1)


class StoryLine(NamedTuple):
    serial: int
    text: Text
    is_answer: bool

    @classmethod
    def of(cls, text: Text, *, is_answer: bool = False) -> "StoryLine":
        return cls(next(_serials), text, is_answer)


class LastHand(NamedTuple):
    round_id: str
    state: Any
    seats: Sequence[Seat]
    verdicts: Sequence[Verdict]
    result: Text


@dataclass(eq=False)
class Stage:
    table: Table
    serial: int
    """A private line from before it opened is no part of its story."""
    live: OpenTable | None = None
    """None once the table has closed."""
    story: deque[StoryLine] = field(default_factory=lambda: deque(maxlen=STORY_LINES))
    ending: LastHand | None = None
    closed_at: float | None = None
    has_just_closed: bool = False

    @property
    def is_public(self) -> bool:
        """Whether its channel hears every move."""
        return self.table.takes_place

    @property
    def contacts(self) -> set[Contact]:
        """Of those who sit at it, wait for it or have just played at it."""
        last = self.ending.seats if self.ending and not self.live else ()
        return {one.contact for one in (*self.table.members, *last) if one.contact}

    @property
    def version(self) -> object:
        """Changes with all that it shows."""
        live = self.live
        return live and (live.revision, live.suspension), self.story[-1].serial if self.story else 0

    def awaits(self, contact: Contact) -> bool:
        return any(seat.contact == contact for seat in self.table.awaited)


class Stages:
    def __init__(self, tables: Registry, monotonic: Callable[[], float]) -> None:
        self._tables = tables
        self._monotonic = monotonic
        self._by_id: dict[str, Stage] = {}
        self._caught_up = 0
        """A serial from the last update. A table's first lines are said before it is heard of."""

    def __iter__(self) -> Iterator[Stage]:
        """The oldest first."""
        return iter(self._by_id.values())

    def hear(self, committed: Committed) -> None:
        table = committed.table
        stage = self._stage_of(table, committed.before)
        if stage.table.takes_place != table.takes_place:
            stage.story.clear()  # its channel has not heard that
        stage.table = table
        public = [line for line in committed.story if line.text]
        if not table.guest:  # whose lines all come by way of its guest
            stage.story.extend(StoryLine.of(line.text) for line in public)
        if committed.ended and committed.verdicts:
            stage.ending = LastHand(
                committed.ended.id,
                committed.ended.state,
                committed.dealt,
                [verdict for _nick, verdict in committed.verdicts],
                sections(*(line.text for line in public if line.kind is Kind.RESULT)),
            )
        elif stage.ending and stage.ending.round_id == table.round.id:
            stage.ending = stage.ending._replace(state=table.state)  # a hand may be shown later
        elif table.is_dealt:
            stage.ending = None
        was_resting = committed.before and committed.before.phase is Phase.RESTING
        if table.phase is Phase.CLOSED and not was_resting:
            stage.closed_at = self._monotonic()

    def catch_up(self) -> None:
        """Tables are also loaded and dropped without a commit."""
        for live in self._tables:
            self._stage_of(live.table, live.table).table = live.table
        self._caught_up = next(_serials)
        now = self._monotonic()
        for table_id, stage in list(self._by_id.items()):
            stage.live = self._tables.get(table_id)
            age = inf if stage.closed_at is None else now - stage.closed_at
            stage.has_just_closed = age < FRESH_SECONDS
            if not stage.live and age > CLOSED_SECONDS:
                del self._by_id[table_id]

    def _stage_of(self, table: Table, saved: Table | None) -> Stage:
        """After a restart, a quiet table's story begins with what it has yet to tell."""
        if table.id not in self._by_id:
            self._by_id[table.id] = stage = Stage(table, self._caught_up)
            untold = max(saved.unheard.values(), key=len, default=()) if saved else ()
            stage.story.extend(map(StoryLine.of, untold))
        return self._by_id[table.id]
