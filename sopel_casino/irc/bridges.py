"""The people behind relay bots. Filled on Sopel's read loop, and asked from any thread.

A trusted relay's `<dana> !uno` becomes a line from `dana/discord`, which takes the way of any
other, and the relay's own line is no command. Ergo's RELAYMSG needs no trust, as the server lets
only operators send it. Anyone else's such line is chat, and only counts towards a hint.

No bridge tells who is there. Someone who has spoken is taken to be in the channel for as long as
their relay is, and to be back when it is back.
"""

import re
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from sopel.bot import Sopel
from sopel.privileges import AccessLevel
from sopel.trigger import PreTrigger, Trigger

from sopel_casino.core import bridged
from sopel_casino.core.people import Contact, Identity, Person
from sopel_casino.core.text import clean
from sopel_casino.irc.channels import Channels
from sopel_casino.irc.clashes import UNWRAPPED
from sopel_casino.irc.people import People
from sopel_casino.irc.relayed import FOLLOWING_SECONDS, Relayed, RelayReader
from sopel_casino.store import homes
from sopel_casino.store.relays import Relays

RELAYMSG = "draft/relaymsg"

_MOST_REMEMBERED = 2000
"""Of people, and of connections that may be relays. Whoever spoke longest ago makes room."""
_IS_A_WORD = re.compile(r"[\w-]+")


class Trust(NamedTuple):
    key: str
    name: str
    """What its people are shown under, unless a line names the bridge."""


class Heard(NamedTuple):
    line: Trigger
    """As if its speaker were on IRC."""
    relay: Person
    person: Person | None
    """None if the relay is not trusted."""
    may_be_a_tail: bool = False


@dataclass
class _Guest:
    person: Person
    is_relaymsg: bool
    relays: dict[str, Contact] = field(default_factory=dict)
    """The connection that last carried them into each channel."""


class Bridges:
    def __init__(
        self,
        bot: Sopel,
        people: People,
        channels: Channels,
        relays: Relays,
        monotonic: Callable[[], float],
    ) -> None:
        self._bot = bot
        self._people = people
        self._channels = channels
        self._fold = channels.fold
        self._relays = relays
        self._everywhere = tuple(bot.settings.casino.relays)
        self._monotonic = monotonic
        self._lock = threading.Lock()
        self._contacts: dict[tuple[str, str], Contact] = {}
        """By nick and address."""
        self._guests: OrderedDict[Contact, _Guest] = OrderedDict()
        self._readers: OrderedDict[tuple[str, Contact], RelayReader] = OrderedDict()
        self._taken = ""

    # Told on the read loop.

    def hear(self, trigger: Trigger) -> Heard | None:
        """Every line in a channel comes here first. None unless it repeats someone's words."""
        self._taken = ""
        if RELAYMSG in trigger.tags:
            self._taken = trigger.raw
            return self._hear_relaymsg(trigger)
        channel, now = str(trigger.sender), self._monotonic()
        relay = self._people.speaker(trigger)
        reader = self._reader_for(channel, relay)
        relayed, trust = reader.read(trigger, now), self.trust_in(channel, relay)
        if relayed or (trust and self._is_relaying(relay, trust, now - reader.relayed_at)):
            self._taken = trigger.raw
        if not (relayed and relayed.name):
            return None
        nick = bridged.nick_for(relayed.name, relayed.bridge or (trust.name if trust else ""))
        address = bridged.address_for(relayed.name, trust.key if trust else "")
        person = self._meet(channel, nick, address, relay) if trust else None
        line = self._unwrapped(trigger, f"{nick}!{address}", relayed)
        return Heard(line, relay, person, relayed.may_be_a_tail)

    def has_taken(self, trigger: Trigger) -> bool:
        """Whether this is a relay's line, which must not count as a command of the relay's own."""
        return bool(trigger.raw == self._taken)

    def carried_by(self, relay: Contact, channel: str | None = None) -> list[Contact]:
        with self._lock:
            guests = list(self._guests.items())
        return [
            contact
            for contact, guest in guests
            for room, carrier in list(guest.relays.items())
            if carrier == relay and (channel is None or room == self._fold(channel))
        ]

    # Asked from any thread.

    def trust_in(self, channel: str, who: Person) -> Trust | None:
        for relay in self._relays.of(self._channels.filed_as(channel)):
            if relay.fits(who):
                return Trust(_key(relay.account, who.userhost), relay.nick)
        for entry in self._everywhere:
            if self._people.is_meant_by(entry, who):
                return Trust(_key(who.account, who.userhost), _name_in(entry, who))
        return None

    def person(self, contact: Contact) -> Person | None:
        guest = self._guests.get(contact)
        return guest.person if guest else None

    def locate(self, channel: str, contact: Contact) -> Person | None:
        guest = self._guests.get(contact)
        carrier = guest.relays.get(self._fold(channel)) if guest else None
        relay = self._people.locate(channel, carrier) if carrier else None
        if guest and relay and (guest.is_relaymsg or self.trust_in(channel, relay)):
            return guest.person
        return None

    def members(self, channel: str) -> list[Person]:
        """Whoever spoke last comes first."""
        with self._lock:
            contacts = list(reversed(self._guests))
        found = (self.locate(channel, contact) for contact in contacts)
        return [person for person in found if person]

    def by_nick(self, channel: str, nick: str) -> Person | None:
        if "/" not in nick:
            return None
        alike = [p for p in self.members(channel) if self._fold(p.nick) == self._fold(nick)]
        return max(alike, key=lambda person: person.nick == nick, default=None)

    def channels_with(self, contact: Contact) -> list[str]:
        guest = self._guests.get(contact)
        rooms = list(guest.relays) if guest else []
        return [self._channels.spelling(room) for room in rooms if self.locate(room, contact)]

    def recall(self, channel: str, who: Identity) -> Person | None:
        """Someone whom a table remembers, if their relay is in the channel."""
        key = bridged.relay_of(who.userhost)
        for member in self._people.members(channel):
            if key in self._keys_of(channel, member):
                return self._meet(channel, who.nick, who.userhost, member)
        return None

    def _reader_for(self, channel: str, relay: Person) -> RelayReader:
        key = self._fold(channel), relay.contact
        reader = self._readers.setdefault(key, RelayReader())
        self._readers.move_to_end(key)
        if len(self._readers) > _MOST_REMEMBERED:
            self._readers.popitem(last=False)
        return reader

    def _keys_of(self, channel: str, member: Person) -> Iterator[str]:
        if trust := self.trust_in(channel, member):
            yield trust.key
        if (self._channels.rank(channel, member.nick) or 0) >= AccessLevel.OP:
            yield _relaymsg_key(member)

    def _hear_relaymsg(self, trigger: Trigger) -> Heard | None:
        channel = str(trigger.sender)
        relay = self._people.by_nick(channel, trigger.tags[RELAYMSG] or "")
        if relay is None:
            return None  # from outside the channel, where nobody would see it go
        spelled = clean(trigger.nick)
        name, _slash, bridge = spelled.rpartition("/") if "/" in spelled else (spelled, "", "")
        nick = bridged.nick_for(name, bridge)
        address = bridged.address_for(name, _relaymsg_key(relay))
        person = self._meet(channel, nick, address, relay)
        relayed = Relayed(name, trigger, is_bare=True)
        return Heard(self._unwrapped(trigger, f"{nick}!{address}", relayed), relay, person)

    def _is_relaying(self, who: Person, trust: Trust, quiet_seconds: float) -> bool:
        """Its owner may be here too, under the same account or from the same address."""
        is_named = self._fold(who.nick).startswith(self._fold(trust.name))
        return is_named or quiet_seconds < FOLLOWING_SECONDS

    def _meet(self, channel: str, nick: str, address: str, relay: Person) -> Person:
        with self._lock:
            if (nick, address) not in self._contacts:
                self._contacts[nick, address] = self._people.roster.new_contact()
            contact = self._contacts[nick, address]
            is_relaymsg = bridged.relay_of(address) == _relaymsg_key(relay)
            newcomer = _Guest(Person(contact, nick, None, address), is_relaymsg)
            guest = self._guests.setdefault(contact, newcomer)
            guest.relays[self._fold(channel)] = relay.contact
            self._guests.move_to_end(contact)
            if len(self._guests) > _MOST_REMEMBERED:
                gone = self._guests.popitem(last=False)[1].person
                del self._contacts[gone.nick, gone.userhost]
            return guest.person

    def _unwrapped(self, trigger: Trigger, source: str, relayed: Relayed) -> Trigger:
        bot, is_seen = self._bot, relayed.is_bare and "bot" not in trigger.tags
        raw = f"@{UNWRAPPED}={'seen' * is_seen} :{source} PRIVMSG {trigger.sender} :{relayed.text}"
        line = PreTrigger(bot.nick, raw, None, bot.make_identifier)
        return Trigger(bot.settings, line, trigger.match)


@lru_cache(_MOST_REMEMBERED)
def _key(account: str | None, userhost: str, kind: str = "") -> str:
    """It outlasts a new address at the same provider, as a wallet's home does."""
    known_by = f"$a:{account.lower()}" if account else homes.origin(userhost)
    return bridged.relay_key(f"{kind} {known_by}")


def _relaymsg_key(relay: Person) -> str:
    return _key(relay.account, relay.userhost, RELAYMSG)


def _name_in(entry: str, relay: Person) -> str:
    """One that lasts, unlike the nick of a relay that has had to take another."""
    written = entry.removeprefix("$a:").partition("!")[0]
    return written if _IS_A_WORD.fullmatch(written) else relay.userhost.partition("@")[0]
