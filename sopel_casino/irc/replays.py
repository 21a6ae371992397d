"""Tells the old lines that a bouncer or a server plays back from those that are typed now."""

from collections.abc import Callable

from sopel.bot import Sopel
from sopel.trigger import Trigger

_LEARNING_SECONDS = 120


class Replays:
    """An old line comes in a batch, or is dated before this connection by the server's clock."""

    def __init__(
        self, bot: Sopel, clock: Callable[[], float], monotonic: Callable[[], float]
    ) -> None:
        self._monotonic = monotonic
        self._started_at = monotonic()
        # After a reload, the times of the bot's own joins are on the server's clock.
        joins = (c.join_time.timestamp() for c in list(bot.channels.values()) if c.join_time)
        self._guessed_start = min([clock(), *joins])
        self._servers_start: float | None = None

    def note_time(self, trigger: Trigger) -> None:
        """Learn the server's clock from a line. One that is late or old cannot set it back."""
        elapsed = self._monotonic() - self._started_at
        if "time" in trigger.tags and elapsed < _LEARNING_SECONDS:
            start = trigger.time.timestamp() - elapsed
            self._servers_start = max(start, self._servers_start or start)

    def is_replayed(self, trigger: Trigger) -> bool:
        start = self._servers_start or self._guessed_start
        is_old = "time" in trigger.tags and trigger.time.timestamp() < start
        return is_old or "batch" in trigger.tags
