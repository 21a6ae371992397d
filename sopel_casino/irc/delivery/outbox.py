"""The one way out for every table's lines: a thread that writes what the dispatcher chooses."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sopel_casino.core.log import LOGGER, summary
from sopel_casino.irc.delivery.dispatcher import Dispatcher
from sopel_casino.irc.delivery.flight import Attempt

_LONGEST_SLEEP = 1.0


class Outbox:
    def __init__(
        self,
        dispatcher: Dispatcher,
        monotonic: Callable[[], float],
        caught_up: Callable[[float], None],
    ) -> None:
        """`caught_up` hears of each proof that was asked for. It must not block."""
        self._dispatcher = dispatcher
        self._monotonic = monotonic
        self._caught_up = caught_up
        self._changed = threading.Condition()
        self._has_work = self._closing = False
        self._thread = threading.Thread(target=self._run, name="casino-outbox", daemon=True)

    def start(self) -> None:
        self._thread.start()

    @contextmanager
    def reading(self) -> Iterator[Dispatcher]:
        with self._changed:
            yield self._dispatcher

    @contextmanager
    def changing(self) -> Iterator[Dispatcher]:
        with self._changed:
            yield self._dispatcher
            self._has_work = True
            self._changed.notify_all()

    def drain(self) -> None:
        """Wait until all that can go now has gone."""
        with self.changing():
            pass
        with self._changed:
            self._changed.wait_for(lambda: not self._has_work or self._closing)

    def close(self) -> None:
        """Send what can go without waiting, and stop."""
        with self.changing():
            self._closing = True
        self._thread.join()

    def _run(self) -> None:
        while attempt := self._await_next():
            succeeded = self._write(attempt)
            with self._changed:
                self._dispatcher.written(attempt, succeeded, self._monotonic())

    def _write(self, attempt: Attempt) -> bool:
        """Called with no lock held: Sopel runs other plugins' echo handlers inside a write."""
        try:
            return self._dispatcher.link.write(attempt.command)
        except Exception as error:
            LOGGER.warning("Could not send a line: %s", summary(error))
            return False

    def _await_next(self) -> Attempt | None:
        dispatcher = self._dispatcher
        with self._changed:
            while True:
                now = self._monotonic()
                if dispatcher.watch.take_wanted(proved_at := dispatcher.proved_at(now)):
                    self._caught_up(proved_at)
                try:
                    attempt = dispatcher.next(now)
                except Exception:
                    LOGGER.exception("Could not word a line")
                    attempt = None
                if attempt or self._closing:
                    return attempt
                self._has_work = False
                self._changed.notify_all()
                self._changed.wait(min(max(0.0, dispatcher.wake_at - now), _LONGEST_SLEEP))
