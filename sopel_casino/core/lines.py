"""Wording with its audience, before it is put into a language and a style."""

from typing import NamedTuple, Protocol

from sopel_casino.core.messages import Kind
from sopel_casino.core.people import Contact
from sopel_casino.core.phrases import Text


class Reader(Protocol):
    @property
    def nick(self) -> str: ...

    @property
    def account(self) -> str | None: ...

    @property
    def contact(self) -> Contact | None: ...


class Line(NamedTuple):
    text: Text
    reader: Reader | None = None
    """None for the channel."""
    kind: Kind = Kind.NEWS
    prompt: Text = ""
    shows_cards: bool = False
    """A private line that its reader cannot play without."""
    is_warning: bool = False
    """It goes as a PRIVMSG whatever its reader prefers: a refused NOTICE can vanish silently."""
