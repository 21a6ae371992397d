"""Whose words a relay bot is repeating, by the form of its lines alone.

Bridges do not escape what they repeat, so a name or a text can be made to look like the start of
someone else's line. What could be read in two ways is therefore nobody's: a line with a second
`> `, and one that may be the rest of a long line, which bridges send on without its name.
"""

import re
from dataclasses import dataclass
from typing import NamedTuple

from sopel.formatting import plain

from sopel_casino.core.text import clean

WHOLE_BYTES = 300
"""No bridge splits a message that is shorter than this."""
FOLLOWING_SECONDS = 10
"""A server's throttle can hold a bridge's next line back for about this long."""

_NAMED = re.compile(r"(?:[\[(](?P<bridge>[\w. -]{1,30})[\])] ?)?<(?P<name>.*?)> (?P<text>.+)")
_SECOND_END = re.compile(r">(?: |$)")
_PRELUDE = re.compile(r"Command sent from \w+ by (?P<name>.*?) ?:")
"""discord-irc's, which sends the command itself as the next line."""


class Relayed(NamedTuple):
    """With no name, it has a relay's form but is nobody's."""

    name: str = ""
    text: str = ""
    bridge: str = ""
    """What the line calls the place that it came from, if anything."""
    is_bare: bool = False
    """The text was the whole line, so the bot's other plugins have seen it too."""
    may_be_a_tail: bool = False


@dataclass
class RelayReader:
    """Reads one connection's lines in one channel."""

    relayed_at: float = float("-inf")
    _last_at: float = float("-inf")
    _last_bytes: int = 0
    _announced: Relayed | None = None

    def read(self, line: str, now: float) -> Relayed | None:
        """None for a line that has no relay's form."""
        follows, size = now - self._last_at < FOLLOWING_SECONDS, len(line.encode(errors="replace"))
        may_be_a_tail = follows and self._last_bytes + size > WHOLE_BYTES
        announced = self._announced if follows else None
        self._last_at, self._last_bytes, self._announced = now, size, None
        text = clean(plain(line))
        if announced:
            relayed = announced._replace(text=text)
        elif prelude := _PRELUDE.fullmatch(text):
            self._announced = Relayed(prelude["name"], is_bare=True, may_be_a_tail=may_be_a_tail)
            relayed = Relayed()
        elif named := _NAMED.fullmatch(text):
            name = "" if _SECOND_END.search(named["text"]) else named["name"].strip()
            bridge = named["bridge"] or ""
            relayed = Relayed(name, named["text"], bridge, may_be_a_tail=may_be_a_tail)
        else:
            return None
        self.relayed_at = now
        return relayed if size <= WHOLE_BYTES else Relayed()
