"""One file, read to its end and placed in its month."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from sopel_casino.core.text import clean
from sopel_casino.scoreboard.importing import naming
from sopel_casino.scoreboard.importing.decoding import load
from sopel_casino.scoreboard.importing.errors import BadFile
from sopel_casino.scoreboard.importing.formats import own_files
from sopel_casino.scoreboard.importing.reading import Reading, read
from sopel_casino.store.scores.calendar import Calendar
from sopel_casino.store.scores.sheets import Kind


class Terms(NamedTuple):
    """When an import is made, and what the owner has said about its files."""

    calendar: Calendar
    now: float
    kind: Kind | None = None
    month: int | None = None


@dataclass
class ScoreFile:
    path: Path
    reading: Reading
    month_is_given: bool = False

    @classmethod
    def read(cls, path: Path, kind: Kind | None, stem: str = naming.USUAL_STEM) -> "ScoreFile":
        try:
            own_files.refuse_dump(path)
            return cls(path, read(load(path), path.name, kind, stem))
        except BadFile as error:
            error.path = path
            raise

    @property
    def name(self) -> str:
        return clean(self.path.name)

    @property
    def kind(self) -> Kind:
        return self.reading.sheets[0].kind

    def place_in(self, month: int) -> None:
        self.month_is_given = True
        for sheet in self.reading.sheets:
            sheet.month = month - 1 if sheet.kind is Kind.PODIUM else month

    def place_archive(self, archive: naming.Archive, terms: Terms) -> None:
        """`UnoScores.Nov` is the last November that had begun when it was saved, and is over."""
        saved = terms.calendar.month(min(max(0, self.path.stat().st_mtime), terms.now)).number
        today = terms.calendar.month(terms.now).number
        month = archive.number(min(saved, (terms.month or today) - 1))
        if month > today:
            error = BadFile("its name has a month that has not begun")
            error.path = self.path
            raise error
        self.month_is_given = bool(terms.month or archive.year)
        self.reading.sheets[0].month = month
