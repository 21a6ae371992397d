"""What delivery needs to know about the connection, and about the server at its other end."""

from typing import NamedTuple, Protocol

from sopel_casino.core.people import Contact

LONGEST_NICK = "n" * 32


class Packet(NamedTuple):
    """One IRC command, as it is written."""

    words: tuple[str, ...]
    """With its tags, if any, as the first."""
    text: str | None = None

    @property
    def size(self) -> int:
        return len(f"{' '.join(self.words)} :{self.text or ''}\r\n".encode())


class Dialect(NamedTuple):
    """The ways of a family of servers that it neither advertises nor reports."""

    has_small_buffer: bool = False
    """It disconnects a client that has 1,024 bytes waiting, however fast it reads."""
    rations_targets: bool = False
    """Its limit on new private targets is a short wait, which neither voice nor a reply ends."""
    shares_flood_count: bool = False
    """All speakers without a rank share one count in a channel, and it drops all their lines."""
    diverts_muted: str = ""
    """The channel mode under which a banned or quieted speaker is heard by operators only."""
    diverts_unvoiced: str = ""
    """The channel mode under which anyone without a rank is heard by operators only."""


_DIALECTS = {
    ("u2.",): Dialect(has_small_buffer=True),
    ("unreal",): Dialect(rations_targets=True),
    ("solanum", "charybdis", "ircd-seven"): Dialect(shares_flood_count=True, diverts_muted="z"),
    ("ergo",): Dialect(diverts_unvoiced="U"),
}


def dialect_of(version: str) -> Dialect:
    """From the version that a server gives as it welcomes the bot. ircu's begins `u2.`."""
    known = (dialect for names, dialect in _DIALECTS.items() if version.lower().startswith(names))
    return next(known, Dialect())


class ChannelModes(NamedTuple):
    """How a channel treats the bot."""

    is_moderated: bool = False
    """+m, and the bot has no voice."""
    is_diverted: bool = False
    """The server takes the bot's lines without complaint, and shows them to operators only."""
    blocks_colour: bool = False
    flood_limit: tuple[int, float] | None = None
    """Lines and seconds, from +f."""
    shares_flood_count: bool = False


class Link(Protocol):
    @property
    def has_echo(self) -> bool:
        """Whether the server itself returns each line that it accepts."""

    @property
    def is_bounced(self) -> bool: ...

    @property
    def dialect(self) -> Dialect: ...

    def relays_tag(self, name: str) -> bool:
        """Whether this client tag reaches other clients."""

    def fold(self, name: str) -> str: ...

    def capacity(self, channel: str | None) -> int:
        """Bytes of text that fit in a line to the channel, or to any nick."""

    def nick_of(self, contact: Contact) -> str | None: ...

    def is_in(self, channel: str) -> bool:
        """Whether the bot is there, and Sopel passes on what happens there."""

    def modes(self, channel: str) -> ChannelModes: ...

    def whisper_channel(self, nick: str) -> str | None:
        """A channel through which CNOTICE and CPRIVMSG reach the nick."""

    def write(self, packet: Packet) -> bool:
        """False if the connection is gone."""
