"""One event's effect on a channel: saved as a whole and then announced, or not at all."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy.engine import Connection

from sopel_casino.chat.messages import Kind, Message, Style
from sopel_casino.chat.people import Person
from sopel_casino.games.base import Say, Scene
from sopel_casino.options import Values
from sopel_casino.phrases import Text
from sopel_casino.store.bank import Bank
from sopel_casino.store.players import Players
from sopel_casino.store.saved import SavedTable, SavedTables
from sopel_casino.tables import model
from sopel_casino.tables.house import House
from sopel_casino.tables.model import Member, Seat, Table


class Line(NamedTuple):
    say: Say
    reader: Member | Person | None


class Change(ExitStack):
    """A draft of the channel's table, and a transaction that begins when it is first needed.

    Leaving the `with` block commits. An exception rolls back, and the draft is simply dropped.
    """

    def __init__(self, house: House, channel: str | None, table: Table | None) -> None:
        super().__init__()
        self.house = house
        self.host = house.host
        self.prefix = house.policy.prefix
        self.now = house.clock()
        self.channel = channel
        self.before = table
        self.table = table.draft() if table else None
        self.closed: Table | None = None
        self.lines: list[Line] = []
        self.afterwards: list[Callable[[], None]] = []
        self.restarts_clock = False
        self.is_move = False
        self.has_written = False

    @cached_property
    def connection(self) -> Connection:
        self.has_written = True
        return self.enter_context(self.house.database.write())

    @property
    def players(self) -> Players:
        return Players(self.connection, self.host.fold)

    @property
    def bank(self) -> Bank:
        return Bank(self.connection, self.now)

    @property
    def saved(self) -> SavedTables:
        return SavedTables(self.connection, self.house.policy.bot_name)

    @property
    def settings(self) -> Values:
        """The channel's settings now, which a running game does not follow."""
        return self.house.preferences.settings(self.channel)

    def is_on(self, game: str) -> bool:
        return self.house.preferences.is_on(self.channel, game)

    def owner(self, seat: Seat) -> int:
        """The record that a person's seat plays for, which a merge may have changed."""
        assert seat.player_id is not None
        return self.players.current(seat.player_id)

    def scene(self, table: Table) -> Scene:
        return Scene([seat.nick for seat in table.seats], self.prefix, self.now)

    def say(self, text: Text, kind: Kind = Kind.NEWS) -> None:
        self.lines.append(Line(Say(self.house.voice.say(text), kind=kind), None))

    def preface(self, text: str) -> None:
        """Put words in front of the latest public line, which saves sending another."""
        self._reword(lambda say: True, lambda old: f"{text} {old}")

    def add_to_result(self, texts: Iterable[Text]) -> None:
        notes = list(map(self.house.voice.say, texts))
        self._reword(lambda say: say.kind is Kind.RESULT, lambda old: " | ".join((old, *notes)))

    def tell(self, reader: Member | Person, text: str) -> None:
        self.lines.append(Line(Say(text), reader))

    def answer(self, asker: Person, *texts: Text) -> None:
        """Reply where the question was asked."""
        self.lines += (
            Line(Say(self.house.voice.say(text)), None if self.channel else asker) for text in texts
        )

    def relay(self, table: Table, says: Iterable[Say]) -> None:
        for say in says:
            seat = None if say.seat is None else table.seats[say.seat]
            if seat is None or not seat.left:
                self.lines.append(Line(say, seat))

    def close_table(self, table: Table) -> None:
        self.table, self.closed = None, table
        if table.revision:
            self.saved.delete(table.id, table.revision)
        if table.proof:
            self.saved.keep_proof(table.channel, table.proof)
            result = " | ".join(say.text for say, _ in self.lines if say.kind is Kind.RESULT)
            self.saved.keep_unsent(table.id, table.channel, result)

    def save_table(self) -> None:
        table = self.table
        if table is not None and table != self.before:
            table.revision += 1
            table.saved_at = self.now
            body = model.encode(table)
            self.saved.save(
                SavedTable(
                    table.id, table.channel, model.FORMAT, table.revision, int(self.now), body
                )
            )

    def _reword(self, wanted: Callable[[Say], bool], reword: Callable[[str], str]) -> None:
        place = max(n for n, line in enumerate(self.lines) if not line.reader and wanted(line.say))
        say = self.lines[place].say
        self.lines[place] = Line(replace(say, text=reword(say.text)), None)

    def messages(self) -> list[Message]:
        if not self.lines:
            return []
        table = self.table or self.closed
        colour = bool((table.settings if table else self.settings)["color"])
        messages = []
        for say, reader in self.lines:
            if reader is None:
                messages.append(Message(say.text, None, say.kind, say.prompt, Style(colour)))
            elif reader.contact is not None:
                style = self.house.preferences.style(reader.nick, reader.account, colour)
                messages.append(Message(say.line, reader.contact, say.kind, style=style))
        return messages
