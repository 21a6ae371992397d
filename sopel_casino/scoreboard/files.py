"""Replacing a file that others may be reading."""

import secrets
from pathlib import Path


def write_atomically(path: Path, text: str, mode: int | None = None) -> None:
    """A reader sees the old file or the new one, never a part. `mode` overrides the umask."""
    draft = path.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("x", encoding="utf-8", newline="") as file:
            file.write(text)
        if mode is not None:
            draft.chmod(mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
