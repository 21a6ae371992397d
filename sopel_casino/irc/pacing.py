"""How fast the server will take lines.

A server handles a client's lines in order, so its answer to a PING shows that it has dealt with
all that came before. Sending a few lines and then waiting for that answer runs at the server's
own speed, whatever its limits are.
"""

import secrets

WINDOW = 6
"""Lines in flight. The strictest common servers let about ten commands queue."""
SAFE_INTERVAL = 2.0
"""Seconds per line that any server takes (RFC 1459, section 8.10)."""
PATIENCE = 8.0
"""How long a PONG is awaited before going on at the safe rate."""
PING_AGAIN = 60.0


class Pacer:
    def __init__(self, max_lines_per_second: float = 0) -> None:
        self._interval = 1 / max_lines_per_second if max_lines_per_second else 0.0
        self._tag = f"casino-{secrets.token_hex(2)}-"
        self._sent = self._confirmed = 0
        self._sent_at = float("-inf")
        self._pinged_at: float | None = None
        self._unanswered_since: float | None = None

    def delay(self, now: float) -> float:
        """Seconds until the next line may go, unless a PONG comes first."""
        ready_at = self._sent_at + self._interval
        if self._sent - self._confirmed >= WINDOW:
            since = now if self._unanswered_since is None else self._unanswered_since
            ready_at = max(ready_at, self._sent_at + SAFE_INTERVAL, since + PATIENCE)
        return max(0.0, ready_at - now)

    def sent(self, now: float) -> None:
        self._sent += 1
        self._sent_at = now

    def ping_due(self, now: float) -> str | None:
        """The token to send in a PING now, if one is needed."""
        if self._sent - self._confirmed < WINDOW:
            return None
        if self._pinged_at is not None and now - self._pinged_at < PING_AGAIN:
            return None
        self._pinged_at = now
        if self._unanswered_since is None:
            self._unanswered_since = now
        return f"{self._tag}{self._sent}"

    def ponged(self, token: str) -> None:
        count = token.removeprefix(self._tag)
        if token.startswith(self._tag) and count.isdecimal():
            self._confirmed = max(self._confirmed, min(int(count), self._sent))
            self._pinged_at = self._unanswered_since = None
