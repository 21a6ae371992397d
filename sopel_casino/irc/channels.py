"""The channels that the bot is really in.

Sopel also lists any channel that a WHO reply names, and never hears who leaves those.
"""

from collections.abc import Callable

from sopel.bot import Sopel
from sopel.tools.target import Channel

from sopel_casino.irc.names import Names

WHO_SECONDS = 15
"""How long after joining a channel the bot waits for the server to say who is in it."""


class Channels:
    """Other threads change Sopel's dicts, so each is read once."""

    def __init__(self, bot: Sopel, names: Names, monotonic: Callable[[], float]) -> None:
        self._bot = bot
        self._names = names
        self._monotonic = monotonic
        self._joined_at = {names.fold(channel.name): float("-inf") for channel in self.all()}
        self._spellings: dict[str, str] = {}

    def get(self, name: str) -> Channel | None:
        channel: Channel | None = self._names.find(name, self._bot.channels)
        return channel if channel and channel.join_time else None

    def all(self) -> list[Channel]:
        return [channel for channel in list(self._bot.channels.values()) if channel.join_time]

    def spelling(self, name: str) -> str:
        """Always the same for one channel, also while the bot is out of it."""
        key = self._names.fold(name)
        if known := self._spellings.get(key):
            return known
        channel = self.get(name)
        return self._spellings.setdefault(key, str(channel.name) if channel else name)

    def is_voiced(self, name: str) -> bool:
        """Any higher rank counts."""
        channel = self.get(name)
        return bool(channel and channel.privileges.get(self._bot.nick))

    def bot_renamed(self, old: str) -> None:
        """Sopel leaves the bot's ranks under its old nick."""
        for channel in self.all():
            channel.rename_user(self._bot.make_identifier(old), self._bot.nick)

    def joined(self, name: str) -> bool:
        """Whether the bot took itself to be there already: a bouncer has reconnected."""
        key = self._names.fold(name)
        was_there = key in self._joined_at
        self._joined_at[key] = self._monotonic()
        return was_there

    def left(self, name: str) -> None:
        self._joined_at.pop(self._names.fold(name), None)

    def members_listed(self, name: str) -> None:
        if (key := self._names.fold(name)) in self._joined_at:
            self._joined_at[key] = float("-inf")

    def knows_members(self, name: str) -> bool:
        joined_at = self._joined_at.get(self._names.fold(name), float("-inf"))
        return self.get(name) is not None and self._monotonic() - joined_at > WHO_SECONDS

    def is_disabled(self, name: str) -> bool:
        """Whether Sopel keeps the channel's events from the casino, by Sopel's own reading."""
        channel = self.get(name)
        section = str(channel.name) if channel else name
        parser = self._bot.settings.parser
        if not parser.has_section(section):
            return False
        disabled = parser.get(section, "disable_plugins", fallback="")
        return not {"*", "casino"}.isdisjoint(disabled.split(","))

    def shared_with(self, nick: str) -> list[Channel]:
        """Those in which the casino would see this person leave."""
        user = self._names.find(nick, self._bot.users)
        theirs = map(self.get, list(user.channels)) if user else ()
        return [channel for channel in theirs if channel and not self.is_disabled(channel.name)]
