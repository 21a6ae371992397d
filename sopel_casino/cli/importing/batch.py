"""All that one import brings: a file or a folder, read without a fault, or else `BadFile`.

Each file is placed in its month, by the owner's word or by its name. Then the old bot itself is
told from its players and left out, as is anyone whom the owner skips.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from sopel_casino.cli.importing import file_names
from sopel_casino.cli.importing.reading import read_file
from sopel_casino.cli.importing.sheets import BadFile, NoScores, ScoreFile, SheetKind
from sopel_casino.core.text import clean, counted, listed
from sopel_casino.games.uno.scores import FASTEST, HIGHEST, MOST_CARDS
from sopel_casino.store.names import widest_fold
from sopel_casino.store.scores.calendar import Calendar

_NAMES_SHOWN = 5
_SCRIPTS = "scripts"  # where Eggdrop has uno.cfg
_CBOTS = ("data/UNO/stats.dat", "stats.dat", "UNO-stats.dat", "UNO-stats.json")
# Each month Marky's bot gives these records to its own nick, for the players to beat.
_PLACEHOLDERS = {(FASTEST.key, 60), (HIGHEST.key, 100), (MOST_CARDS.key, 100)}


class Terms(NamedTuple):
    """When an import is made, and what the owner has said about its files."""

    calendar: Calendar
    now: float
    kind: SheetKind | None = None
    month: int | None = None


def _place_in(file: ScoreFile, month: int) -> None:
    file.month_is_given = True
    for sheet in file.sheets:
        sheet.month = month - 1 if sheet.kind is SheetKind.PODIUM else month


def _place_archive(file: ScoreFile, archive: file_names.Archive, terms: Terms) -> None:
    """`UnoScores.Nov` is the last November that had begun when it was saved, and is over."""
    saved = terms.calendar.month(min(max(0, file.path.stat().st_mtime), terms.now)).number
    today = terms.calendar.month(terms.now).number
    month = archive.number(min(saved, (terms.month or today) - 1))
    if month > today:
        raise BadFile("its name has a month that has not begun", path=file.path)
    file.month_is_given = bool(terms.month or archive.year)
    file.sheets[0].month = month


class Batch:
    def __init__(
        self, path: Path, terms: Terms, skip: Iterable[str] = (), own_nick: str = ""
    ) -> None:
        self.terms = terms
        self.is_folder = path.is_dir()
        self.notes: list[str] = []
        """What was left out, and why."""
        self.files = self._read_folder(path) if self.is_folder else [self._read_file(path)]
        if terms.month and all(file.kind.is_all_time for file in self.files):
            bot = self.files[0].kind.bot
            raise BadFile(f"{bot}'s scores are for all time, so --month does not apply")

        for nick in skip:
            found = self._leave_out(nick) or _has_only_zeros(nick, self.files)
            self.notes.append(
                f"{clean(nick)} is left out."
                if found
                else f"There is no {clean(nick)} here for --skip to leave out."
            )
        for nick in (own_nick, *(file.bot_name for file in self.files)):
            if self._leave_out(nick):
                self.notes.append(
                    f"{nick} is left out: that is the bot, and the computer is not ranked."
                )
        self._leave_out_placeholders(path)

    def _read_file(self, path: Path) -> ScoreFile:
        file = read_file(path, self.terms.kind)
        if self.terms.month:
            _place_in(file, self.terms.month)
        elif file.kind is SheetKind.MARKY and (archive := file_names.archive(path.name)):
            _place_archive(file, archive, self.terms)
        return file

    def _read_folder(self, path: Path) -> list[ScoreFile]:
        folder = _BotFolder(path, self.terms)
        alike = [name for name in folder.passed_over if folder.resembles_scores(name)]
        if alike:
            self.notes.append(
                f"Passed over, as empty or not named as the bot names them: {_some(alike)}. "
                "Any file can be imported by itself."
            )
        if not folder.files:
            cause = (
                "no UnoScores, uno.cfg, unoscores.txt or stats.dat with scores is in this directory"
            )
            raise BadFile(f"{cause}; it has {_some(alike)}" if alike else cause)
        if others := [name for name in folder.passed_over if name not in alike]:
            self.notes.append(f"Passed over {counted(len(others), 'other file')}: {_some(others)}.")
        return folder.files

    def _leave_out(self, nick: str) -> bool:
        found = [sheet.leave_out(nick) for file in self.files for sheet in file.sheets]
        return any(found)

    def _leave_out_placeholders(self, path: Path) -> None:
        if not (holders := _placeholder_holders(self.files)):
            return
        evidence = [*self.files]
        if not self.is_folder:  # the score files beside a uno.cfg still tell
            home = path.absolute().parent
            with suppress(BadFile):
                around = home.parent if home.name.lower() == "scripts" else home
                evidence += _BotFolder(around, self.terms).files
        for nick in {widest_fold(nick): nick for nick in holders}.values():
            if _has_only_zeros(nick, evidence):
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


class _BotFolder:
    """An old bot's files, among whatever else is there."""

    def __init__(self, path: Path, terms: Terms) -> None:
        self._terms = terms
        self._paths = list(_files_in(path, {_SCRIPTS}))
        self._configs = list(self._read_configs())
        # This kind of path takes either slash.
        named = [PureWindowsPath(file.score_file) for file in self._configs]
        self._stems = [*filter(None, (name.name for name in named)), file_names.USUAL_STEM]
        self._paths = list(_files_in(path, {_SCRIPTS, *(n.parent.name.lower() for n in named)}))

        # Oldest first, so that an archive, not the month after it, replaces an earlier copy.
        scores = sorted(
            self._read_scores(),
            key=lambda file: (file.sheets[0].month or float("inf"), file.name),
        )
        self.files = [*scores, *self._configs] or self._read_cbots(path)
        taken = {file.path for file in self.files}
        self.passed_over = [str(p.relative_to(path)) for p in self._paths if p not in taken]

    def resembles_scores(self, name: str) -> bool:
        return any(stem.lower() in name.lower() for stem in (*self._stems, "uno.cfg"))

    def _read_cbots(self, folder: Path) -> list[ScoreFile]:
        """They hold the same scores, so the best of them is enough."""
        found = next(filter(Path.is_file, (folder / name for name in _CBOTS)), None)
        return [read_file(found, self._terms.kind)] if found else []

    def _read_configs(self) -> Iterator[ScoreFile]:
        for path in self._paths:
            if file_names.is_config(path.name):
                with suppress(NoScores):
                    yield self._in_running_month(read_file(path, None))

    def _read_scores(self) -> Iterator[ScoreFile]:
        for path in self._paths:
            with suppress(NoScores):
                if file := self._read_if_scores(path):
                    yield file

    def _read_if_scores(self, path: Path) -> ScoreFile | None:
        for stem in self._stems:
            archive = file_names.archive(path.name, stem)
            if not (archive or file_names.is_running(path.name, stem)):
                continue
            # Both bots may have used the folder, so --format yields to Marky's own names.
            is_markys = file_names.kind(path.name, stem) is SheetKind.MARKY
            file = read_file(path, None if is_markys else self._terms.kind, stem)
            if not archive:
                return self._in_running_month(file)
            if file.kind is SheetKind.MARKY:  # UnoBot has no months, so its dated file is a backup
                _place_archive(file, archive, self._terms)
                return file
        return None

    def _in_running_month(self, file: ScoreFile) -> ScoreFile:
        if self._terms.month and not file.kind.is_all_time:
            _place_in(file, self._terms.month)
        return file


def _files_in(folder: Path, subfolders: set[str]) -> Iterator[Path]:
    try:
        for path in sorted(folder.iterdir()):
            if not path.is_dir():
                yield path
            elif path.name.lower() in subfolders:
                yield from _files_in(path, set())
    except OSError as error:
        raise BadFile(f"cannot read {error.filename}: {error.strerror}") from error


def _placeholder_holders(files: Iterable[ScoreFile]) -> list[str]:
    sheets = (sheet for file in files for sheet in file.sheets)
    claims = (c for sheet in sheets if sheet.kind is SheetKind.RECORDS for c in sheet.claims)
    return list(dict.fromkeys(c.name for c in claims if (c.feat.key, c.value) in _PLACEHOLDERS))


def _has_only_zeros(nick: str, files: Sequence[ScoreFile]) -> bool:
    name = widest_fold(nick)
    has_scored = any(name in sheet.lines for file in files for sheet in file.sheets)
    return not has_scored and any(name in file.zeros for file in files)
