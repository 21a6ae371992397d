"""Why a file cannot be imported."""


class BadFile(Exception):
    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line

    def located(self, file: str) -> str:
        return f"{file}: {self}" if self.line is None else f"{file}, line {self.line}: {self}"
