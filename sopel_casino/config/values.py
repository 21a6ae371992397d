"""The kinds of setting in `[casino]`: what a typed value means, and what is doubtful about it."""

import os
import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from sopel.config import Config
from sopel.config.types import BaseValidated, ListAttribute

from sopel_casino.core import ini
from sopel_casino.core.options import Option, Value, spelled
from sopel_casino.core.phrases import ENGLISH
from sopel_casino.core.text import quoted

SECTION = "casino"


def place(config: Config, name: str, line: int | None = None) -> str:
    """Where the owner can find a setting."""
    if (variable := f"SOPEL_{SECTION}_{name}".upper()) in os.environ:
        return f"${variable}"
    if option := ini.options(config.filename, SECTION).get(name):
        return f"{config.filename}, line {line or option.line}"
    return str(config.filename)


class Typed(BaseValidated):
    """A setting that people write by hand."""

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        try:
            return super().__get__(instance, owner)  # type: ignore[no-untyped-call]
        except ValueError as error:
            raise ValueError(f"{place(instance._parent, self.name)}: {error}") from None

    def doubts(self, text: str) -> Iterator[str]:
        """What in a value may not mean what its writer meant."""
        yield from ()


class Setting(Typed):
    """An `Option` as an attribute of a Sopel config section. An empty value means the default."""

    comment = re.compile(r"[#;]|//")

    def __init__(self, option: Option) -> None:
        super().__init__(option.name, default=option.default)  # type: ignore[no-untyped-call]
        self.option = option
        self.__doc__ = f"{option.about}: {ENGLISH.say(option.accepts)}."

    def parse(self, value: Any, *args: Any, **kwargs: Any) -> Value:
        text = ini.single(spelled(value), self.comment)
        return self.option.parse(text) if text else self.option.default

    def serialize(self, value: Value, *args: Any, **kwargs: Any) -> str:
        text = spelled(value)
        return text if ini.single(text, self.comment) == text else f'"{text}"'

    def configure(self, prompt: str, default: Value, *args: Any) -> Any:
        typed = None if default is None else self.serialize(default)
        return super().configure(prompt, typed, *args)  # type: ignore[no-untyped-call]


class Address(Setting):
    comment = re.compile(r"(?:^|\s)(?:[#;]|//)|[#;]\s")


class Folder(Setting):
    """It may well be named after a channel, so `#` needs a space on both sides to be a comment."""

    comment = re.compile(r"(?:^|\s)(?:;|#+(?!\S)|//\s)|;\s")

    def doubts(self, text: str) -> Iterator[str]:
        folder = ini.single(text, self.comment)
        if re.search(r"\s#|^#.*\s", folder) and text.strip().startswith(folder):
            yield (
                f"{self.name} is the folder {quoted(folder, 200)}. If that is right, quote it; "
                "if it ends in a comment, put a space after the #."
            )


class Names(Typed, ListAttribute):
    """Sopel splits a list on commas and lines; people also use spaces, quotes and brackets."""

    comment: re.Pattern[str]

    def rows(self, text: str) -> Iterator[list[str]]:
        for words in ini.rows(ini.uncommented(text, self.comment)):
            yield [w for i, w in enumerate(words) if not (i and w.lower() in ("and", "&"))]

    def doubts(self, text: str) -> Iterator[str]:
        for line in text.splitlines():
            if (start := self.comment.search(line)) and re.match(
                r"\S;\s*\S", line[start.start() - 1 :]
            ):
                yield (
                    f"{quoted(line[start.start() :])} in {self.name} is a comment. "
                    "To list several, put commas between them."
                )


class Channels(Names):
    comment = re.compile(r"""(?<![^\s,"'\]])(?:;|//|#+\s)|;(?!\w)""")

    def parse(self, value: str) -> list[str]:
        channels = [word for words in self.rows(value) for word in words]
        for channel in channels:
            if channel[0].isalnum():
                raise ValueError(f'channels takes channel names like "#games", not {channel}.')
        return channels

    def doubts(self, text: str) -> Iterator[str]:
        yield from super().doubts(text)
        if after := re.search(r"""["'][ \t]+(#\S+)$""", ini.uncommented(text, self.comment), re.M):
            yield (
                f"{after[1]} in channels is a channel. If that is right, quote it too; "
                "if it is a comment, put a space after the #."
            )
        for channel in (word for words in self.rows(text) for word in words):
            if channel[0] not in "#&+!":
                yield f'{quoted(channel)} in channels is not a channel name like "#games".'


class Admins(Names):
    """No stray word may become an admin, so a line ends at the first that is not a name."""

    comment = re.compile(r";|//|(?<!\S)/\*|(?<!\w)#|#(?!\w)")
    _NAME = re.compile(r"(\$a:)?[^-+()<>=:@][^()<>=:]*|(?!@)[^()]*[@*][^()]*", re.I)

    def parse(self, value: str) -> list[str]:
        names = [name for words in self.rows(value) for name in self._names(words)]
        if [name.lower() for name in names] == ["none"]:
            return []
        return [re.sub(r"^\$A:", "$a:", name) for name in names]

    def doubts(self, text: str) -> Iterator[str]:
        yield from super().doubts(text)
        for words in self.rows(text):
            if rest := " ".join(words[len(self._names(words)) :]):
                yield f"{quoted(rest)} in admins is ignored: it is no nick, account or hostmask."
        for name in self.parse(text):
            if re.fullmatch(r"\*+(!\*+)?(@\*+)?", name):
                yield f"{quoted(name)} in admins makes everyone an admin."
        if re.fullmatch(r"\[[^\s,\"'@*$]+\]", word := ini.uncommented(text, self.comment).strip()):
            yield (
                f"admins has the nick {word}, brackets and all. If that is right, quote it; "
                "if not, drop them."
            )

    def _names(self, words: list[str]) -> list[str]:
        if "=" in words:  # the next setting, indented by mistake
            return []
        return list(takewhile(self._NAME.fullmatch, words))
