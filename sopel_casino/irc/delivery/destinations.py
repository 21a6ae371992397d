"""What each channel and each person takes from the bot, and when to try again."""

from collections import deque
from dataclasses import dataclass, field

from sopel_casino.core.messages import Obstacle
from sopel_casino.irc.delivery.link import ChannelModes
from sopel_casino.irc.delivery.refusals import Cause, Rejection

FIRST_RETRY_SECONDS = 5.0
LAST_RETRY_SECONDS = 60.0
THROTTLE_PAUSE_SECONDS = 13.0
"""Solanum drops everything for a target until its count of twelve has drained."""
THROTTLED_INTERVAL = 1.1
THROTTLED_SECONDS = 600.0

_LONG_AGO = float("-inf")


@dataclass
class Destination:
    paused_until: float = _LONG_AGO
    throttled_until: float = _LONG_AGO
    sent_at: deque[float] = field(default_factory=lambda: deque(maxlen=100))

    def opens_at(self) -> float:
        if self.sent_at and self.sent_at[-1] < self.throttled_until:
            return max(self.paused_until, self.sent_at[-1] + THROTTLED_INTERVAL)
        return self.paused_until

    def throttle(self, now: float, pause: float = THROTTLE_PAUSE_SECONDS) -> None:
        self.paused_until = max(self.paused_until, now + pause)
        self.throttled_until = now + THROTTLED_SECONDS


@dataclass
class Room(Destination):
    """A channel."""

    modes: ChannelModes = field(default_factory=ChannelModes)
    changed_at: float = _LONG_AGO
    is_muted: bool = False
    is_exempt: bool = False
    """From +m, by a rank that Sopel does not know."""
    refuses_colour: bool = False
    in_doubt: bool = False
    """Since a refusal, lines go one at a time, which keeps them in order."""
    is_logged: bool = False
    spare_line_at: float = _LONG_AGO
    """When the latest line was sent that had to leave room for a game."""
    _vanished: int = 0
    _retry_seconds: float = 0.0

    @property
    def is_plain(self) -> bool:
        return self.refuses_colour or self.modes.blocks_colour

    @property
    def is_moderated(self) -> bool:
        return self.modes.is_moderated and not self.is_exempt

    def opens_at(self) -> float:
        lines, seconds = self.modes.flood_limit or (0, 0)
        # Some servers punish the line that reaches the limit, others the one after it.
        allowed = max(1, lines - 1)
        if lines and len(self.sent_at) >= allowed:
            return max(super().opens_at(), self.sent_at[-allowed] + seconds + 1)
        return super().opens_at()

    def spares_line_at(self) -> float:
        """Bystanders get a quarter of what the channel's +f allows."""
        lines, seconds = self.modes.flood_limit or (0, 0)
        return self.spare_line_at + (seconds + 1) / max(1, lines // 4) if lines else _LONG_AGO

    def change(self, modes: ChannelModes, now: float) -> None:
        """Something that the channel judges the bot by is different: try again at once."""
        self.is_logged &= self.is_muted or self.is_moderated
        self.modes, self.changed_at = modes, now
        self.paused_until = self.throttled_until = _LONG_AGO
        self.refuses_colour, self._retry_seconds = False, 0.0

    def accepted(self, sent_at: float) -> None:
        self.is_muted = self.in_doubt = False
        self.is_exempt |= self.modes.is_moderated and sent_at > self.changed_at
        self._vanished = 0

    def refused(self, rejection: Rejection, had_colour: bool, now: float) -> None:
        reason, was_in_doubt, self.in_doubt = rejection.reason, self.in_doubt, True
        if reason is Cause.TOO_FAST:
            self.throttle(now)
        elif reason is Cause.VANISHED and not self.is_moderated and self._vanished < 2:
            self._vanished += was_in_doubt and now >= self.paused_until
            self.throttle(now, THROTTLED_INTERVAL)
        elif had_colour and reason is Obstacle.UNEXPLAINED and not self.modes.is_moderated:
            self.refuses_colour = True
        elif now >= self.paused_until:
            self.is_muted, self.is_exempt, self.refuses_colour = True, False, False
            doubled = max(FIRST_RETRY_SECONDS, 2 * self._retry_seconds)
            self._retry_seconds = min(doubled, LAST_RETRY_SECONDS)
            self.paused_until = now + self._retry_seconds


@dataclass
class Reader(Destination):
    """One connection that gets private lines."""

    obstacle: Obstacle | None = None
    """Kept until a line is accepted, to explain a NOTICE that vanishes."""
    refuses_until: float = _LONG_AGO
    is_known_target: bool = False
    """The server has let the bot write to them, or they have written to the bot."""

    def obstacle_at(self, now: float) -> Obstacle | None:
        return self.obstacle if now < self.refuses_until else None

    def refuse(self, obstacle: Obstacle, until: float = float("inf")) -> None:
        self.obstacle, self.refuses_until = obstacle, until

    def try_again(self) -> None:
        self.refuses_until = _LONG_AGO
