"""What all tables and commands share for as long as the plugin runs."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from sqlalchemy.engine import Connection

from sopel_casino.core.host import Host
from sopel_casino.core.lines import Reader
from sopel_casino.core.phrases import Text, Voice
from sopel_casino.services.bans import Bans
from sopel_casino.services.policy import Policy
from sopel_casino.services.preferences import Preferences
from sopel_casino.store.database import Database
from sopel_casino.store.players import Players
from sopel_casino.store.saved import SavedTables
from sopel_casino.store.scores.recount import Recount


class WebPages(Protocol):
    def link(self, channel: str) -> str | None: ...

    def obstacle(self, channel: str) -> Text | None: ...

    def exists(self, channel: str) -> bool: ...

    def refresh(self, channel: str) -> None: ...

    def refresh_all_soon(self) -> None: ...

    def withdraw(self, channel: str) -> None: ...


@dataclass(frozen=True, kw_only=True)
class Services:
    policy: Policy
    database: Database
    host: Host
    preferences: Preferences
    bans: Bans
    pages: WebPages
    recount: Recount
    reload: Callable[[], None]
    """Reads the saved tables, unsent results and bans again."""
    english: Voice
    clock: Callable[[], float]
    """Unix time, for dates."""
    monotonic: Callable[[], float]
    """For deadlines."""

    def serves(self, channel: str) -> bool:
        fold = self.host.fold
        return not self.policy.channels or fold(channel) in map(fold, self.policy.channels)

    def voice(self, channel: str | None, reader: Reader | None = None) -> Voice:
        """For a channel's lines, or for someone's private lines about it.

        With no channel in question, they get the language that all their channels have, if any.
        """
        preferences = self.preferences
        if reader and (own := preferences.own_language(reader.nick, reader.account)):
            return self.english.speaking(own)
        if channel is None and reader and reader.contact is not None:
            shared = list(filter(self.serves, self.host.channels_with(reader.contact)))
            if len(set(map(preferences.language, shared))) == 1:
                channel = shared[0]
        return self.english.speaking(preferences.language(channel))

    def players(self, connection: Connection) -> Players:
        return Players(connection, self.host.fold)

    def saved_tables(self, connection: Connection) -> SavedTables:
        return SavedTables(connection, self.policy.bot_name)
