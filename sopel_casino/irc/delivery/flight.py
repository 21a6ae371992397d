"""What has been written and not yet answered, and which line each answer is about.

A server handles a client's commands in order, so its answer to one shows that it has dealt with
all that came before. With `echo-message` each line brings its own answer, and one that is passed
over has vanished. Without it, a line is accepted when the probe behind it is answered with no
error in between. An error names only a target, so it is held against the lines that could have
caused it: sending one again is better than trusting one that was lost.
"""

from collections import deque
from dataclasses import dataclass
from difflib import get_close_matches
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from sopel_casino.core.messages import Obstacle
from sopel_casino.core.people import Contact
from sopel_casino.irc.delivery.backlog import Piece
from sopel_casino.irc.delivery.link import Packet
from sopel_casino.irc.render import without_colour

REMOTE_SECONDS = 1.5
"""The echo or the error for a private line may come from the recipient's server, out of order."""
LATE_SECONDS = 5.0
"""An error can still be about a line that was taken as accepted this long ago."""


class Mishap(Enum):
    """Why a line did not arrive, where that is not yet an obstacle."""

    NO_SUCH_NICK = auto()
    TOO_FAST = auto()
    """For this one target."""
    VANISHED = auto()
    """Neither an echo nor an error came back."""
    LINK_LOST = auto()


class Rejection(NamedTuple):
    reason: Obstacle | Mishap
    wait: float | None = None
    """Seconds, where the server names them."""
    text: str = ""
    is_about_whisper: bool = False
    """A CNOTICE or CPRIVMSG could not be used."""


@dataclass(eq=False)
class Attempt:
    """One writing of a piece, or of a probe."""

    packet: Packet
    sent_at: float
    piece: Piece | None = None
    target: str = ""
    """Folded. For a probe, its token."""
    verb: str = ""
    through: str = ""
    """The channel of a CNOTICE or CPRIVMSG, folded."""
    expects_echo: bool = False
    passed_at: float | None = None
    """When the server was seen to have got beyond it."""
    has_failed: bool = False
    doubt: tuple[Rejection, "Attempt"] | None = None
    """An error that is about either this line or the one whose echo it followed."""

    @cached_property
    def size(self) -> int:
        return self.packet.size

    @property
    def is_open(self) -> bool:
        return self.piece is not None and not self.has_failed

    def could_cause(self, target: str, rejection: Rejection) -> bool:
        if rejection.is_about_whisper:
            return bool(self.through) and target in (self.target, self.through)
        # A CNOTICE is exempt, and may be written before the error for the NOTICE that it replaces.
        is_exempt = self.through and rejection.reason is Obstacle.TARGET_LIMIT
        return self.target == target and not is_exempt


Verdict = tuple[Attempt, Rejection | None]


class Flight:
    def __init__(self) -> None:
        self.unread: list[Attempt] = []
        """As far as the bot knows."""
        self.proved_at = float("-inf")
        """When the latest command that the server has answered was written."""
        self.last_echoed: Attempt | None = None
        """Only until the server says something else."""
        self._unechoed: list[Attempt] = []
        """Read by the server, and waiting for a late answer."""
        self._accepted: deque[tuple[float, Attempt]] = deque(maxlen=32)

    def open_lines(self) -> list[Attempt]:
        return [attempt for attempt in (*self._unechoed, *self.unread) if attempt.is_open]

    def open_recipients(self) -> set[Contact]:
        return {a.piece.to for a in self.open_lines() if a.piece and a.piece.to}

    def probe(self, token: str) -> Attempt | None:
        return next((a for a in self.unread if not a.piece and a.target == token), None)

    def written_after(self, attempt: Attempt) -> list[Attempt]:
        return self.unread[self.unread.index(attempt) + 1 :] if attempt in self.unread else []

    @property
    def next_expiry(self) -> float | None:
        return min((_expiry(attempt) for attempt in self._unechoed), default=None)

    def echoed(self, target: str, text: str, now: float) -> list[Verdict]:
        """Nothing for the echo of another plugin's line."""
        candidates = {
            without_colour(attempt.packet.text or ""): attempt
            for attempt in reversed(self.open_lines())
            if attempt.target == target
        }
        text = without_colour(text)
        # A server may censor a word or cut the end.
        alike = [text] if text in candidates else get_close_matches(text, candidates, 1, 0.7)
        self.last_echoed = attempt = candidates[alike[0]] if alike else None
        if attempt is None:
            return []
        verdicts = self._reach(attempt, now)
        if attempt.doubt:
            verdicts += refuse([attempt.doubt[1]], attempt.doubt[0])
        return [*verdicts, self._accept(attempt, now)]

    def answered(self, probe: Attempt, now: float) -> list[Verdict]:
        """If an earlier probe was skipped, a bouncer has thrown away all up to that one."""
        self.last_echoed = None
        before = self.unread[: self.unread.index(probe)]
        skipped = max((place for place, a in enumerate(before) if not a.piece), default=0)
        lost = refuse(before[:skipped], Rejection(Mishap.LINK_LOST))
        return lost + self._reach(probe, now)

    def refused(self, target: str, rejection: Rejection, now: float) -> list[Verdict]:
        echoed, self.last_echoed = self.last_echoed, None
        is_too_fast = rejection.reason is Mishap.TOO_FAST
        if echoed and (is_too_fast or not echoed.could_cause(target, rejection)):
            echoed = None
        theirs = [a for a in self.open_lines() if a.could_cause(target, rejection) and not a.doubt]
        # A NOTICE that has been passed over in silence is not what an error is about.
        theirs.sort(key=lambda a: a.passed_at is not None and a.verb == "NOTICE")
        if theirs and theirs[0].expects_echo:
            if echoed:
                theirs[0].doubt = rejection, echoed
                return []
            return self._reach(theirs[0], now) + refuse(theirs[:1], rejection)
        # Without echoes an error does not say which line of a batch it means.
        batch = [a for a in self._first_batch() if a.could_cause(target, rejection)]
        if batch and not batch[0].expects_echo:
            return refuse([echoed, *batch] if echoed else batch, rejection)
        lately = (a for at, a in self._accepted if now - at <= LATE_SECONDS)
        recent = [a for a in lately if a.could_cause(target, rejection)]
        return refuse([a for a in recent[-1:] if a is echoed or not a.expects_echo], rejection)

    def presume_read(self, now: float) -> list[Verdict]:
        """For a link that gives no answers."""
        lines = [attempt for attempt in self.unread if attempt.is_open]
        self.unread = [attempt for attempt in self.unread if not attempt.piece][-1:]
        return [self._accept(attempt, now) for attempt in lines]

    def expire(self, now: float) -> list[Verdict]:
        verdicts: list[Verdict] = []
        for attempt in [a for a in self._unechoed if a.doubt or _expiry(a) <= now]:
            self._unechoed.remove(attempt)
            rejection = attempt.doubt[0] if attempt.doubt else Rejection(Mishap.VANISHED)
            verdicts += refuse([attempt], rejection)
        return verdicts

    def _reach(self, reached: Attempt, now: float) -> list[Verdict]:
        """Take out a command that has been answered, and judge those that went before it."""
        if reached in self._unechoed:
            self._unechoed.remove(reached)
            return []
        place = self.unread.index(reached)
        before, self.unread = self.unread[:place], self.unread[place + 1 :]
        self.proved_at = max(self.proved_at, reached.sent_at)
        verdicts = []
        for attempt in filter(lambda a: a.is_open, before):
            attempt.passed_at = now
            if attempt.expects_echo:
                self._unechoed.append(attempt)
            else:
                verdicts.append(self._accept(attempt, now))
        return verdicts + self.expire(now)

    def _first_batch(self) -> list[Attempt]:
        end = next((place for place, a in enumerate(self.unread) if not a.piece), None)
        return self.unread[:end]

    def _accept(self, attempt: Attempt, now: float) -> Verdict:
        self._accepted.append((now, attempt))
        return attempt, None


def refuse(attempts: list[Attempt], rejection: Rejection) -> list[Verdict]:
    fresh = [attempt for attempt in attempts if attempt.is_open]
    for attempt in fresh:
        attempt.has_failed = True
    return [(attempt, rejection) for attempt in fresh]


def _expiry(attempt: Attempt) -> float:
    is_private = attempt.piece is not None and attempt.piece.to is not None
    return (attempt.passed_at or 0.0) + (REMOTE_SECONDS if is_private else 0.0)
