"""The connection as Sopel knows it, for delivery."""

import re

from sopel.bot import Sopel
from sopel.irc.abstract_backends import AbstractIRCBackend

from sopel_casino.core.people import Contact
from sopel_casino.irc.channels import Channels, Names
from sopel_casino.irc.clashes import CASINO
from sopel_casino.irc.delivery.addressing import CONTEXT_TAG, LONGEST_NICK
from sopel_casino.irc.delivery.link import ChannelModes, Command
from sopel_casino.irc.people import People

_HOST_MARGIN = 24
"""The server may show others a longer host for the bot than the one it told the bot."""
_BOUNCERS = ("znc.in/", "soju.im/")
"""Each offers capabilities under its own name."""
_FLOOD_MODE = re.compile(r"(?:^[*~]?|^\w+:|^\[(?:.*,)?)(\d+)(?:t[^]]*\])?:(\d+)$")
"""InspIRCd's `*5:10`, or UnrealIRCd's `[5t#b]:10`."""


def was_reset(backend: AbstractIRCBackend) -> bool:
    """Whether the socket broke, so that its last lines may be lost. Sopel only logs this."""
    reader = getattr(backend, "_reader", None)
    return reader is not None and reader.exception() is not None


class Connection:
    """Implements `Link`."""

    def __init__(self, bot: Sopel, names: Names, channels: Channels, *, has_server: bool) -> None:
        self._bot = bot
        self._names = names
        self._channels = channels
        self._has_server = has_server
        self._room = 0
        self._room_basis: object = None
        self.people = People(bot, channels, names)

    @property
    def has_echo(self) -> bool:
        # A bouncer echoes a line as it queues it, and Sopel makes up an echo where there is none.
        is_enabled = self._bot.capabilities.is_enabled("echo-message")
        return self._has_server and is_enabled and not self.is_bounced

    @property
    def is_bounced(self) -> bool:
        return any(name.startswith(_BOUNCERS) for name in self._bot.capabilities.available)

    @property
    def is_ircu(self) -> bool:
        server = getattr(self._bot, "myinfo", None)  # absent until the server has introduced itself
        return server is not None and server.version.startswith("u2.")

    @property
    def relays_context(self) -> bool:
        denied = (self._bot.isupport.get("CLIENTTAGDENY") or "").split(",")
        is_allowed = f"-{CONTEXT_TAG}" in denied or not {"*", CONTEXT_TAG} & set(denied)
        return is_allowed and self._bot.capabilities.is_enabled("message-tags")

    def fold(self, name: str) -> str:
        return self._names.fold(name)

    def room(self, channel: str | None) -> int:
        me = self._names.find(self._bot.nick, self._bot.users)
        basis = self._bot.isupport, str(self._bot.nick), me and me.hostmask
        if basis != self._room_basis:  # Sopel is slow to work it out for each line
            self._room_basis, self._room = basis, int(self._bot.safe_text_length(""))
        room = self._room - len((channel or LONGEST_NICK).encode())
        # Sopel cuts what it sends at 510 bytes, even where the server allows more.
        return min(room, 470) - _HOST_MARGIN

    def nick_of(self, contact: Contact) -> str | None:
        person = self.people.roster.person(contact)
        return person.nick if person else None

    def is_in(self, channel: str) -> bool:
        return self._channels.get(channel) is not None and not self._channels.is_disabled(channel)

    def modes(self, channel: str) -> ChannelModes:
        room = self._channels.get(channel)
        modes = room.modes if room else {}
        flood = _FLOOD_MODE.search(str(modes.get("f", "")))
        return ChannelModes(
            is_moderated="m" in modes and not self._channels.is_voiced(channel),
            blocks_colour="c" in modes,
            flood_limit=(int(flood[1]), float(flood[2])) if flood else None,
        )

    def whisper_channel(self, nick: str) -> str | None:
        if "CNOTICE" not in self._bot.isupport or "CPRIVMSG" not in self._bot.isupport:
            return None
        shared = (str(channel.name) for channel in self._channels.shared_with(nick))
        return next(filter(self._channels.is_voiced, shared), None)

    def write(self, command: Command) -> bool:
        if not self._bot.backend.is_connected():
            return False
        if self._bot.capabilities.is_enabled("echo-message") or self._others_hear_echoes():
            # Not `bot.say`: it sleeps under a bot-wide lock and turns repeated lines into "...".
            self._bot.write(command.words, command.text)
        else:
            # `bot.write` would make up an echo and try every rule on it: a quarter of a move's CPU.
            line = self._bot.backend.prepare_command(*command.words, text=command.text)
            self._bot.backend.irc_send(line.encode())
            self._bot.log_raw(line, ">>")
        return True

    def _others_hear_echoes(self) -> bool:
        """Asked each time, as plugins come and go. Sopel's core has no such rule."""
        rules = self._bot.rules
        listed = (*rules.get_all_generic_rules(), *rules.get_all_url_callbacks())
        named = (
            *rules.get_all_commands(),
            *rules.get_all_nick_commands(),
            *rules.get_all_action_commands(),
        )
        by_plugin = (*listed, *((plugin, commands.values()) for plugin, commands in named))
        return any(
            rule.allow_echo()
            for plugin, theirs in by_plugin
            if plugin not in (CASINO, "coretasks")
            for rule in list(theirs)
        )
