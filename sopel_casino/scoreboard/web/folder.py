"""The folder that a web server shows."""

import tempfile
from contextlib import suppress
from pathlib import Path

from sopel_casino.scoreboard.files import write_atomically
from sopel_casino.scoreboard.web.names import page_name


class Folder:
    def __init__(self, path: Path) -> None:
        self._path = path

    def page(self, channel: str) -> Path:
        return self._path / page_name(channel)

    def write(self, channel: str, html: str) -> None:
        self._make()
        write_atomically(self.page(channel), html, mode=0o644)

    def remove(self, channel: str) -> None:
        with suppress(FileNotFoundError, NotADirectoryError):
            self.page(channel).unlink()

    def has(self, channel: str) -> bool:
        with suppress(OSError):
            return self.page(channel).is_file()
        return False

    def try_writing(self, channel: str) -> None:
        """Raises the `OSError` that `write` would, without the wait for a page to be drawn."""
        self._make()
        if self.page(channel).is_dir():
            raise IsADirectoryError(f"{self.page(channel)} is a folder")
        with tempfile.TemporaryFile(dir=self._path) as file:
            file.write(b"\n")  # a full disk still takes an empty file

    def _make(self) -> None:
        if not self._path.is_dir():
            self._path.mkdir(parents=True, exist_ok=True)
            self._path.chmod(0o755)  # the web server is another user, whatever our umask
