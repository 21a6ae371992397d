"""Finding an old bot's files in its folder, among whatever else is there."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from sopel_casino.scoreboard.importing import naming
from sopel_casino.scoreboard.importing.errors import BadFile, NoScores
from sopel_casino.scoreboard.importing.score_file import ScoreFile, Terms
from sopel_casino.store.scores.sheets import Kind

_SCRIPTS = "scripts"  # where Eggdrop has uno.cfg


class Folder:
    def __init__(self, path: Path, terms: Terms) -> None:
        self._terms = terms
        self._paths = list(_files_in(path, {_SCRIPTS}))
        self._configs = list(self._read_configs())
        # This kind of path takes either slash.
        named = [PureWindowsPath(file.reading.score_file) for file in self._configs]
        self._stems = [*filter(None, (name.name for name in named)), naming.USUAL_STEM]
        self._paths = list(_files_in(path, {_SCRIPTS, *(n.parent.name.lower() for n in named)}))

        # Oldest first, so that an archive, not the month after it, replaces an earlier copy.
        scores = sorted(
            self._read_scores(),
            key=lambda file: (file.reading.sheets[0].month or float("inf"), file.name),
        )
        self.files = [*scores, *self._configs]
        taken = {file.path for file in self.files}
        self.passed_over = [str(p.relative_to(path)) for p in self._paths if p not in taken]

    def resembles_scores(self, name: str) -> bool:
        return any(stem.lower() in name.lower() for stem in (*self._stems, "uno.cfg"))

    def _read_configs(self) -> Iterator[ScoreFile]:
        for path in self._paths:
            if naming.is_config(path.name):
                with suppress(NoScores):
                    yield self._in_running_month(ScoreFile.read(path, None))

    def _read_scores(self) -> Iterator[ScoreFile]:
        for path in self._paths:
            with suppress(NoScores):
                if file := self._read_if_scores(path):
                    yield file

    def _read_if_scores(self, path: Path) -> ScoreFile | None:
        for stem in self._stems:
            archive = naming.archive(path.name, stem)
            if not (archive or naming.is_running(path.name, stem)):
                continue
            # Both bots may have used the folder, so --format yields to Marky's own names.
            is_markys = naming.kind(path.name, stem) is Kind.MARKY
            file = ScoreFile.read(path, None if is_markys else self._terms.kind, stem)
            if not archive:
                return self._in_running_month(file)
            if file.kind is Kind.MARKY:  # UnoBot has no months, so its dated file is a backup
                file.place_archive(archive, self._terms)
                return file
        return None

    def _in_running_month(self, file: ScoreFile) -> ScoreFile:
        if self._terms.month and file.kind is not Kind.UNOBOT:
            file.place_in(self._terms.month)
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
