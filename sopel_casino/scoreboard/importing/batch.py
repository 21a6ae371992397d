"""All that one import brings: a file or a folder, read without a fault, or else `BadFile`."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from sopel_casino.core.text import clean, counted, listed
from sopel_casino.scoreboard.importing import naming, old_bot
from sopel_casino.scoreboard.importing.errors import BadFile
from sopel_casino.scoreboard.importing.folder import Folder
from sopel_casino.scoreboard.importing.reading import Reading
from sopel_casino.scoreboard.importing.score_file import ScoreFile, Terms
from sopel_casino.store.names import widest_fold
from sopel_casino.store.scores.sheets import Kind

_NAMES_SHOWN = 5


class Batch:
    def __init__(
        self, path: Path, terms: Terms, skip: Iterable[str] = (), own_nick: str = ""
    ) -> None:
        self.terms = terms
        self.is_folder = path.is_dir()
        self.notes: list[str] = []
        """What was left out, and why."""
        self.files = self._read_folder(path) if self.is_folder else [self._read_file(path)]
        if terms.month and all(file.kind is Kind.UNOBOT for file in self.files):
            raise BadFile("UnoBot's scores are for all time, so --month does not apply")

        for nick in skip:
            found = self._leave_out(nick) or old_bot.has_only_zeros(nick, self._readings)
            self.notes.append(
                f"{clean(nick)} is left out."
                if found
                else f"There is no {clean(nick)} here for --skip to leave out."
            )
        for nick in (own_nick, *(reading.bot_name for reading in self._readings)):
            if self._leave_out(nick):
                self.notes.append(
                    f"{nick} is left out: that is the bot, and the computer is not ranked."
                )
        self._leave_out_placeholders(path)

    @property
    def _readings(self) -> list[Reading]:
        return [file.reading for file in self.files]

    def _read_file(self, path: Path) -> ScoreFile:
        file = ScoreFile.read(path, self.terms.kind)
        if self.terms.month:
            file.place_in(self.terms.month)
        elif file.kind is Kind.MARKY and (archive := naming.archive(path.name)):
            file.place_archive(archive, self.terms)
        return file

    def _read_folder(self, path: Path) -> list[ScoreFile]:
        folder = Folder(path, self.terms)
        alike = [name for name in folder.passed_over if folder.resembles_scores(name)]
        if alike:
            self.notes.append(
                f"Passed over, as empty or not named as the bot names them: {_some(alike)}. "
                "Any file can be imported by itself."
            )
        if not folder.files:
            cause = "no UnoScores, uno.cfg or unoscores.txt with scores is in this directory"
            raise BadFile(f"{cause}; it has {_some(alike)}" if alike else cause)
        if others := [name for name in folder.passed_over if name not in alike]:
            self.notes.append(f"Passed over {counted(len(others), 'other file')}: {_some(others)}.")
        return folder.files

    def _leave_out(self, nick: str) -> bool:
        found = [sheet.leave_out(nick) for reading in self._readings for sheet in reading.sheets]
        return any(found)

    def _leave_out_placeholders(self, path: Path) -> None:
        if not (holders := old_bot.placeholder_holders(self._readings)):
            return
        evidence = self._readings
        if not self.is_folder:  # the score files beside a uno.cfg still tell
            home = path.absolute().parent
            with suppress(BadFile):
                around = home.parent if home.name.lower() == "scripts" else home
                evidence += [file.reading for file in Folder(around, self.terms).files]
        for nick in {widest_fold(nick): nick for nick in holders}.values():
            if old_bot.has_only_zeros(nick, evidence):
                self._leave_out(nick)
                self.notes.append(
                    f"{nick} is left out: with no score but the bot's placeholder records, "
                    "that is the old bot."
                )
            else:
                self.notes.append(
                    f"{nick} has a record that looks like the old bot's placeholder. "
                    f"If that is the bot, import with --skip {nick}."
                )


def _some(names: list[str]) -> str:
    more = len(names) - _NAMES_SHOWN
    return listed([*map(clean, names[:_NAMES_SHOWN]), *[f"{more:,} more"] * (more > 0)])
