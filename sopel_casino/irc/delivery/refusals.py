"""Reading the ways in which servers say no."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from sopel_casino.core.messages import Obstacle


class Cause(Enum):
    """Why a line did not arrive, where that is not yet an obstacle."""

    NO_SUCH_NICK = auto()
    TOO_FAST = auto()
    """For this one target."""
    VANISHED = auto()
    """Neither an echo nor an error came back."""
    LINK_LOST = auto()


class Rejection(NamedTuple):
    reason: Obstacle | Cause
    wait: float | None = None
    """Seconds, where the server names them."""
    text: str = ""
    is_about_whisper: bool = False
    """A CNOTICE or CPRIVMSG could not be used."""


NUMERICS: dict[str, Obstacle | Cause] = {
    "401": Cause.NO_SUCH_NICK,
    "404": Obstacle.UNEXPLAINED,
    "408": Obstacle.UNEXPLAINED,
    "439": Obstacle.TARGET_LIMIT,
    "441": Obstacle.TARGET_LIMIT,
    "477": Obstacle.REGISTERED_ONLY,
    "486": Obstacle.REGISTERED_ONLY,
    "489": Obstacle.TARGET_LIMIT,
    "531": Obstacle.UNEXPLAINED,
    "707": Obstacle.TARGET_LIMIT,
    "716": Obstacle.CALLER_ID,
}
"""Each names the target first; 489 names the channel of a CNOTICE."""

_ABOUT_WHISPERS = ("441", "489")
_ABOUT_LOGIN = re.compile("regist|identif|log(ged)? ?in", re.I)
_WAIT = re.compile(r"wait (\d{1,4}) sec")
_THROTTLED = re.compile(r"Message to (\S+) throttled due to flooding")
_FLOODING = re.compile("flood|recvq", re.I)


def read_numeric(numeric: str, arguments: Sequence[str]) -> Rejection:
    reason, text = NUMERICS[numeric], arguments[-1]
    if reason is Obstacle.UNEXPLAINED and _ABOUT_LOGIN.search(text):
        reason = Obstacle.REGISTERED_ONLY
    wait = _WAIT.search(text)
    return Rejection(reason, float(wait[1]) if wait else None, text, numeric in _ABOUT_WHISPERS)


def throttled_target(server_notice: str) -> str | None:
    """Solanum has no numeric for this."""
    match = _THROTTLED.search(server_notice)
    return match[1] if match else None


def blames_flooding(text: str) -> bool:
    return bool(_FLOODING.search(text))
