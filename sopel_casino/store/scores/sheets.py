"""Another bot's scores, read and ready to store."""

import hashlib
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from sopel_casino.games.scores import Feat
from sopel_casino.store.names import widest_fold


class Kind(Enum):
    MARKY = "marky"
    """One month's totals."""
    UNOBOT = "unobot"
    """All-time totals."""
    PODIUM = "podium"
    """A month's best three. They stand in for its totals until those are imported."""
    RECORDS = "records"


class Line(NamedTuple):
    plays: int = 0
    wins: int = 0
    losses: int = 0
    points: int = 0
    twenty_ones: int = 0

    def plus(self, other: "Line") -> "Line":
        return Line(*(ours + theirs for ours, theirs in zip(self, other, strict=True)))


class Claim(NamedTuple):
    feat: Feat
    of_month: bool
    """A record of the sheet's month, and not just of all time."""
    name: str
    value: int


@dataclass
class Sheet:
    kind: Kind
    month: int | None = None
    """A month's `Span.number`, if it is known."""
    lines: dict[str, Line] = field(default_factory=dict)
    """By folded nick."""
    spellings: dict[str, str] = field(default_factory=dict)
    """How each folded nick was first written."""
    claims: list[Claim] = field(default_factory=list)

    def leave_out(self, nick: str) -> bool:
        """Returns whether the sheet had anything of that nick's."""
        name, claims = widest_fold(nick), self.claims
        self.claims = [claim for claim in claims if widest_fold(claim.name) != name]
        self.spellings.pop(name, None)
        return self.lines.pop(name, None) is not None or self.claims != claims

    def digest(self) -> str:
        """The same for the same scores, however their file was saved or ordered."""
        digest = hashlib.sha256(self.kind.value.encode())
        for name in sorted(self.lines):
            digest.update(f"\n{name} {tuple(self.lines[name])}".encode())
        for claim in sorted(f"\n{c.feat.key} {c.of_month} {c.name} {c.value}" for c in self.claims):
            digest.update(claim.encode())
        return digest.hexdigest()
