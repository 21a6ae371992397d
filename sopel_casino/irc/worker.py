"""The one thread that owns the tables, and its bounded queue.

Jobs run in the order they came, until the worker falls behind. Then those of bystanders wait.
"""

import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Container, Hashable
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

from sopel_casino.core.log import LOGGER

MOST_JOBS = 2000
MOST_PER_SOURCE = 32
BEHIND_SECONDS = 0.25

Job = Callable[[], None]


class _Queued(NamedTuple):
    source: Hashable
    job: Job
    since: float
    is_personal: bool


class Worker:
    def __init__(
        self,
        setting: Callable[[], AbstractContextManager[None]] = nullcontext,
        players: Callable[[], Container[Hashable]] = frozenset,
        monotonic: Callable[[], float] = time.monotonic,
    ) -> None:
        """The thread runs inside `setting()`. `players()` are the people who are in a game."""
        self._setting = setting
        self._find_players = players
        self._found: tuple[float, Container[Hashable]] = float("-inf"), ()
        self._monotonic = monotonic
        self._jobs: deque[_Queued] = deque()
        """A job stays here, in front, while it runs."""
        self._waiting: Counter[Hashable] = Counter()
        self._changed = threading.Condition()
        self._closing = False
        self._thread = threading.Thread(target=self._run, name="casino-worker", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def submit(self, person: Hashable, job: Job) -> bool:
        """Never blocks. Someone who is far ahead of the worker has their job dropped."""
        with self._changed:
            has_room = self._waiting[person] < MOST_PER_SOURCE and (
                len(self._jobs) < MOST_JOBS or person in self._players()
            )
            return has_room and self._append(person, job, is_personal=True)

    def submit_once(self, source: Hashable, job: Job) -> bool:
        """For a job that must get through a full queue, and is no use twice."""
        with self._changed:
            return not self._waiting[source] and self._append(source, job)

    def submit_always(self, job: Job, person: Hashable = None) -> bool:
        """For what the server reports only once. It stays behind that person's commands."""
        with self._changed:
            return self._append(person, job, is_personal=person is not None)

    def drain(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._jobs)

    def close(self, timeout: float) -> bool:
        """Finish the queue, or after `timeout` seconds only the job in hand.

        False if that job is stuck, as it is while the database server is frozen.
        """
        with self._changed:
            self._closing = True
            self._changed.notify_all()
            self._changed.wait_for(lambda: not self._jobs, timeout)
            while len(self._jobs) > 1:
                self._jobs.pop()
        self._thread.join(timeout / 2)
        return not self._thread.is_alive()

    def _append(self, source: Hashable, job: Job, *, is_personal: bool = False) -> bool:
        if self._closing:
            return False
        self._jobs.append(_Queued(source, job, self._monotonic(), is_personal))
        self._waiting[source] += 1
        self._changed.notify_all()
        return True

    def _players(self) -> Container[Hashable]:
        """Asking for each job would visit every table, and put a late worker further behind."""
        now, (found_at, players) = self._monotonic(), self._found
        if now - found_at >= BEHIND_SECONDS:
            players = self._find_players()
            self._found = now, players
        return players

    def _put_games_first(self) -> None:
        first = self._jobs[0]
        if not first.is_personal or self._monotonic() - first.since < BEHIND_SECONDS:
            return
        players = self._players()
        for place, queued in enumerate(self._jobs):
            if not queued.is_personal or queued.source in players:
                del self._jobs[place]
                self._jobs.appendleft(queued)
                return

    def _run(self) -> None:
        with self._setting():
            self._work()

    def _work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._jobs or self._closing)
                if not self._jobs:
                    return
                self._put_games_first()
                source, job, *_ = self._jobs[0]
            try:
                job()
            except Exception:
                LOGGER.exception("A casino job failed")
            with self._changed:
                self._jobs.popleft()
                self._waiting[source] -= 1
                if not self._waiting[source]:
                    del self._waiting[source]
                self._changed.notify_all()
