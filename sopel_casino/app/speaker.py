"""Where wording becomes text: in each reader's language and style."""

from collections.abc import Sequence

from msgspec.structs import replace

from sopel_casino.commands.context import Services
from sopel_casino.core.lines import Line
from sopel_casino.core.messages import Kind, Message, Priority, Receipt, Style
from sopel_casino.core.options import Values
from sopel_casino.core.phrases import sections


class Speaker:
    def __init__(self, services: Services) -> None:
        self._host = services.host
        self._preferences = services.preferences
        self._voice = services.voice

    def announce(
        self,
        channel: str | None,
        lines: Sequence[Line],
        settings: Values,
        priority: Priority = Priority.GAME,
        *,
        new_turn: bool = False,
    ) -> list[tuple[Line, Receipt]]:
        lines = _readable(lines)
        if any(line.kind is Kind.REMINDER for line in lines) and self._host.is_behind(channel):
            lines = [line for line in lines if line.kind is not Kind.REMINDER]
        messages = [self._message(channel, line, settings, priority) for line in lines]
        receipts = self._host.announce(channel, messages, new_turn) if lines else []
        return list(zip(lines, receipts, strict=True))

    def reply(
        self,
        channel: str | None,
        lines: Sequence[Line],
        settings: Values,
        priority: Priority = Priority.BYSTANDER,
    ) -> None:
        messages = [self._message(channel, line, settings, priority) for line in _readable(lines)]
        self._host.reply(channel, messages)

    def _message(
        self, channel: str | None, line: Line, settings: Values, priority: Priority
    ) -> Message:
        reader, colour = line.reader, bool(settings["color"])
        say = self._voice(channel, reader).say
        if reader is None:
            text, prompt = say(line.text), say(line.prompt)
            return Message(text, None, line.kind, prompt, Style(colour), priority)
        style = self._preferences.style(reader.nick, reader.account, colour)
        if line.is_warning:
            style = replace(style, notice=False)
        return Message(
            say(sections(line.text, line.prompt)),
            reader.contact,
            line.kind,
            style=style,
            priority=priority,
        )


def _readable(lines: Sequence[Line]) -> list[Line]:
    return [line for line in lines if line.reader is None or line.reader.contact is not None]
