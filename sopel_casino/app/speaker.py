"""Where wording becomes text: in each reader's language and style, and with its priority.

The speaker listens to every commit and announces its lines. News must arrive, and has receipts.
A reply has none, and gives way when lines are scarce. What is not secret goes to the channel for
someone on a bridge whom no private way reaches. While a channel hears more than one table, each
line is marked with its own.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from sopel_casino.app.publish import Committed
from sopel_casino.app.registry import Registry
from sopel_casino.commands.context import Services
from sopel_casino.core.bridged import is_bridged
from sopel_casino.core.messages import Kind, Line, Message, Priority, Reader, Receipt, Style
from sopel_casino.core.options import Values
from sopel_casino.core.people import Contact
from sopel_casino.core.phrases import Text, _, sections
from sopel_casino.tables.describing import label
from sopel_casino.tables.table import Table

_NEEDS_PRIVACY = _("The answer is for your eyes only, and no private line reaches you.")


class Speaker:
    def __init__(self, services: Services, registry: Registry) -> None:
        self._registry = registry
        self._host = services.host
        self._preferences = services.preferences
        self._voice = services.voice

    def hear(self, committed: Committed) -> None:
        table, lines = committed.table, committed.lines
        sent = self.announce(
            table.audience,
            table.addressed(lines),
            table.settings,
            _news_priority(committed),
            new_turn=committed.is_new_turn,
            about=table,
        )
        committed.sent.extend(sent)

    def announce(
        self,
        channel: str | None,
        lines: Sequence[Line],
        settings: Values,
        priority: Priority = Priority.GAME,
        *,
        new_turn: bool = False,
        about: Table | None = None,
    ) -> list[tuple[Line, Receipt]]:
        lines = _readable(lines)
        if any(line.kind is Kind.REMINDER for line in lines) and self._host.is_behind(channel):
            lines = [line for line in lines if line.kind is not Kind.REMINDER]
        messages = self._messages(channel, lines, settings, priority, about)
        receipts = self._host.announce(channel, messages, new_turn) if lines else []
        return list(zip(lines, receipts, strict=True))

    def reply(
        self,
        channel: str | None,
        lines: Sequence[Line],
        settings: Values,
        priority: Priority = Priority.BYSTANDER,
        *,
        about: Table | None = None,
        to_page: bool = False,
    ) -> None:
        """What was asked on a bridge is answered there, as an open page may be out of sight."""
        lines = [
            Line(_NEEDS_PRIVACY, line.reader) if self._is_unsayable(line) else line
            for line in _readable(lines)
        ]
        if channel and not to_page:
            lines = list(map(_for_the_bridge, lines))
        self._host.reply(channel, self._messages(channel, lines, settings, priority, about))

    def _messages(
        self,
        channel: str | None,
        lines: Sequence[Line],
        settings: Values,
        priority: Priority,
        table: Table | None,
    ) -> list[Message]:
        messages = [self._message(channel, line, settings, priority) for line in lines]
        if table is None or table.guest:
            return messages
        if table.is_slow:  # a NOTICE is easily missed, and opens no window to answer in
            messages = [replace(one, style=replace(one.style, notice=False)) for one in messages]
        mark = self._mark(table)
        return [
            replace(message, table=table.ordinal, mark=self._voice(channel, line.reader).say(mark))
            for line, message in zip(lines, messages, strict=True)
        ]

    def _mark(self, table: Table) -> Text:
        if table.is_slow:
            # TRANSLATORS: It begins each line of a slow game. Keep it short.
            return _("slow")
        others = (live.table for live in self._registry.at(table.venue))
        has_company = any(o.takes_place and o.is_open and o.id != table.id for o in others)
        return label(table) if has_company and table.takes_place else ""

    def _has_no_way(self, reader: Reader) -> bool:
        return is_bridged(reader) and not (reader.contact and self._host.reaches(reader.contact))

    def _is_unsayable(self, line: Line) -> bool:
        return line.is_secret and line.reader is not None and self._has_no_way(line.reader)

    def _message(
        self, channel: str | None, line: Line, settings: Values, priority: Priority
    ) -> Message:
        if channel and line.reader and self._has_no_way(line.reader):
            line = _for_the_bridge(line)
        reader, colour = line.reader, bool(settings["color"])
        say = self._voice(channel, reader).say
        if reader is None:
            text, prompt = say(line.text), say(line.prompt)
            return Message(text, None, line.kind, prompt, Style(colour), priority, say(line.tip))
        style = self._preferences.style(reader.nick, reader.account, colour)
        if line.is_warning:
            style = replace(style, notice=False)
        return Message(
            say(sections(line.text, line.prompt)),
            reader.contact,
            line.kind,
            style=style,
            priority=priority,
            tip=say(line.tip),
            gist=say(line.text if line.gist is None else line.gist),
        )


def reply_priority(table: Table | None, asker: Contact) -> Priority:
    if table is None or table.seat_of(asker) is None:
        return Priority.BYSTANDER
    if table.guest:
        return Priority.PRIVATE_GAME
    return Priority.PLAYER if table.is_under_way else Priority.LOBBY


def _news_priority(committed: Committed) -> Priority:
    table, before, asker = committed.table, committed.before, committed.asker
    if table.guest:
        return Priority.PRIVATE_GAME
    if not (table.is_under_way or committed.ended or (before and before.is_under_way)):
        return Priority.LOBBY
    is_same_game = (
        before is not None
        and (table.phase, table.seats) == (before.phase, before.seats)
        and table.state is before.state
    )
    if asker is not None and is_same_game and table.seat_of(asker) is None:
        return Priority.BYSTANDER  # the waiting list, or a cut between hands
    return Priority.GAME


def _for_the_bridge(line: Line) -> Line:
    if line.reader is None or line.is_secret or not is_bridged(line.reader):
        return line
    # TRANSLATORS: An answer in the channel, to someone whom no private line reaches.
    return Line(_("{nick}: {text}", nick=line.reader.nick, text=sections(line.text, line.prompt)))


def _readable(lines: Sequence[Line]) -> list[Line]:
    return [line for line in lines if line.reader is None or line.reader.contact is not None]
