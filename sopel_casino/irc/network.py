"""Sopel's view of the network, as the tables and the outbox need it."""

import time
from collections.abc import Callable, Sequence

from sopel.bot import Sopel

from sopel_casino.chat.host import LinkStatus
from sopel_casino.chat.messages import Message, Obstacle, Receipt
from sopel_casino.chat.people import Contact, Person
from sopel_casino.irc.channels import Channels
from sopel_casino.irc.outbox import Outbox
from sopel_casino.irc.pacing import Pacer
from sopel_casino.irc.people import People
from sopel_casino.irc.pulse import Pulse

_LONGEST_NICK = "n" * 32
_HOST_MARGIN = 24
"""The server may show others a longer host for the bot than the one it told the bot."""


class Network:
    """Implements `Host` and `Link`. Other threads change Sopel's dicts, so each is read once."""

    def __init__(self, bot: Sopel, pacer: Pacer | None, clock: Callable[[], float]) -> None:
        self._bot = bot
        self.channels = Channels(bot)
        self.people = People(bot, self.channels, self.fold)
        self.outbox = Outbox(self, pacer, clock)
        self._pulse = (
            None
            if pacer is None
            else Pulse(lambda: self.write("PING", "casino"), bot.settings.core.timeout)
        )

    @property
    def nick(self) -> str:
        return str(self._bot.nick)

    def fold(self, name: str) -> str:
        return str(self._bot.make_identifier(name).lower())

    def is_channel(self, name: str) -> bool:
        return bool(name) and not self._bot.make_identifier(name).is_nick()

    def obstacle_in(self, channel: str) -> Obstacle | None:
        return None if self.channels.knows_members(channel) else Obstacle.ABSENT

    def obstacle_to(self, contact: Contact) -> Obstacle | None:
        return None

    def status(self) -> LinkStatus:
        return LinkStatus()

    def locate(self, channel: str, contact: Contact) -> Person | None:
        return self.people.locate(channel, contact)

    def by_nick(self, channel: str, nick: str) -> Person | None:
        return self.people.by_nick(channel, nick)

    def by_account(self, channel: str, account: str) -> Person | None:
        return self.people.by_account(channel, account)

    def announce(self, channel: str, messages: Sequence[Message], new_turn: bool) -> list[Receipt]:
        return self.outbox.announce(self._spelling(channel), messages, new_turn)

    def reply(self, channel: str | None, messages: Sequence[Message]) -> None:
        self.outbox.reply(channel and self._spelling(channel), messages)

    def is_congested(self, channel: str) -> bool:
        return self.outbox.is_congested(self._spelling(channel))

    def holds_result(self, channel: str) -> bool:
        return self.outbox.holds_result(self._spelling(channel))

    def has_caught_up(self, since: float) -> bool:
        return self._pulse is None or self._pulse.check(time.monotonic())

    def ponged(self, token: str) -> None:
        self.outbox.ponged(token)
        if self._pulse:
            self._pulse.heard(time.monotonic())

    def room(self, channel: str | None) -> int:
        # Sopel cuts what it sends at 510 bytes, even where the server allows more.
        return min(int(self._bot.safe_text_length(channel or _LONGEST_NICK)), 470) - _HOST_MARGIN

    def nick_of(self, contact: Contact) -> str | None:
        person = self.people.roster.person(contact)
        return person.nick if person else None

    def write(self, command: str, target: str, text: str | None = None) -> bool:
        if not self._bot.backend.is_connected():
            return False
        # Not `bot.say`: it sleeps under a bot-wide lock and turns repeated lines into "...".
        self._bot.write((command, target), text)
        return True

    def _spelling(self, channel: str) -> str:
        room = self._bot.channels.get(channel)
        return str(room.name) if room else channel
