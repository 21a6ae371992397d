"""Sopel's view of the network, as the tables and the outbox need it."""

import time
from collections.abc import Callable, Sequence

from sopel.bot import Sopel
from sopel.tools.target import User

from sopel_casino.chat.host import LinkStatus
from sopel_casino.chat.messages import Message, Obstacle, Receipt
from sopel_casino.chat.people import Contact, Person
from sopel_casino.irc.outbox import Outbox
from sopel_casino.irc.pacing import Pacer
from sopel_casino.irc.pulse import Pulse
from sopel_casino.irc.roster import Roster

WHO_SECONDS = 15
"""How long after joining a channel the bot waits for the server to say who is in it."""

_LONGEST_NICK = "n" * 32
_HOST_MARGIN = 24
"""The server may show others a longer host for the bot than the one it told the bot."""


class Network:
    """Implements `Host` and `Link`. Other threads change Sopel's dicts, so each is read once."""

    def __init__(self, bot: Sopel, pacer: Pacer | None, clock: Callable[[], float]) -> None:
        self._bot = bot
        self.roster = Roster(self.fold)
        self.outbox = Outbox(self, pacer, clock)
        self._pulse = (
            None
            if pacer is None
            else Pulse(lambda: self.write("PING", "casino"), bot.settings.core.timeout)
        )
        self._joined_at: dict[str, float] = {}

    @property
    def nick(self) -> str:
        return str(self._bot.nick)

    def fold(self, name: str) -> str:
        return str(self._bot.make_identifier(name).lower())

    def is_channel(self, name: str) -> bool:
        return bool(name) and not self._bot.make_identifier(name).is_nick()

    def joined(self, channel: str) -> None:
        self._joined_at[self.fold(channel)] = time.monotonic()

    def knows_members(self, channel: str) -> None:
        self._joined_at.pop(self.fold(channel), None)

    def obstacle_in(self, channel: str) -> Obstacle | None:
        joined_at = self._joined_at.get(self.fold(channel))
        settled = joined_at is None or time.monotonic() - joined_at > WHO_SECONDS
        return None if settled and self._bot.channels.get(channel) is not None else Obstacle.ABSENT

    def obstacle_to(self, contact: Contact) -> Obstacle | None:
        return None

    def status(self) -> LinkStatus:
        return LinkStatus()

    def locate(self, channel: str, contact: Contact) -> Person | None:
        known = self.roster.person(contact)
        user = known and self._member(channel, known.nick)
        if not (known and user):
            return None
        return Person(
            contact, known.nick, user.account or known.account, userhost(user) or known.userhost
        )

    def by_nick(self, channel: str, nick: str) -> Person | None:
        user = self._member(channel, nick)
        if user is None or user.nick == self._bot.nick:
            return None
        if known := self.roster.called(user.nick):
            return self.locate(channel, known.contact)
        return self.roster.meet(str(user.nick), user.account, userhost(user))

    def by_account(self, channel: str, account: str) -> Person | None:
        room = self._bot.channels.get(channel)
        for user in list(room.users.values()) if room else ():
            known = self.roster.called(user.nick)
            theirs = user.account or (known and known.account)
            if theirs and self.fold(theirs) == self.fold(account):
                return self.by_nick(channel, user.nick)
        return None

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
        person = self.roster.person(contact)
        return person.nick if person else None

    def write(self, command: str, target: str, text: str | None = None) -> bool:
        if not self._bot.backend.is_connected():
            return False
        # Not `bot.say`: it sleeps under a bot-wide lock and turns repeated lines into "...".
        self._bot.write((command, target), text)
        return True

    def _member(self, channel: str, nick: str) -> User | None:
        room = self._bot.channels.get(channel)
        return room.users.get(self._bot.make_identifier(nick)) if room else None

    def _spelling(self, channel: str) -> str:
        room = self._bot.channels.get(channel)
        return str(room.name) if room else channel


def userhost(user: User) -> str:
    return f"{user.user}@{user.host}" if user.host else ""
