"""Whether the link is alive.

Sopel takes minutes to notice a dead link, which is longer than a turn. So a player is timed out
only once the server has just answered a PING.
"""

from collections.abc import Callable

FRESH_SECONDS = 5.0
_MARGIN_SECONDS = 10.0


class Pulse:
    def __init__(self, ping: Callable[[], object], sopel_timeout: float) -> None:
        self._ping = ping
        self._patience = sopel_timeout + _MARGIN_SECONDS
        self._heard_at = self._pinged_at = float("-inf")
        self._silent_since: float | None = None

    def heard(self, now: float) -> None:
        self._heard_at, self._silent_since = now, None

    def check(self, now: float) -> bool:
        """If the server has not been heard lately, ask it, for a later check to find."""
        if now - self._heard_at <= FRESH_SECONDS:
            return True
        silent_since = self._silent_since = self._silent_since or now
        if now - self._pinged_at > FRESH_SECONDS:
            self._pinged_at = now
            self._ping()
        # Sopel would have hung up by now, so this server just does not answer PINGs.
        return now - silent_since > self._patience
