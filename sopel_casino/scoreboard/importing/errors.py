"""Why a file cannot be imported."""

from pathlib import Path


class BadFile(Exception):
    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line
        self.path: Path | None = None
        """Which file it is, where a folder was asked for."""

    def located(self, asked_for: str) -> str:
        file = self.path or asked_for
        return f"{file}: {self}" if self.line is None else f"{file}, line {self.line}: {self}"


class NoScores(BadFile):
    """Nothing is wrong with the file, and nothing is in it."""
