"""How fast lines may go.

With only a few lines in flight, the bot runs at the server's own speed, whatever its limits are.
A server that punishes instead of delaying gives no such sign, so it gets a fixed rate: a step
slower after each punishment, remembered across restarts.
"""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from sopel_casino.irc.delivery.flight import Attempt
from sopel_casino.irc.delivery.link import Link

PROBE_BYTES = 32


class Window(NamedTuple):
    """The most that may be in flight."""

    lines: int
    size: int

    def is_full(self, unread: Sequence[Attempt]) -> bool:
        return sum(attempt.piece is not None for attempt in unread) >= self.lines

    def fits(self, unread: Sequence[Attempt], size: int) -> bool:
        return sum(attempt.size for attempt in unread) + size + PROBE_BYTES <= self.size


NARROW = Window(lines=6, size=800)
"""Strict servers let about ten commands queue, ircu only 1,024 bytes, and Sopel writes too."""
WIDE = Window(lines=18, size=2000)
"""For a bot that is exempt from flood limits, whose lines would else wait for receipts.

It fits the receive queue of 2,560 bytes that servers commonly give.
"""
SAFE_INTERVAL = 2.0
"""Seconds per line that any server takes (RFC 1459, section 8.10)."""
SLOWDOWNS = ((4, 1.1), (3, SAFE_INTERVAL + 0.2), (1, 4.0))
"""Lines at once and seconds per line, after the first, second and third punishment."""

_THROTTLED_SECONDS = 0.7
"""An answer that takes this long has been held back."""
_EXEMPT_LINES, _EXEMPT_SECONDS = 100, 5
"""So many prompt answers in so short a time are more than a flood limit's opening burst."""
_ONE_PUNISHMENT_SECONDS = 30
"""One flood can bring a mute, a kick and a disconnect."""
_SLOW_SECONDS = 60
"""A throttle is expected to be there for this long after it held a line back."""
_BEHIND_SECONDS = 15
_RATE_SECONDS = 3600
"""How long a rate that was found is reported. An owner asks about it once the rush is over."""


class Pacer:
    def __init__(self, max_lines_per_second: float = 0) -> None:
        self.slowdown = 0
        """How many of `SLOWDOWNS` the server has made necessary."""
        self._interval = 1 / max_lines_per_second if max_lines_per_second else 0.0
        self._sent_at = self._paid_until = self._slowed_at = float("-inf")
        self.is_throttled = False
        self._answered_at: deque[float] = deque(maxlen=NARROW.lines)
        self._prompt_answers: deque[float] = deque(maxlen=_EXEMPT_LINES)
        self._held_back: deque[tuple[float, float]] = deque(maxlen=30)
        """For lines that the server delayed: when each was answered, and how long it took up."""

    def ready_at(self, is_blind: bool) -> float:
        at = self._sent_at + max(self._interval, SAFE_INTERVAL if is_blind else 0.0)
        if self.slowdown:
            burst, interval = SLOWDOWNS[self.slowdown - 1]
            at = max(at, self._paid_until - (burst - 1) * interval)
        return at

    def window(self, link: Link, now: float) -> Window:
        if link.has_echo and self.is_throttled:
            # Lines wait here and not at the server, so they can still be joined.
            lately = sum(now - at < 0.9 for at in self._answered_at)
            return NARROW._replace(lines=min(NARROW.lines, max(2, 1 + lately)))
        prompt = self._prompt_answers
        is_exempt = len(prompt) == _EXEMPT_LINES and now - prompt[0] <= _EXEMPT_SECONDS
        return WIDE if is_exempt and not link.dialect.has_small_buffer else NARROW

    def sent(self, now: float) -> None:
        self._sent_at = now
        self.charge(now)

    def charge(self, now: float, commands: int = 1) -> None:
        """Count commands towards the server's limit, whoever wrote them."""
        interval = SLOWDOWNS[max(0, self.slowdown - 1)][1]
        # What a lenient server let through at once is not owed later.
        owed = max(self._paid_until, now) + commands * interval
        self._paid_until = min(owed, now + 10 * interval)

    def accepted(self, sent_at: float, asked_at: float, now: float) -> None:
        self.is_throttled = now - asked_at >= _THROTTLED_SECONDS
        if self.is_throttled:
            self._held_back.append((now, now - max([sent_at, *self._answered_at])))
            self._prompt_answers.clear()
        else:
            self._prompt_answers.append(now)
        self._answered_at.append(now)

    def is_behind(self, now: float) -> bool:
        """Whether the server held back the latest line, and not long ago."""
        return self.is_throttled and now - self._answered_at[-1] < _BEHIND_SECONDS

    def is_slow(self, now: float) -> bool:
        """Whether the server has punished the bot, or has lately held a line back."""
        was_held_back = bool(self._held_back) and now - self._held_back[-1][0] < _SLOW_SECONDS
        return self.slowdown > 0 or was_held_back

    def was_rushing(self) -> bool:
        """Whether the latest line went sooner than the first of `SLOWDOWNS` would have let it."""
        burst, interval = SLOWDOWNS[0]
        return not self.slowdown and self._paid_until - self._sent_at > burst * interval

    def slow_down(self, now: float) -> bool:
        """False if it changed nothing."""
        if now - self._slowed_at < _ONE_PUNISHMENT_SECONDS or now - self._sent_at > 10:
            return False
        self.slowdown, self._slowed_at = min(self.slowdown + 1, len(SLOWDOWNS)), now
        return True

    def lines_per_second(self, now: float) -> float | None:
        took = [seconds for at, seconds in self._held_back if now - at < _RATE_SECONDS]
        interval = max(
            self._interval,
            SLOWDOWNS[self.slowdown - 1][1] if self.slowdown else 0.0,
            sum(took) / len(took) if len(took) >= NARROW.lines else 0.0,
        )
        return 1 / interval if interval else None
