"""What a file comes to: sheets of scores that are ready to store, or the reason why not."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from sopel_casino.core.text import clean
from sopel_casino.games.scores import Feat
from sopel_casino.store.names import widest_fold


class SheetKind(Enum):
    MARKY = "marky"
    """One month's totals."""
    UNOBOT = "unobot"
    """All-time totals."""
    CBOT = "cbot"
    """All-time totals, and the best game."""
    PODIUM = "podium"
    """A month's best three. They stand in for its totals until those are imported."""
    RECORDS = "records"

    @property
    def bot(self) -> str:
        return {"unobot": "UnoBot", "cbot": "CBot"}.get(self.value, "Marky's Color UNO")

    @property
    def is_all_time(self) -> bool:
        return self in (SheetKind.UNOBOT, SheetKind.CBOT)


class ScoreRow(NamedTuple):
    plays: int = 0
    wins: int = 0
    losses: int = 0
    points: int = 0
    twenty_ones: int = 0
    caught: int = 0
    """What the challenge score takes off the points. Only CBot kept it."""

    def plus(self, other: "ScoreRow") -> "ScoreRow":
        return ScoreRow(*(ours + theirs for ours, theirs in zip(self, other, strict=True)))


class Claim(NamedTuple):
    feat: Feat
    of_month: bool
    """A record of the sheet's month, and not just of all time."""
    name: str
    value: int


@dataclass
class Sheet:
    kind: SheetKind
    month: int | None = None
    """A month's `Span.number`, if it is known."""
    lines: dict[str, ScoreRow] = field(default_factory=dict)
    """By folded nick."""
    spellings: dict[str, str] = field(default_factory=dict)
    """How each folded nick was first written."""
    claims: list[Claim] = field(default_factory=list)
    """Best first. A runner-up has the record if its holder is left out."""

    @classmethod
    def of(cls, kind: SheetKind, rows: Iterable[tuple[str, ScoreRow]]) -> "Sheet":
        """Nicks that differ only in case are added up. A row of zeros is no player."""
        sheet = cls(kind)
        for nick, line in rows:
            if any(line):
                name = widest_fold(nick)
                sheet.spellings.setdefault(name, nick)
                sheet.lines[name] = line.plus(sheet.lines[name]) if name in sheet.lines else line
        return sheet

    @property
    def records(self) -> list[Claim]:
        best: dict[tuple[str, bool], Claim] = {}
        for claim in self.claims:
            best.setdefault((claim.feat.key, claim.of_month), claim)
        return list(best.values())

    def leave_out(self, nick: str) -> bool:
        """Returns whether the sheet had anything of that nick's."""
        name, claims = widest_fold(nick), self.claims
        self.claims = [claim for claim in claims if widest_fold(claim.name) != name]
        self.spellings.pop(name, None)
        return self.lines.pop(name, None) is not None or self.claims != claims

    def digest(self) -> str:
        """The same for the same scores, however their file was saved or ordered.

        Digests are stored, so they cover five of a row's numbers for good. Claims count only on a
        sheet without totals, as just one of CBot's two files has them.
        """
        digest = hashlib.sha256(self.kind.value.encode())
        for name in sorted(self.lines):
            digest.update(f"\n{name} {self.lines[name][:5]}".encode())
        claims = [] if self.lines else self.claims
        for claim in sorted(f"\n{c.feat.key} {c.of_month} {c.name} {c.value}" for c in claims):
            digest.update(claim.encode())
        return digest.hexdigest()


@dataclass
class ScoreFile:
    path: Path
    sheets: list[Sheet]
    """One of totals, or the records and the podium of a `uno.cfg`."""
    rows: int = 0
    zeros: frozenset[str] = frozenset()
    """The folded nicks that have a row of zeros."""
    bot_name: str = ""
    score_file: str = ""
    """Like `bot_name`, a setting in `uno.cfg`."""
    month_is_given: bool = False

    @property
    def name(self) -> str:
        return clean(self.path.name)

    @property
    def kind(self) -> SheetKind:
        return self.sheets[0].kind


class BadFile(Exception):
    def __init__(self, cause: str, line: int | None = None, path: Path | None = None) -> None:
        super().__init__(cause)
        self.line = line
        self.path = path
        """Which file it is, where a folder was asked for."""

    def located(self, asked_for: str) -> str:
        file = self.path or asked_for
        return f"{file}: {self}" if self.line is None else f"{file}, line {self.line}: {self}"


class NoScores(BadFile):
    """Nothing is wrong with the file, and nothing is in it."""
