"""The connection as Sopel knows it, for delivery: capabilities, modes, and the one way to write."""

import re
from fnmatch import fnmatchcase

from sopel.bot import Sopel

from sopel_casino.core.people import Contact
from sopel_casino.irc.channels import Channels
from sopel_casino.irc.delivery.link import LONGEST_NICK, ChannelModes, Dialect, Packet, dialect_of
from sopel_casino.irc.people import People

_HOST_MARGIN = 24
"""The server may show others a longer host for the bot than the one it told the bot."""
_BOUNCER_CAPABILITIES = ("znc.in/batch", "soju.im/bouncer-networks")
"""Not any under those names: Ergo, which is a server, offers several."""
_FLOOD_MODE = re.compile(r"(?:^[*~]?|^\w+:|^\[(?:.*,)?)(\d+)(?:t[^]]*\])?:(\d+)$")
"""InspIRCd's `*5:10`, or UnrealIRCd's `[5t#b]:10`."""
_ADDRESS = re.compile(r"@(?:[\d*?]+\.[\d.*?]*|[\da-f*?]*:[\da-f:.*?]*)(?:/\d+)?$")
"""The end of a mask that names an IP address, or a range of them."""


class Connection:
    """Implements `Link`."""

    def __init__(self, bot: Sopel, channels: Channels, *, has_server: bool) -> None:
        self._bot = bot
        self._channels = channels
        self._has_server = has_server
        self.people = People(bot, channels)
        self.silencers = Silencers(bot, channels)

    @property
    def has_echo(self) -> bool:
        # A bouncer echoes a line as it queues it, and Sopel makes up an echo where there is none.
        is_enabled = self._bot.capabilities.is_enabled("echo-message")
        return self._has_server and is_enabled and not self.is_bounced

    @property
    def is_bounced(self) -> bool:
        return any(map(self._bot.capabilities.is_available, _BOUNCER_CAPABILITIES))

    @property
    def dialect(self) -> Dialect:
        server = getattr(self._bot, "myinfo", None)  # absent until the server has introduced itself
        return dialect_of(server.version if server else "")

    def relays_tag(self, name: str) -> bool:
        denied = (self._bot.isupport.get("CLIENTTAGDENY") or "").split(",")
        is_allowed = f"-{name}" in denied or not {"*", name} & set(denied)
        return is_allowed and self._bot.capabilities.is_enabled("message-tags")

    def fold(self, name: str) -> str:
        return self._channels.fold(name)

    def capacity(self, channel: str | None) -> int:
        # Sopel cuts what it sends at 510 bytes, even where the server allows more.
        return min(int(self._bot.safe_text_length(channel or LONGEST_NICK)), 470) - _HOST_MARGIN

    def nick_of(self, contact: Contact) -> str | None:
        person = self.people.roster.person(contact)
        return person.nick if person else None

    def is_in(self, channel: str) -> bool:
        return self._channels.get(channel) is not None and not self._channels.is_disabled(channel)

    def modes(self, channel: str) -> ChannelModes:
        record, dialect = self._channels.get(channel), self.dialect
        modes, is_unvoiced = record.modes if record else {}, not self._channels.is_voiced(channel)
        flood = _FLOOD_MODE.search(str(modes.get("f", "")))
        is_diverted = dialect.diverts_unvoiced in modes
        if dialect.diverts_muted in modes and is_unvoiced:
            is_diverted = "m" in modes or self.silencers.may_cover_bot(channel)
        return ChannelModes(
            is_moderated=is_unvoiced and "m" in modes,
            is_diverted=is_unvoiced and is_diverted,
            blocks_colour="c" in modes,
            flood_limit=(int(flood[1]), float(flood[2])) if flood else None,
            shares_flood_count=is_unvoiced and dialect.shares_flood_count,
        )

    def whisper_channel(self, nick: str) -> str | None:
        if "CNOTICE" not in self._bot.isupport or "CPRIVMSG" not in self._bot.isupport:
            return None
        shared = (str(channel.name) for channel in self._channels.shared_with(nick))
        return next(filter(self._channels.is_voiced, shared), None)

    def write(self, packet: Packet) -> bool:
        if not self._bot.backend.is_connected():
            return False
        # Not `bot.say`: it sleeps under a bot-wide lock and turns repeated lines into "...".
        self._bot.write(packet.words, packet.text)
        return True


class Silencers:
    """The bans and quiets of the channels that have Solanum's +z.

    Elsewhere the server says when it refuses the bot. Under +z it passes the line to the operators
    and echoes it as ever, so the masks are all that there is to go by. One that cannot be read
    counts against the bot: a game that waits for voice is better than one that nobody sees.
    """

    def __init__(self, bot: Sopel, channels: Channels) -> None:
        self._bot = bot
        self._fold = channels.fold
        self._masks: dict[str, frozenset[tuple[str, str]]] = {}

    def ask(self, channel: str) -> bool:
        """For the channel's lists, unless that has been done."""
        if self._fold(channel) in self._masks:
            return False
        self._masks[self._fold(channel)] = frozenset()
        self._bot.write(("MODE", channel, "bq"))
        return True

    def forget(self, channel: str) -> None:
        self._masks.pop(self._fold(channel), None)

    def note(self, channel: str, mode: str, mask: str, *, is_set: bool) -> None:
        key, entry = self._fold(channel), {(mode, self._fold(mask).partition("$#")[0])}
        if key in self._masks and mode in "bq":
            self._masks[key] = self._masks[key] | entry if is_set else self._masks[key] - entry

    def may_cover_bot(self, channel: str) -> bool:
        return any(self._may_cover(mask) for _, mask in self._masks.get(self._fold(channel), ()))

    def _may_cover(self, mask: str) -> bool:
        me = self._bot.users.get(self._bot.nick)
        account = self._fold(me.account or "") if me else ""
        kind, _, pattern = mask.partition(":")
        if kind in ("$a", self._fold("$~a")):
            return bool(account and _fits(pattern or "*", account)) == (kind == "$a")
        if mask.startswith("$") or not (me and me.host):
            return True
        # The server also tries a mask on the bot's address, which a cloak hides from the bot.
        return _fits(_ADDRESS.sub("@*", mask), self._fold(me.hostmask))


def _fits(pattern: str, name: str) -> bool:
    return fnmatchcase(name, pattern.replace("[", "[[]"))
