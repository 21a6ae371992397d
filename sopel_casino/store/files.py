"""Replacing a file that others may be reading: a page, an export, a dump."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedWriter
from pathlib import Path


@contextmanager
def replacing(path: Path, mode: int | None = None) -> Iterator[BufferedWriter]:
    """The old file stays until the new one is whole on the disk. `mode` overrides the umask."""
    unfinished = path.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        unfinished.touch(0o666 if mode is None else 0o600, exist_ok=False)
        with unfinished.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if mode is not None:
            unfinished.chmod(mode)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
