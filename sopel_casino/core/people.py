"""Who is speaking, and what they typed."""

from typing import NewType, Protocol

from msgspec import Struct

Contact = NewType("Contact", int)
"""One connection to IRC. It outlasts nick changes and means nothing after a restart."""


class Identity(Protocol):
    @property
    def nick(self) -> str: ...

    @property
    def userhost(self) -> str: ...

    @property
    def account(self) -> str | None: ...


class Person(Struct, frozen=True):
    contact: Contact
    nick: str
    account: str | None
    userhost: str


class Request(Struct, frozen=True, kw_only=True):
    """One command, as it stood when it was typed."""

    channel: str | None
    """None in a private message, unless it is meant for a channel's table."""
    in_private: bool = False
    from_page: bool = False
    """Tapped in a browser that was showing the table as it stands."""
    table_id: str = ""
    """Set if it is for that table and no other."""
    person: Person
    verb: str
    """The command's name."""
    words: tuple[str, ...] = ()
    original: str = ""
    """The words as they were typed, if they have been put into English since."""
    bare_word: str = ""
    """What stood for the command, in lower case, if it was typed without a prefix."""
    at: float = float("inf")
    """When it arrived, on the monotonic clock."""
    is_operator: bool = False
    is_admin: bool = False

    @property
    def bare(self) -> bool:
        return bool(self.bare_word)

    @property
    def can_moderate(self) -> bool:
        return self.is_operator or self.is_admin

    def word(self, place: int = 0) -> str:
        """In lower case, and empty if there is none."""
        return self.words[place].lower() if place < len(self.words) else ""
