"""What a command is served with.

`Services` is what all tables and commands share for as long as the plugin runs. A `Context` is one
command that is not a table's own, while it is being served: it has the request, a unit of work,
and the lines that will be said once that work is committed.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from sqlalchemy.engine import Connection

from sopel_casino.commands.pairing import Pairing
from sopel_casino.commands.policy import Policy
from sopel_casino.commands.preferences import Preferences
from sopel_casino.core.commands import Command
from sopel_casino.core.host import Host
from sopel_casino.core.messages import Line, Reader
from sopel_casino.core.options import Values
from sopel_casino.core.people import Person, Request
from sopel_casino.core.phrases import Text, Voice
from sopel_casino.store import preferences
from sopel_casino.store.bank import Bank
from sopel_casino.store.bans import Bans
from sopel_casino.store.database import Database
from sopel_casino.store.players import Player, Players
from sopel_casino.store.relays import Relays
from sopel_casino.store.saved import SavedTables
from sopel_casino.store.scores.recount import Recount
from sopel_casino.store.timetable import Timetable
from sopel_casino.store.work import Work
from sopel_casino.tables.table import Table


class WebPages(Protocol):
    def drawn(self, name: str) -> str | None: ...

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
    relays: Relays
    pages: WebPages
    pairing: Pairing
    recount: Recount
    reload: Callable[[], None]
    """Reads the saved tables, unsent results and bans again."""
    english: Voice
    teaches: bool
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

    def timetable(self, connection: Connection) -> Timetable:
        return Timetable(connection, self.policy.bot_name)

    def bank(self, connection: Connection, now: float) -> Bank:
        return Bank(connection, now, self.policy.opening_chips)


@dataclass
class Context:
    services: Services
    work: Work
    request: Request
    table: Table | None
    """The one that the request is for, to look at only."""
    all_tables: Sequence[Table]
    now: float
    replies: list[Line] = field(default_factory=list)
    confirmations: list[Line] = field(default_factory=list)

    @property
    def channel(self) -> str:
        """For a command that is only taken `in_channel`."""
        assert self.request.channel is not None
        return self.request.channel

    def settings(self) -> Values:
        return self.services.preferences.settings(self.request.channel)

    def games_on(self) -> list[str]:
        """Empty where the casino is off."""
        return self.services.preferences.games_on(self.request.channel)

    def tables_here(self) -> list[Table]:
        """The channel's, by their numbers. Those that are resting too."""
        fold, channel = self.services.host.fold, self.request.channel or ""
        here = (table for table in self.all_tables if fold(table.venue) == fold(channel))
        return sorted(here, key=lambda table: table.ordinal)

    def voice(self) -> Voice:
        """The one that `answer` will be said in."""
        channel = self.request.channel
        return self.services.voice(channel, None if channel else self.request.person)

    def answer(self, *texts: Text) -> None:
        """Reply where the question was asked."""
        self.replies += map(self._in_place, texts)

    def tell(self, text: Text, *, is_secret: bool = False) -> None:
        """Reply in private. On a bridge that is the channel, unless the text is secret."""
        self.replies.append(Line(text, self.request.person, is_secret=is_secret))

    def confirm(self, text: Text) -> None:
        """Say what has changed. Unlike a reply, it does not give way under load."""
        self.confirmations.append(self._in_place(text))

    def store_choice(self, scope: str, name: str, value: str | None) -> None:
        preferences.write(self.work.write(), scope, name, value)
        self.work.after_commit.append(self.services.preferences.forget)

    def note_correction(self) -> None:
        """Scores or records have changed other than by a game."""
        services = self.services
        self.work.after_commit += (
            services.preferences.forget,
            services.pages.refresh_all_soon,
            services.recount.resume_after_correction,
        )

    def enrol(self, person: Person) -> Player:
        players = self.services.players(self.work.write())
        return players.enrol(person.nick, person.account, self.now, person.userhost)

    def asker(self, connection: Connection) -> Player | None:
        """Their record, without making one."""
        person = self.request.person
        return self.services.players(connection).find(person.nick, person.account)

    def person_called(self, name: str, channel: str | None) -> Person | None:
        host, asker = self.services.host, self.request.person
        if host.fold(name) == host.fold(asker.nick):
            return asker
        return host.by_nick(channel, name) if channel else None

    def record_called(
        self, channel: str | None, connection: Connection, name: str
    ) -> Player | None:
        """Someone who is here is who they are now, whoever else has used their nick."""
        players, person = self.services.players(connection), self.person_called(name, channel)
        return players.find(person.nick, person.account) if person else players.named(name)

    def _in_place(self, text: Text) -> Line:
        return Line(text, None if self.request.channel else self.request.person)


Serve = Callable[[Context], None]
Served = dict[Command, Serve]
