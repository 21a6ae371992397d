"""Who has been kept from speaking in a channel, and by whom.

It knows of the bans and quiets that were set while the bot looked on, which are the ones that can
fall on someone in mid-game.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from sopel.bot import Sopel
from sopel.tools import get_hostmask_regex
from sopel.trigger import Trigger

from sopel_casino.chat.host import Restriction
from sopel_casino.chat.messages import Obstacle
from sopel_casino.chat.people import Person
from sopel_casino.irc.channels import Channels
from sopel_casino.irc.people import People

_MOST_MASKS = 200
_QUIET = re.compile(r"^(?:m|mute|~q|~quiet):")
_ACCOUNT = re.compile(r"^(?:\$a|R|account|~a|~account):")
_ON_BEHALF = re.compile(r"\(([^\s()]+)\)")
"""Services name who asked them to kick, as in `(alice) reason`."""


class _Act(NamedTuple):
    by: Person | None
    at: float


@dataclass
class _Record:
    masks: dict[str, _Act] = field(default_factory=dict)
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
        self, bot: Sopel, channels: Channels, people: People, monotonic: Callable[[], float]
    ) -> None:
        self._bot = bot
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
        self._records.pop(self._channels.spelling(channel), None)

    def spoke(self, channel: str, nick: str) -> None:
        room, record = self._channels.get(channel), self._record(channel)
        is_restricted = room and (record.masks or "m" in room.modes)
        # A rank is lost by leaving, so what was said with one proves nothing afterwards.
        if room and is_restricted and not room.privileges.get(self._bot.make_identifier(nick)):
            record.heard.add(self._fold(nick))

    def on(self, channel: str, nick: str, userhost: str, account: str | None) -> Restriction | None:
        room = self._channels.get(channel)
        if room is None:
            return None
        record, name = self._record(channel), self._bot.make_identifier(nick)
        is_here = name in room.users
        if is_here and (room.privileges.get(name) or self._fold(nick) in record.heard):
            return None
        demotion = record.demotions.get(self._fold(nick)) if is_here else None
        for mask, act in record.masks.items():
            if _matches(mask, f"{nick}!{userhost}", account):
                return self._by_latest(Obstacle.BARRED, act, demotion)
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

    def _fold(self, nick: str) -> str:
        return self._bot.make_identifier(nick).lower()

    def _record(self, channel: str) -> _Record:
        return self._records.setdefault(self._channels.spelling(channel), _Record())

    def _actor(self, trigger: Trigger) -> Person | None:
        """None for a server or services."""
        return self._people.by_nick(trigger.args[0], trigger.nick) if trigger.user else None


def _matches(mask: str, hostmask: str, account: str | None) -> bool:
    mask = _QUIET.sub("", mask)
    if by_account := _ACCOUNT.match(mask):
        return bool(account and get_hostmask_regex(mask[by_account.end() :]).match(account))
    return bool(get_hostmask_regex(mask).match(hostmask))
