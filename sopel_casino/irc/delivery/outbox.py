"""IRC as a way to reach channels and people: a thread that writes what the courier chooses.

The worker hands in messages and Sopel's read loop hands in the server's answers, both under the
one lock, and neither ever waits for the network.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from sopel_casino.core.log import LOGGER, summary
from sopel_casino.core.messages import Message, Obstacle, Receipt
from sopel_casino.core.people import Contact
from sopel_casino.irc.delivery.courier import Courier
from sopel_casino.irc.delivery.flight import Attempt

_LONGEST_SLEEP = 1.0


class Outbox:
    """Implements `Way`."""

    def __init__(
        self,
        courier: Courier,
        monotonic: Callable[[], float],
        caught_up: Callable[[float], None],
    ) -> None:
        """`caught_up` hears of each proof that was asked for. It must not block."""
        self._courier = courier
        self._monotonic = monotonic
        self._caught_up = caught_up
        self._changed = threading.Condition()
        self._has_work = self._closing = False
        self._thread = threading.Thread(target=self._run, name="casino-outbox", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def reaches(self, contact: Contact) -> bool:
        return self._courier.link.nick_of(contact) is not None

    def announce(
        self, channel: str | None, messages: Sequence[Message], new_turn: bool
    ) -> list[Receipt]:
        with self.changing() as courier:
            return courier.backlog.announce(channel, messages, new_turn, self._monotonic())

    def reply(self, channel: str | None, messages: Sequence[Message]) -> None:
        with self.changing() as courier:
            courier.reply(channel, messages, self._monotonic())

    def obstacle_to(self, contact: Contact) -> Obstacle | None:
        with self.locked() as courier:
            return courier.destinations.obstacle_to(contact, self._monotonic())

    @contextmanager
    def locked(self) -> Iterator[Courier]:
        with self._changed:
            yield self._courier

    @contextmanager
    def changing(self) -> Iterator[Courier]:
        """Like `locked`, for a change that may let a line go."""
        with self._changed:
            yield self._courier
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
                self._courier.written(attempt, succeeded, self._monotonic())

    def _write(self, attempt: Attempt) -> bool:
        """Called with no lock held: Sopel runs other plugins' echo handlers inside a write."""
        try:
            return self._courier.link.write(attempt.packet)
        except Exception as error:
            LOGGER.warning("Could not send a line: %s", summary(error))
            return False

    def _await_next(self) -> Attempt | None:
        courier = self._courier
        with self._changed:
            while True:
                now = self._monotonic()
                if courier.watch.take_wanted(proved_at := courier.proved_at(now)):
                    self._caught_up(proved_at)
                try:
                    attempt = courier.next(now)
                except Exception:
                    LOGGER.exception("Could not word a line")
                    attempt = None
                if attempt or self._closing:
                    return attempt
                self._has_work = False
                self._changed.notify_all()
                self._changed.wait(min(max(0.0, courier.wake_at - now), _LONGEST_SLEEP))
