"""What the casino needs from the chat network."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from msgspec import Struct

from sopel_casino.core.messages import Obstacle
from sopel_casino.core.people import Contact, Identity, Person
from sopel_casino.core.ways import Way


class LinkStatus(Struct, frozen=True, kw_only=True):
    lines_per_second: float | None = None
    """None while the server has shown no limit and the owner has set none."""
    slowed_after_flood: bool = False
    backlog: int = 0
    """Lines waiting or unconfirmed, in all channels."""
    obstacles: Mapping[str, Obstacle] = {}
    """By channel or nick."""
    colourless: Sequence[str] = ()
    """The channels that refuse colour."""
    voiced_in: Mapping[str, bool] = {}
    """For each of the bot's channels."""
    account: str | None = None


class Host(Way, Protocol):
    """As a `Way` it stands for all the ways that there are."""

    @property
    def nick(self) -> str: ...

    def fold(self, name: str) -> str:
        """Apply the server's case mapping."""

    def is_channel(self, name: str) -> bool: ...

    def filed_as(self, channel: str) -> str:
        """The name under which its settings, bans and boards are stored."""

    def can_reach(self, contact: Contact) -> bool:
        """Whether they have a private way, or can get one."""

    def locate(self, channel: str, contact: Contact) -> Person | None: ...

    def by_nick(self, channel: str, nick: str) -> Person | None: ...

    def recall(self, channel: str, who: Identity) -> Person | None:
        """Whoever is here under that nick from that address."""

    def by_account(self, channel: str, account: str) -> Person | None: ...

    def members(self, channel: str) -> list[Person]: ...

    def is_admin(self, channel: str, who: Identity) -> bool: ...

    def channels_with(self, contact: Contact) -> list[str]:
        """Those that the person shares with the bot."""

    def is_away(self, nick: str) -> bool: ...

    def is_behind(self, channel: str | None) -> bool:
        """Whether lines are having to wait, so that a needless one would delay a move."""

    def is_congested(self, channel: str) -> bool: ...

    def obstacle_in(self, channel: str) -> Obstacle | None:
        """Asked every second while the channel has a table, which keeps the link under watch."""

    def needs_account_in(self, channel: str) -> bool:
        """Whether the channel refuses the bot for not being logged in."""

    def has_caught_up(self, since: float) -> bool:
        """Whether all that was sent to the bot before then, on the monotonic clock, is handled.

        Asking makes it find out, and a tick follows as soon as it has.
        """

    def status(self) -> LinkStatus: ...
