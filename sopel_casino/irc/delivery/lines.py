"""IRC lines, and the receipts that follow from what becomes of them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count

from sopel_casino.core.messages import Fate, Message, Priority, Receipt
from sopel_casino.core.people import Contact

Venue = str | Contact | None
"""A channel, the player at a private table, or None for replies in private."""

_FORMATTING = re.compile(r"\x03\d\d,\d\d|[\x02\x0f]")
_WORST_FIRST = (Fate.REFUSED, Fate.DROPPED, Fate.SENT, Fate.WAITING, Fate.ACCEPTED)
_NUMBERS = count()


def without_colour(text: str) -> str:
    return _FORMATTING.sub("", text)


@dataclass(eq=False)
class Parcel:
    """One message, or several that were joined, which share a fate."""

    venue: Venue
    message: Message
    receipts: Sequence[Receipt]
    """A reply has none."""
    lines: list["Line"] = field(default_factory=list)

    def split(self, texts: Iterable[str]) -> list["Line"]:
        self.lines = [Line(self, text) for text in texts]
        self.update_receipts()
        return self.lines

    def update_receipts(self) -> None:
        fates = (line.fate for line in self.lines)
        fate = min(fates, key=_WORST_FIRST.index, default=Fate.DROPPED)
        for receipt in self.receipts:
            receipt.fate = fate


@dataclass(eq=False)
class Line:
    parcel: Parcel
    text: str
    number: int = field(default_factory=lambda: next(_NUMBERS))
    """Lines that come back go out again in this order."""
    fate: Fate = Fate.WAITING
    needs_answer: bool = False
    """As a NOTICE it vanished. A server explains why it refuses a PRIVMSG."""

    @property
    def reader(self) -> Contact | None:
        return self.parcel.message.to

    @property
    def channel(self) -> str | None:
        return self.parcel.venue if isinstance(self.parcel.venue, str) else None

    @property
    def priority(self) -> Priority:
        return self.parcel.message.priority

    @property
    def is_reply(self) -> bool:
        return not self.parcel.receipts

    def become(self, fate: Fate) -> None:
        self.fate = fate
        self.parcel.update_receipts()
