"""The one thread that owns the tables, and its bounded queue."""

import threading
from collections import Counter, deque
from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager, nullcontext

from sopel_casino.log import LOGGER

MOST_JOBS = 2000
MOST_PER_SOURCE = 32

Job = Callable[[], None]


class Worker:
    def __init__(self, setting: Callable[[], AbstractContextManager[None]] = nullcontext) -> None:
        """The thread runs inside `setting()`."""
        self._setting = setting
        self._jobs: deque[tuple[Hashable, Job]] = deque()
        """A job stays here while it runs."""
        self._waiting: Counter[Hashable] = Counter()
        self._changed = threading.Condition()
        self._closing = False
        self._thread = threading.Thread(target=self._run, name="casino-worker", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def submit(self, source: Hashable, job: Job) -> bool:
        """Never blocks. A source that is far ahead of the worker has its job dropped."""
        with self._changed:
            has_room = len(self._jobs) < MOST_JOBS and self._waiting[source] < MOST_PER_SOURCE
            return has_room and self._append(source, job)

    def submit_once(self, source: Hashable, job: Job) -> bool:
        """For a job that must get through a full queue, and is no use twice."""
        with self._changed:
            return not self._waiting[source] and self._append(source, job)

    def submit_always(self, job: Job) -> bool:
        """For what the server reports only once."""
        with self._changed:
            return self._append(None, job)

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

    def _append(self, source: Hashable, job: Job) -> bool:
        if self._closing:
            return False
        self._jobs.append((source, job))
        self._waiting[source] += 1
        self._changed.notify_all()
        return True

    def _run(self) -> None:
        with self._setting():
            self._work()

    def _work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._jobs or self._closing)
                if not self._jobs:
                    return
                source, job = self._jobs[0]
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
