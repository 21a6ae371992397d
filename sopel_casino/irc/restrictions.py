"""Who has been kept from speaking in a channel, and by whom.

It knows of the bans and quiets that the server listed when the bot joined, and of those set since.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from sopel.bot import Sopel
from sopel.trigger import Trigger

from sopel_casino.core.host import Restriction
from sopel_casino.core.messages import Obstacle
from sopel_casino.core.people import Person
from sopel_casino.irc.ban_masks import matching
from sopel_casino.irc.channels import Channels
from sopel_casino.irc.names import Names
from sopel_casino.irc.people import People

LIST_NUMERICS = {"367": "b", "728": "q", "348": "e"}
_MOST_MASKS = 200
_MOST_LISTED = 1000
_ON_BEHALF = re.compile(r"\(([^\s()]+)\)")
"""Services name who asked them to kick, as in `(alice) reason`."""


class _Act(NamedTuple):
    by: Person | None
    at: float


@dataclass
class _Record:
    masks: dict[str, _Act] = field(default_factory=dict)
    listed: dict[str, _Act] = field(default_factory=dict)
    """The masks from before the bot joined."""
    exceptions: frozenset[str] = frozenset()
    has_asked_for_lists: bool = False
    passed: dict[str, list[str]] = field(default_factory=dict)
    """By user@host: listed masks that they have spoken through. Servers may hide exceptions."""
    moderator: _Act | None = None
    """Who last set +m."""
    lock: _Act | None = None
    """Who last set +i or +k."""
    demotions: dict[str, _Act] = field(default_factory=dict)
    """By folded nick: who took a rank away, and with it the right to speak through a mode."""
    bot_kicker: Person | None = None
    heard: set[str] = field(default_factory=set)
    """Nicks that have spoken since without a rank, and so are exempt."""


class Restrictions:
    def __init__(
        self,
        bot: Sopel,
        names: Names,
        channels: Channels,
        people: People,
        monotonic: Callable[[], float],
    ) -> None:
        self._bot = bot
        self._names = names
        self._fold = names.fold
        self._channels = channels
        self._people = people
        self._monotonic = monotonic
        self._records: dict[str, _Record] = {}

    def mode_changed(self, trigger: Trigger) -> None:
        channel, *changes = trigger.args
        if not (changes and self._channels.get(channel)):
            return
        parsed = self._bot.modeparser.parse(changes[0], tuple(changes[1:]))
        record, act = self._record(channel), _Act(self._actor(trigger), self._monotonic())
        masks = dict(record.masks)  # the worker may be reading the old one
        for _, mode, is_added, mask in parsed.modes:
            if mode in "bq" and mask and is_added:
                masks[mask], record.heard = act, set()
            elif mode in "bq" and mask:
                masks.pop(mask, None)
                record.listed = {old: by for old, by in record.listed.items() if old != mask}
            elif mode == "e" and mask:
                record.exceptions = (record.exceptions - {mask}) | ({mask} if is_added else set())
            elif mode == "m" and is_added:
                record.moderator, record.heard = act, set()
            elif mode in "ik" and is_added:
                record.lock = act
        demotions = dict(record.demotions)
        for _, is_added, nick in parsed.privileges:
            demotions.pop(self._fold(nick), None)
            if not is_added:
                demotions[self._fold(nick)] = act
                record.heard.discard(self._fold(nick))
        record.demotions = dict(list(demotions.items())[-_MOST_MASKS:])
        record.masks = dict(list(masks.items())[-_MOST_MASKS:])

    def kicker(self, trigger: Trigger) -> Person | None:
        channel, victim, *reason = trigger.args
        asker = _ON_BEHALF.search("".join(reason)) if trigger.nick == "ChanServ" else None
        if self._bot.nick == victim:  # Sopel has forgotten the channel and its members already
            self._record(channel).bot_kicker = self._people.speaker(trigger)
            return None
        return self._people.by_nick(channel, asker[1]) if asker else self._actor(trigger)

    def bot_joined(self, channel: str) -> None:
        self._records.pop(self._fold(channel), None)

    def ask_for_lists(self, channel: str) -> bool:
        """In one command, and once for each time that the bot joins. Whether it was sent."""
        if not self._channels.get(channel) or self._record(channel).has_asked_for_lists:
            return False
        self._record(channel).has_asked_for_lists = True
        has_lists = (self._bot.isupport.get("CHANMODES") or ["b"])[0]
        modes = "".join(mode for mode in LIST_NUMERICS.values() if mode in has_lists)
        self._bot.write(("MODE", channel, f"+{modes}"))
        return True

    def list_entry(self, trigger: Trigger, unix_time: float) -> None:
        """`<bot> <channel> [q] <mask> [<setter> <when>]`"""
        mode = LIST_NUMERICS[trigger.event]
        fields = [*trigger.args[1:2], *trigger.args[3 if mode == "q" else 2 :], "", "", "", ""]
        channel, mask, setter, when, *_ = fields
        if not (mask and self._channels.get(channel)):
            return
        record = self._record(channel)
        if mode == "e":
            record.exceptions |= {mask}
        elif mask not in record.masks and len(record.listed) < _MOST_LISTED:
            nick, _, userhost = setter.partition("!")
            by = self._people.by_nick(channel, nick)
            age = max(0.0, unix_time - int(when)) if when.isdecimal() else float("inf")
            act = _Act(
                by if by and userhost in ("", by.userhost) else None, self._monotonic() - age
            )
            record.listed = {**record.listed, mask: act}

    def spoke(self, channel: str, person: Person) -> None:
        room, record = self._channels.get(channel), self._record(channel)
        # A rank is lost by leaving, so what was said with one proves nothing afterwards.
        rank = self._names.find(person.nick, room.privileges) if room else None
        if room is None or rank:
            return
        if record.masks or "m" in room.modes:
            record.heard.add(self._fold(person.nick))
        if passed := matching(record.listed, f"{person.nick}!{person.userhost}", person.account):
            latest = list(record.passed.items())[-_MOST_LISTED:]
            record.passed = dict([*latest, (person.userhost, passed)])

    def on(self, channel: str, nick: str, userhost: str, account: str | None) -> Restriction | None:
        room = self._channels.get(channel)
        if room is None:
            return None
        record = self._record(channel)
        if not (record.masks or record.listed or record.lock or "m" in room.modes):
            return None  # the usual case, asked for every seat on every tick
        name = self._bot.make_identifier(nick)
        is_here = name in room.users
        if is_here and (room.privileges.get(name) or self._fold(nick) in record.heard):
            return None
        demotion = record.demotions.get(self._fold(nick)) if is_here else None
        masks, hostmask = record.listed | record.masks, f"{nick}!{userhost}"
        passed = {*record.passed.get(userhost, ())}.difference(record.masks)
        barring = [mask for mask in matching(masks, hostmask, account) if mask not in passed]
        if barring and not matching(record.exceptions, hostmask, account):
            return self._by_latest(Obstacle.BARRED, masks[barring[0]], demotion)
        if is_here and "m" in room.modes:
            return self._by_latest(Obstacle.MODERATED, record.moderator, demotion)
        if not is_here and record.lock and ("i" in room.modes or "k" in room.modes):
            return self._by_latest(Obstacle.BARRED, record.lock)
        return None

    def blocker_of_bot(self, channel: str) -> Person | None:
        me = self._bot.users.get(self._bot.nick)
        userhost = f"{me.user}@{me.host}" if me else "@"
        restriction = self.on(channel, str(self._bot.nick), userhost, None)
        return restriction.by if restriction else self._record(channel).bot_kicker

    def _by_latest(self, obstacle: Obstacle, *acts: _Act | None) -> Restriction:
        unseen = _Act(None, float("-inf"))
        act = max(filter(None, acts), key=lambda act: act.at, default=unseen)
        return Restriction(obstacle, act.by, self._monotonic() - act.at)

    def _record(self, channel: str) -> _Record:
        key = self._fold(channel)
        return self._records.get(key) or self._records.setdefault(key, _Record())

    def _actor(self, trigger: Trigger) -> Person | None:
        """None for a server or services."""
        return self._people.by_nick(trigger.args[0], trigger.nick) if trigger.user else None
