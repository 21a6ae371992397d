"""The one way out for every table's lines, public and private, on a thread of its own."""

import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from sopel_casino.chat.messages import Kind, Message, Receipt
from sopel_casino.chat.people import Contact
from sopel_casino.irc.lane import Lane
from sopel_casino.irc.pacing import Pacer
from sopel_casino.irc.render import render
from sopel_casino.log import LOGGER


class Link(Protocol):
    def room(self, channel: str | None) -> int:
        """Bytes of text that fit in a line to the channel, or to any nick."""

    def nick_of(self, contact: Contact) -> str | None: ...

    def write(self, command: str, target: str, text: str | None = None) -> bool:
        """False if the connection is gone."""


@dataclass
class _Queue:
    lane: Lane = field(default_factory=Lane)
    message: Message = field(default_factory=lambda: Message(""))
    rest: deque[str] = field(default_factory=deque)
    """The lines of `message` that have not gone yet."""


class Outbox:
    """A channel must always be spelled the same way, to keep its lines in order."""

    def __init__(self, link: Link, pacer: Pacer | None, clock: Callable[[], float]) -> None:
        """Without a pacer lines go at once. `clock` dates the receipts."""
        self._link = link
        self._pacer = pacer
        self._clock = clock
        self._queues: dict[str | None, _Queue] = {}
        """In the order of their turns."""
        self._lost_results: set[str | None] = set()
        """Channels whose result came after the connection had gone."""
        self._changed = threading.Condition()
        self._closing = False
        self._thread = threading.Thread(target=self._run, name="casino-outbox", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def announce(self, channel: str, messages: Sequence[Message], new_turn: bool) -> list[Receipt]:
        with self._changed:
            return self._lane(channel).add_news(messages, new_turn, time.monotonic())

    def reply(self, channel: str | None, messages: Sequence[Message]) -> None:
        if messages:
            with self._changed:
                self._lane(channel).add_replies(messages, time.monotonic())

    def is_congested(self, channel: str) -> bool:
        queue = self._queues.get(channel)
        return queue is not None and queue.lane.is_congested

    def ponged(self, token: str) -> None:
        if self._pacer:
            with self._changed:
                self._pacer.ponged(token)
                self._changed.notify_all()

    def drain(self, timeout: float | None = None) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: not self._queues, timeout)

    def holds_result(self, channel: str) -> bool:
        with self._changed:
            queue = self._queues.get(channel)
            if queue and (queue.message.kind is Kind.RESULT or queue.lane.holds_result):
                return True
            return channel in self._lost_results

    def close(self) -> None:
        """Send what can go without waiting, and stop."""
        with self._changed:
            self._closing = True
            self._changed.notify_all()
        self._thread.join()

    def _lane(self, channel: str | None) -> Lane:
        self._changed.notify_all()
        return self._queues.setdefault(channel, _Queue()).lane

    def _run(self) -> None:
        while self._await_turn():
            with self._changed:
                channel = next(iter(self._queues))
            try:
                with self._changed:
                    line = self._next_line(channel)
                    is_result = self._queues[channel].message.kind is Kind.RESULT
                if line and not self._write(*line) and is_result:
                    self._lost_results.add(channel)
            except Exception:
                LOGGER.exception("Could not word a line for %s", channel)
            with self._changed:
                self._pass_turn(channel)

    def _write(self, command: str, target: str, text: str | None = None) -> bool:
        """Called with no lock held: Sopel runs other plugins' echo handlers inside a write."""
        try:
            return self._link.write(command, target, text)
        except Exception as error:
            LOGGER.warning("Could not send a %s: %s", command, error)
            return False

    def _await_turn(self) -> bool:
        while True:
            self._ping_if_due()
            with self._changed:
                delay = self._pacer.delay(time.monotonic()) if self._pacer else 0.0
                if self._queues and not delay:
                    return True
                if self._closing:
                    return False
                self._changed.wait(delay if self._queues else None)

    def _ping_if_due(self) -> None:
        with self._changed:
            token = self._pacer and not self._closing and self._pacer.ping_due(time.monotonic())
        if token:
            self._write("PING", token)

    def _next_line(self, channel: str | None) -> tuple[str, str, str] | None:
        queue, now = self._queues[channel], time.monotonic()

        def lines(message: Message) -> list[str]:
            room = self._link.room(None if message.to else channel)
            return render(message.text, message.style, room)

        while not queue.rest:
            if not queue.lane:
                return None
            queue.message = queue.lane.take(now, lambda joined: len(lines(joined)) <= 1)
            queue.rest += lines(queue.message)
        text, reader = queue.rest.popleft(), queue.message.to
        target = self._link.nick_of(reader) if reader else channel
        if target is None:
            return None
        if self._pacer:
            self._pacer.sent(now)
        by_notice = reader and channel and queue.message.style.notice
        return "NOTICE" if by_notice else "PRIVMSG", target, text

    def _pass_turn(self, channel: str | None) -> None:
        queue = self._queues.pop(channel)
        if queue.rest or queue.lane:
            self._queues[channel] = queue
        elif not self._queues:
            self._changed.notify_all()
