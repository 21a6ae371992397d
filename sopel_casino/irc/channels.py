"""The channels that the bot is in, who is in each, and the server's rules for letter case.

The casino keeps these lists itself, from the server's lines, because Sopel's cannot be relied on
and are not the casino's to mend. Sopel lists any channel that a WHO reply names, and never hears
who leaves it. It leaves the bot's ranks under an old nick. It does not read ngircd's case rules or
Ergo's, so it takes `#a[b]` for `#a{b}` on the first and tells `Émile` from `émile` on the second.

The read loop writes and other threads read, so a dict is copied before it is walked.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from sopel.bot import Sopel
from sopel.privileges import AccessLevel
from sopel.tools import identifiers
from sopel.tools.target import Channel

WHO_SECONDS = 15
"""How long after joining a channel the bot waits for the server to say who is in it."""

# Keys in `bot.memory`, for what has to outlast a reload because Sopel does not know it.
_CASE_RULES = "casino_case_rules"
_ROOMS = "casino_rooms"

_FOLDS: dict[str, Callable[[str], str]] = {
    "ascii": identifiers.ascii_lower,
    "rfc1459-strict": identifiers.rfc1459_strict_lower,
    "strict-rfc1459": identifiers.rfc1459_strict_lower,
    **dict.fromkeys(("precis", "rfc7613", "rfc8265"), str.lower),
}
_TWIN = re.compile(r"^([#&+!].*),\d+$")
"""A channel under the name that `store.twins` has given it."""
_RANKS = (
    ("+", "v", AccessLevel.VOICE),
    ("%", "h", AccessLevel.HALFOP),
    ("@", "o", AccessLevel.OP),
    ("&", "a", AccessLevel.ADMIN),
    ("~", "q", AccessLevel.OWNER),
    ("!", "yY", AccessLevel.OPER),
)
RANK_SIGNS = "".join(sign for sign, _letters, _rank in _RANKS)


def _on_the_server(name: str) -> str:
    return _TWIN.sub(r"\1", name) if "," in str(name) else str(name)


@dataclass
class Room:
    """A channel that the casino has heard the bot join."""

    name: str
    ranks: dict[str, int] = field(default_factory=dict)
    """Each member's `AccessLevel` flags, by folded nick."""
    listed_at: float = float("-inf")
    """From when the members count as known."""


class Channels:
    def __init__(self, bot: Sopel, monotonic: Callable[[], float]) -> None:
        self._bot = bot
        known = {"CASEMAPPING": bot.isupport.get("CASEMAPPING")}
        self._rules: dict[str, str] = bot.memory.setdefault(_CASE_RULES, known)
        fold = self.fold
        self._monotonic = monotonic
        self._spellings: dict[str, str] = {}
        self.twins: dict[str, str] = {}
        """By folded name, for `filed_as`."""
        self._rooms: dict[str, Room] = {}
        for channel in self.all():  # a plugin that is loaded late has only Sopel's to start from
            if not self.is_disabled(channel.name):
                ranks = {fold(nick): int(rank) for nick, rank in list(channel.privileges.items())}
                self._rooms[fold(channel.name)] = Room(str(channel.name), ranks)
        for key, room in (earlier := bot.memory.get(_ROOMS, {})).items():
            if sum(bot.make_identifier(other) == key for other in earlier) > 1:
                self._rooms[key] = room  # Sopel has one list for both
        bot.memory[_ROOMS] = self._rooms

    def learn(self, isupport: Iterable[str]) -> None:
        for token in isupport:
            name, _equals, value = token.partition("=")
            if name in ("CASEMAPPING", "UTF8MAPPING"):
                self._rules[name] = value

    def fold(self, name: str) -> str:
        """A nick or a channel's name under the server's case rules."""
        rule = self._rules.get("UTF8MAPPING") or self._rules["CASEMAPPING"]
        return _FOLDS.get(rule, identifiers.rfc1459_lower)(_on_the_server(name))

    def get(self, name: str) -> Channel | None:
        """Sopel's record of a channel that the bot is in, for reading its modes."""
        channel: Channel | None = self._bot.channels.get(_on_the_server(name))
        return channel if channel and channel.join_time else None

    def all(self) -> list[Channel]:
        """Also those in which the casino is disabled."""
        return [channel for channel in list(self._bot.channels.values()) if channel.join_time]

    def spelling(self, name: str) -> str:
        """Always the same for one channel, also while the bot is out of it."""
        key = self.fold(name)
        room = self._rooms.get(key)
        return self._spellings.setdefault(key, room.name if room else _on_the_server(name))

    def filed_as(self, name: str) -> str:
        """The name for its settings, bans and boards: its own, unless a twin has that."""
        return self.twins.get(self.fold(name)) or _on_the_server(name)

    def names(self) -> list[str]:
        """In the order in which the bot joined them."""
        return [room.name for room in list(self._rooms.values())]

    def is_disabled(self, name: str) -> bool:
        """Whether Sopel keeps the channel's events from the casino, by Sopel's own reading."""
        room = self._rooms.get(self.fold(name)) or self.get(name)
        section, parser = str(room.name if room else name), self._bot.settings.parser
        if not parser.has_section(section):
            return False
        disabled = parser.get(section, "disable_plugins", fallback="")
        return not {"*", "casino"}.isdisjoint(disabled.split(","))

    def knows_members(self, name: str) -> bool:
        room = self._rooms.get(self.fold(name))
        return room is not None and self._monotonic() > room.listed_at

    def members(self, name: str) -> list[str]:
        """Their folded nicks."""
        room = self._rooms.get(self.fold(name))
        return list(room.ranks) if room else []

    def rank(self, name: str, nick: str) -> int | None:
        """None for someone who is not in the channel."""
        room = self._rooms.get(self.fold(name))
        return room.ranks.get(self.fold(nick)) if room else None

    def is_voiced(self, name: str) -> bool:
        """Whether the bot is. Any higher rank counts."""
        return bool(self.rank(name, self._bot.nick))

    def shared_with(self, nick: str) -> list[Room]:
        """Those in which the casino would see this person leave."""
        key = self.fold(nick)
        return [room for room in list(self._rooms.values()) if key in room.ranks]

    def joined(self, name: str) -> list[str]:
        """The bot has. Returns the members that it had, if a bouncer has only reconnected."""
        former, ranks = self.members(name), {self.fold(self._bot.nick): 0}
        self._rooms[self.fold(name)] = Room(name, ranks, self._monotonic() + WHO_SECONDS)
        return former

    def left(self, name: str) -> None:
        self._rooms.pop(self.fold(name), None)

    def members_listed(self, name: str) -> None:
        if room := self._rooms.get(self.fold(name)):
            room.listed_at = float("-inf")

    def add(self, name: str, nick: str, signs: str = "") -> None:
        """`signs` holds those of their ranks, as in NAMES and WHO."""
        if room := self._rooms.get(self.fold(name)):
            room.ranks[self.fold(nick)] = sum(rank for sign, _, rank in _RANKS if sign in signs)

    def remove(self, name: str, nick: str) -> None:
        if room := self._rooms.get(self.fold(name)):
            room.ranks.pop(self.fold(nick), None)

    def rename(self, old: str, new: str) -> None:
        if self.fold(old) != self.fold(new):
            for room in self.shared_with(old):
                room.ranks[self.fold(new)] = room.ranks[self.fold(old)]
                del room.ranks[self.fold(old)]

    def change_ranks(self, name: str, modes: str, *parameters: str) -> None:
        """By a MODE line."""
        room = self._rooms.get(self.fold(name))
        if room is None:
            return
        for letter, is_added, nick in self._bot.modeparser.parse(modes, parameters).privileges:
            flag = sum(rank for _, letters, rank in _RANKS if letter in letters)
            if (rank := room.ranks.get(key := self.fold(nick))) is not None:
                room.ranks[key] = rank | flag if is_added else rank & ~flag
