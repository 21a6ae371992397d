"""How a game's events are put into words, once they are saved."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar

from msgspec import Struct

from sopel_casino.core.messages import Kind
from sopel_casino.core.phrases import Painted, Text, _, listed
from sopel_casino.core.text import Ink
from sopel_casino.games.events import Event, Objection

S = TypeVar("S", bound=Struct)
"""A game's state."""


class Scene(Struct, frozen=True):
    """What the table knows and a game needs for its wording."""

    names: Sequence[str]
    """Each seat's nick as it is now."""
    wallets: Mapping[int, int] = {}
    """By seat, where it is known: what a player could still add to a bet against the house."""


class Say(Struct, frozen=True):
    text: Text
    seat: int | None = None
    """The only seat that may read it; None for the whole channel."""
    kind: Kind = Kind.NEWS
    prompt: Text = ""
    """A public line's ending (`Top: ... | Turn: ...`), which a later prompt makes needless."""
    pause: float = 0
    """Seconds to wait before it, for those who are watching."""
    gist: Text | None = None
    """Of a private line that also says what to type: the part that a page shows."""


def command(name: str) -> Text:
    """With the prefix that works."""
    return _("{prefix}{command}", command=name)


def dealt_to(names: Sequence[str]) -> Text:
    return _("I deal to {names}.", names=listed(names))


def on_turn(name: str) -> Text:
    """The nick after `Turn:`, which its owner must find at a glance."""
    return Painted(name, Ink.BOLD)


class Wording(ABC, Generic[S]):
    @abstractmethod
    def narrate(self, state: S, events: Sequence[Event], scene: Scene) -> list[Say]:
        """The lines for an answer, a hint, a recap, or the steps in a row that led to `state`."""

    def retell(self, state: S, scene: Scene) -> Text:
        """A finished game from the deal on, if its result alone would leave the story out."""
        return ""

    def warn(self, warning: Event) -> Text:
        """What `Wait.warning` means, as a sentence, in a game that sets one."""
        raise NotImplementedError

    @abstractmethod
    def explain(self, state: S, seat: int, objection: Objection, scene: Scene) -> Text:
        """Why the seat's move was refused, and what would work."""
