"""Pauses for those who watch: a computer's moment, and the streets of an all-in.

A computer waits before it moves, once for each line of moves. An all-in is decided and saved at
once, and only its lines wait; their receipts do too, so no clock runs meanwhile. Anything else that
the table has to say brings them all out first. Pauses end on a tick, so nothing sleeps, and there
are none while the link is behind.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sopel_casino.app.publish import CommitListener, Committed
from sopel_casino.app.registry import OpenTable
from sopel_casino.commands.context import Services
from sopel_casino.core.messages import Fate, Line, Receipt
from sopel_casino.tables.table import Table

MOMENT_SECONDS = 1
_HALF_A_TICK = 0.5
"""A pause ends on the tick that is nearest to its time."""


class _Promise(Receipt):
    """For a line that waits. It has the fate of the receipt that the line gets later."""

    def __init__(self) -> None:
        self.kept_by = Receipt()

    @property
    def fate(self) -> Fate:  # type: ignore[override]
        return self.kept_by.fate


@dataclass
class _Held:
    committed: Committed
    lines: deque[tuple[Line, _Promise]]
    since: float


class Pauses:
    def __init__(self, services: Services, speak: CommitListener, *, is_on: bool) -> None:
        self._host = services.host
        self._monotonic = services.monotonic
        self._speak = speak
        self._is_on = is_on
        self._held: dict[str, _Held] = {}
        """By the id of their table, which may have closed since."""

    def holds_computer(self, live: OpenTable) -> bool:
        """Whether it is still having its moment. Ask again on each tick."""
        table, now = live.table, self._monotonic()
        begins_line = table.awaits_computer and not live.untold.moves
        if begins_line and table.audience and self._may_pause(table):
            live.moment_began = now if live.moment_began is None else live.moment_began
            if not _is_over(MOMENT_SECONDS, live.moment_began, now):
                return True
        live.moment_began = None
        return False

    def hear(self, committed: Committed) -> None:
        """Pass on the lines up to the first pause, and keep the rest."""
        table, lines = committed.table, committed.lines
        if lines and table.id in self._held:
            self._release(self._held[table.id], everything=True)
        at_once = _before_a_pause(lines)
        if at_once == len(lines) or not self._may_pause(table):
            self._speak(committed)
            return
        self._speak(replace(committed, lines=lines[:at_once]))
        waiting = deque((line, _Promise()) for line in lines[at_once:])
        for line, promise in waiting:
            committed.sent.extend((said, promise) for said in table.addressed([line]))
        self._held[table.id] = _Held(committed, waiting, self._monotonic())

    def tick(self) -> None:
        for held in list(self._held.values()):
            if not self._may_pause(held.committed.table):
                self._release(held, everything=True)
            elif _is_over(held.lines[0][0].pause, held.since, self._monotonic()):
                self._release(held, everything=False)

    def _may_pause(self, table: Table) -> bool:
        return self._is_on and not self._host.is_behind(table.audience)

    def _release(self, held: _Held, *, everything: bool) -> None:
        """The next line, and those that follow it without a pause."""
        while held.lines:
            line, promise = held.lines.popleft()
            later = replace(held.committed, lines=[line], sent=[])
            self._speak(later)
            promise.kept_by = later.sent[0][1] if later.sent else Receipt(Fate.ACCEPTED)
            if held.lines and held.lines[0][0].pause and not everything:
                held.since = self._monotonic()
                return
        del self._held[held.committed.table.id]


def _before_a_pause(lines: Sequence[Line]) -> int:
    return next((place for place, line in enumerate(lines) if line.pause), len(lines))


def _is_over(seconds: float, since: float, now: float) -> bool:
    return now - since >= seconds - _HALF_A_TICK
