"""What is said, on its way to its readers, and what became of it.

A table says a `Line`. Put into its reader's language and style, that is a `Message`, which a way
to that reader takes in return for a `Receipt`.
"""

from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import NamedTuple, Protocol

from msgspec import Struct

from sopel_casino.core.people import Contact, Identity
from sopel_casino.core.phrases import Text


class Kind(Enum):
    """What the outbox may do with a line when it falls behind."""

    NEWS = auto()
    RESULT = auto()
    """Never dropped."""
    HAND = auto()
    """A whole private hand: a later one to the same seat replaces it."""
    TURN_HAND = auto()
    """A HAND that prompts for a move, so it is also out of date once the turn has moved on."""
    REMINDER = auto()
    """A TURN_HAND that shows nothing new. It is left out while the link is behind."""


TURN_HANDS = {Kind.TURN_HAND, Kind.REMINDER}
HANDS = {Kind.HAND, *TURN_HANDS}


class Reader(Identity, Protocol):
    @property
    def contact(self) -> Contact | None: ...


class Line(NamedTuple):
    """Wording with its audience, before it is put into a language and a style."""

    text: Text
    reader: Reader | None = None
    """None for the channel."""
    kind: Kind = Kind.NEWS
    prompt: Text = ""
    shows_cards: bool = False
    """A private line that its reader cannot play without."""
    is_warning: bool = False
    """It goes as a PRIVMSG whatever its reader prefers: a refused NOTICE can vanish silently."""
    is_secret: bool = False
    """Any other private line goes to the channel, for someone whom no private way reaches."""
    gist: Text | None = None
    """What a page shows of a private line that also retells the news or says what to type."""
    tip: Text = ""
    """For a learner. It ends the line, if there is room."""
    pause: float = 0
    """Seconds to wait before it, for those who are watching."""


class Priority(IntEnum):
    """Whose lines go first when there are more than the server takes. The least is the first."""

    GAME = auto()
    """What happens in a channel's game, from the deal to the result."""
    PLAYER = auto()
    """An answer to someone who is in such a game."""
    PRIVATE_GAME = auto()
    LOBBY = auto()
    BYSTANDER = auto()


class Style(Struct, frozen=True):
    colour: bool = True
    words: bool = False
    notice: bool = True
    tag: bool = True
    """A private line about a channel begins `[#channel] `."""


class Message(Struct, frozen=True):
    text: str
    to: Contact | None = None
    """None for the channel."""
    kind: Kind = Kind.NEWS
    prompt: str = ""
    """A public line's ending (`Top: ... | Turn: ...`), which a later prompt makes needless."""
    style: Style = Style()
    priority: Priority = Priority.GAME
    tip: str = ""
    """It ends the line, unless that would take another."""
    table: int = 1
    """Which of its channel's tables it is about. Any other line goes with the first table's."""
    mark: str = ""
    """It begins each line, where more than one table could be meant."""
    gist: str = ""
    """What a private line tells someone who can see the table and its story."""


class Obstacle(Enum):
    """Why lines do not reach a channel or a person."""

    ABSENT = auto()
    """The bot is not in the channel, or does not know yet who else is."""
    DISABLED = auto()
    """The channel's `disable_plugins` names the casino, so nobody there can answer."""
    SILENT = auto()
    """The server has stopped answering."""
    MUTED = auto()
    """By +m, a ban or a quiet, or a mode under which only operators hear the bot."""
    CALLER_ID = auto()
    """The person has +g."""
    REGISTERED_ONLY = auto()
    """The person has +R, and the bot is not logged in."""
    TARGET_LIMIT = auto()
    """The server lets the bot write to no more people for now."""
    RATIONED = auto()
    """The server lets the bot write to a new person only now and then. Their lines wait."""
    BRIDGED = auto()
    """The person speaks through a relay, and has taken up no private way."""
    UNEXPLAINED = auto()
    """The server dropped a private line and gave no reason that the bot knows."""


class Fate(Enum):
    WAITING = auto()
    SENT = auto()
    ACCEPTED = auto()
    REFUSED = auto()
    """By the server, and the outbox has no other way left to try."""
    DROPPED = auto()
    """By the outbox: out of date, pushed out of a full backlog, or its reader's nick was gone."""


@dataclass(eq=False)
class Receipt:
    """The outbox keeps it up to date."""

    fate: Fate = Fate.WAITING

    @property
    def is_lost(self) -> bool:
        return self.fate in (Fate.REFUSED, Fate.DROPPED)
