"""What delivery needs to know about the connection."""

from typing import NamedTuple, Protocol

from sopel_casino.core.people import Contact


class Command(NamedTuple):
    words: tuple[str, ...]
    """With its tags, if any, as the first."""
    text: str | None = None

    @property
    def size(self) -> int:
        return len(f"{' '.join(self.words)} :{self.text or ''}\r\n".encode())


class ChannelModes(NamedTuple):
    is_moderated: bool = False
    """+m, and the bot has no voice."""
    blocks_colour: bool = False
    flood_limit: tuple[int, float] | None = None
    """Lines and seconds, from +f."""


class Link(Protocol):
    @property
    def has_echo(self) -> bool:
        """Whether the server itself returns each line that it accepts."""

    @property
    def is_bounced(self) -> bool: ...

    @property
    def is_ircu(self) -> bool:
        """Or one of its forks. Their limit on unread bytes is the lowest."""

    @property
    def relays_context(self) -> bool:
        """Whether `+draft/channel-context` reaches other clients."""

    def fold(self, name: str) -> str: ...

    def room(self, channel: str | None) -> int:
        """Bytes of text that fit in a line to the channel, or to any nick."""

    def nick_of(self, contact: Contact) -> str | None: ...

    def is_in(self, channel: str) -> bool:
        """Whether the bot is there, and Sopel passes on what happens there."""

    def modes(self, channel: str) -> ChannelModes: ...

    def whisper_channel(self, nick: str) -> str | None:
        """A channel through which CNOTICE and CPRIVMSG reach the nick."""

    def write(self, command: Command) -> bool:
        """False if the connection is gone."""
