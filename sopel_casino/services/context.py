"""One command that is not a table's own, while it is being served."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from sqlalchemy.engine import Connection

from sopel_casino.core.commands import Command
from sopel_casino.core.lines import Line
from sopel_casino.core.options import Values
from sopel_casino.core.people import Person, Request
from sopel_casino.core.phrases import Text, Voice
from sopel_casino.services.services import Services
from sopel_casino.services.work import Work
from sopel_casino.store import preferences
from sopel_casino.store.players import Player
from sopel_casino.tables.model.table import Table


@dataclass
class Context:
    services: Services
    work: Work
    request: Request
    table: Table | None
    """The one in this channel, to look at only."""
    all_tables: Sequence[Table]
    now: float
    replies: list[Line] = field(default_factory=list)
    confirmations: list[Line] = field(default_factory=list)

    def settings(self) -> Values:
        return self.services.preferences.settings(self.request.channel)

    def voice(self) -> Voice:
        """The one that `answer` will be said in."""
        channel = self.request.channel
        return self.services.voice(channel, None if channel else self.request.person)

    def answer(self, *texts: Text) -> None:
        """Reply where the question was asked."""
        self.replies += map(self._in_place, texts)

    def tell(self, text: Text) -> None:
        """Reply in private."""
        self.replies.append(Line(text, self.request.person))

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
        return self.services.players(self.work.write()).enrol(person.nick, person.account, self.now)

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
