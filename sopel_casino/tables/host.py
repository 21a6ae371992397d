"""What the tables need from the chat network, and what they hand to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NewType, Protocol

from msgspec import Struct

from sopel_casino.games.base import Kind

Contact = NewType("Contact", int)
"""One connection to IRC. It outlasts nick changes and means nothing after a restart."""


class Person(Struct, frozen=True):
    contact: Contact
    nick: str
    account: str | None
    userhost: str


class Request(Struct, frozen=True, kw_only=True):
    """One command, as it stood when it was typed."""

    channel: str | None
    """None in a private message."""
    person: Person
    verb: str
    words: tuple[str, ...] = ()
    bare: bool = False
    is_operator: bool = False
    is_admin: bool = False

    @property
    def keeps_order(self) -> bool:
        return self.is_operator or self.is_admin

    def word(self, place: int = 0) -> str:
        """In lower case, and empty if there is none."""
        return self.words[place].lower() if place < len(self.words) else ""


class Style(Struct, frozen=True):
    colour: bool = True
    words: bool = False
    notice: bool = True


class Message(Struct, frozen=True):
    text: str
    to: Contact | None = None
    """None for the channel."""
    kind: Kind = Kind.NEWS
    prompt: str = ""
    style: Style = Style()


@dataclass
class Receipt:
    sent_at: float | None = None
    """Set by the outbox once the lines have left."""


class Host(Protocol):
    @property
    def nick(self) -> str: ...

    def fold(self, name: str) -> str:
        """Apply the server's case mapping."""

    def is_channel(self, name: str) -> bool: ...

    def is_present(self, channel: str) -> bool:
        """Whether the bot is in the channel and knows who else is."""

    def locate(self, channel: str, contact: Contact) -> Person | None: ...

    def by_nick(self, channel: str, nick: str) -> Person | None: ...

    def by_account(self, channel: str, account: str) -> Person | None: ...

    def announce(self, channel: str, messages: Sequence[Message], new_turn: bool) -> Receipt:
        """Send what has changed at a table."""

    def reply(self, channel: str | None, messages: Sequence[Message]) -> None:
        """Send lines that may be dropped under load."""

    def is_congested(self, channel: str) -> bool: ...

    def holds_result(self, channel: str) -> bool:
        """Whether a result is still waiting to be sent."""

    def is_heard(self) -> bool:
        """Whether the link is known to be alive. Asking makes it find out."""
