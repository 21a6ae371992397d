"""Which priority's line goes next: the most urgent, but so that none waits for ever."""

from collections import deque
from collections.abc import Collection

from sopel_casino.core.messages import Priority

PRIVATE_SHARE = 8
SHARES = {
    Priority.PLAYER: 3,
    Priority.PRIVATE_GAME: PRIVATE_SHARE,
    Priority.LOBBY: 3,
    Priority.BYSTANDER: 8,
}
"""While more urgent lines keep the link busy, each gets about one line in this many."""
LINES_OF_A_MOVE = 2
EXPECTED_SECONDS = 180
"""For how long after a line another of its priority is expected."""

_PRIORITIES = sorted(Priority)


class Precedence:
    def __init__(self) -> None:
        self._passed_over: dict[Priority, int] = {}
        self._latest: deque[Priority] = deque(maxlen=LINES_OF_A_MOVE)
        self._taken_at: dict[Priority, float] = {}

    def order(self, waiting: Collection[Priority]) -> list[Priority]:
        """One that is overdue comes first, though never ahead of the two lines of a move."""
        ranked = sorted(waiting)
        if len(ranked) < 2 or any(priority > ranked[0] for priority in self._latest):
            return ranked
        overdue = [priority for priority in ranked[1:] if self._overdue(priority) >= 0]
        return list(dict.fromkeys([*sorted(overdue, key=self._overdue, reverse=True), *ranked]))

    def taken(self, priority: Priority, waiting: Collection[Priority], now: float) -> None:
        counts = self._passed_over
        self._passed_over = {
            other: counts.get(other, 0) + (other > priority) for other in {*waiting} - {priority}
        }
        self._latest.append(priority)
        self._taken_at[priority] = now

    def yielding(self, now: float) -> set[Priority]:
        """The priorities that must leave room for a more urgent line, which may come any moment."""
        expected = [known for known, at in self._taken_at.items() if now - at < EXPECTED_SECONDS]
        most_urgent = min(expected, default=_PRIORITIES[-1])
        return {priority for priority in _PRIORITIES if priority > most_urgent}

    def _overdue(self, priority: Priority) -> int:
        return self._passed_over.get(priority, 0) + 1 - SHARES[priority]
