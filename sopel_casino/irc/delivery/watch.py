"""Whether the server is there, and when to ask it.

A probe is a command that only makes the server answer. It confirms the lines before it where
there is no echo, shows that the bot has read all its input, and finds a frozen link. The link
counts as frozen only when even the slowest working server would have answered, which depends on
the lines ahead of the probe and on their length.
"""

from collections.abc import Sequence

from sopel_casino.irc.delivery.flight import Attempt
from sopel_casino.irc.delivery.pacing import SAFE_INTERVAL

CONFIRM_SECONDS = 0.6
"""How long a short batch waits for more lines to share its probe."""
LULL_SECONDS = 6.0
"""Behind a throttle a probe takes the place of a line, so it waits for a gap in the play.

On ircu the two lines of a move take four or five seconds.
"""
ECHO_SECONDS = 3.0
"""How long an echo is awaited before a probe asks whether the line vanished."""
QUIET_SECONDS = 5.0
"""While a table is open, this long without a sign of the server brings a probe."""
SLACK_SECONDS = 3.0
"""For the network's own delay, on top of the server's."""
BYTES_A_SECOND = 90
"""Beyond its time for a command, UnrealIRCd takes a second for so many bytes, and ircu for 120."""
ASK_AGAIN_SECONDS = 15.0
BLIND_SECONDS = 40.0
"""A server that has never answered a probe is taken not to know it after this long."""

_WATCH_SECONDS = 3.0
_NEVER = float("inf")


class Watch:
    def __init__(self) -> None:
        self.heard_at = -_NEVER
        """The last sign of the server itself."""
        self._busy_until = self._probed_at = self._watched_at = self._queued_until = -_NEVER
        self._answered_at, self._first_probed_at = -_NEVER, _NEVER
        self._knows_probes = False
        self._wanted: set[float] = set()

    def watched(self, now: float) -> None:
        self._watched_at = now

    def want_proof(self, since: float) -> None:
        self._wanted.add(since)

    def take_wanted(self, proved_at: float) -> bool:
        met = {since for since in self._wanted if since <= proved_at}
        self._wanted -= met
        return bool(met)

    def probed(self, now: float) -> None:
        self._probed_at, self._first_probed_at = now, min(now, self._first_probed_at)

    def answered(self, attempt: Attempt, now: float) -> None:
        """A server answers first, and then makes the bot wait for what that command cost."""
        self.heard_at = self._answered_at = now
        self._busy_until = now + _cost(attempt)
        self._knows_probes |= attempt.piece is None

    def queued_elsewhere(self, commands: int, now: float) -> None:
        """These may be waiting at the server or the bouncer, ahead of the next probe."""
        until = max(self._queued_until, now) + commands * SAFE_INTERVAL
        self._queued_until = min(until, now + 30)

    def is_blind(self, now: float) -> bool:
        return not self._knows_probes and now - self._first_probed_at >= BLIND_SECONDS

    def is_silent(self, unread: Sequence[Attempt], now: float) -> bool:
        since = max(self.heard_at, self._busy_until, self._queued_until)
        return not self.is_blind(now) and now >= _overdue_at(unread, since)

    def probe_at(
        self, unread: Sequence[Attempt], is_full: bool, is_slow: bool, now: float
    ) -> float:
        """`is_full`: no more lines can go until some are confirmed."""
        if self.is_blind(now):
            return self._probed_at + 4 * ASK_AGAIN_SECONDS
        if any(attempt.piece is None for attempt in unread):
            overdue_at = _overdue_at(unread, self._busy_until)
            return max(overdue_at, self._probed_at + ASK_AGAIN_SECONDS)
        is_watched = now - self._watched_at <= _WATCH_SECONDS
        if is_watched and self._first_probed_at == _NEVER:
            return now  # so that a later freeze is not taken for a server that knows no probes
        times = [_NEVER]
        if unread and unread[-1].expects_echo:
            since = self._busy_until if is_slow else self._answered_at
            times.append(max(unread[0].sent_at, since) + ECHO_SECONDS)
        elif unread and is_full:
            times.append(now)
        elif unread and is_slow:
            times.append(unread[-1].sent_at + LULL_SECONDS)
        elif unread:
            times.append(unread[0].sent_at + CONFIRM_SECONDS)
        elif is_watched:
            times.append(max(self.heard_at, self._probed_at) + QUIET_SECONDS)
        # The echo of a line that was written late enough proves as much as a probe.
        echo_sent_at = max((a.sent_at for a in unread if a.expects_echo), default=-_NEVER)
        wanted = (since for since in self._wanted if since > echo_sent_at)
        times += (max(since, self._probed_at + CONFIRM_SECONDS) for since in wanted)
        return min(times)


def _overdue_at(unread: Sequence[Attempt], since: float) -> float:
    """When the slowest working server would have answered the first probe."""
    seconds = SLACK_SECONDS
    for attempt in unread:
        seconds += _cost(attempt)
        if attempt.piece is None:
            return max(attempt.sent_at, since) + seconds
    return _NEVER


def _cost(attempt: Attempt) -> float:
    return SAFE_INTERVAL + attempt.size // BYTES_A_SECOND
