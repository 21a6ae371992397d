"""Proof that a bot has not run since a dump was taken.

A game that went on after its dump has shown cards, and perhaps its seed, so it must not be resumed.
A bot that stops leaves a file in its home folder with a random word in it, and removes it when
it starts. A dump notes the word. As long as the file still has it, nothing has been played.
It is not kept in the database, which is the very thing that a restore replaces.
"""

import secrets
from contextlib import suppress
from pathlib import Path

import msgspec
from sopel.config import Config

from sopel_casino.core.log import LOGGER

_SUFFIX = ".casino-stopped"


class StopMark(msgspec.Struct, frozen=True):
    path: str
    word: str

    @classmethod
    def at(cls, path: Path) -> "StopMark | None":
        with suppress(OSError, ValueError):
            if path.suffix == _SUFFIX and (word := path.read_text("ascii")):
                return cls(str(path), word)
        return None

    def stands(self) -> bool:
        return self == StopMark.at(Path(self.path))


def path_for(config: Config) -> Path:
    return Path(config.core.homedir, config.basename + _SUFFIX).absolute()


def leave(config: Config) -> None:
    try:
        path_for(config).write_text(secrets.token_hex(16), "ascii")
    except OSError as error:
        LOGGER.warning("A dump cannot tell that the bot has stopped: %s", error)


def remove(config: Config) -> None:
    if (path := path_for(config)).exists():  # a read-only disk refuses even `missing_ok`
        path.unlink()
