"""Who is banned from which channel's tables.

The functions read and write the rows. `Bans` keeps those in force in memory, so that asking about
someone never costs a query.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from hashlib import sha256

import sqlalchemy as sa
from msgspec import Struct
from msgspec.structs import asdict, replace
from sqlalchemy.engine import Connection

from sopel_casino.core import masks
from sopel_casino.core.host import Host
from sopel_casino.core.people import Identity, Person
from sopel_casino.store.database import CACHE_SECONDS, Database
from sopel_casino.store.names import widest_fold
from sopel_casino.store.schema import bans
from sopel_casino.store.work import Work

_NOBODYS = re.compile(r"(?<=@)[^./]*(?=/)|\.[^./@]*$")
"""The parts of a host that name no person: a cloak's `user/`, and a top-level domain."""
_MOST_TOLD = 200
_MOST_REMEMBERED = 4096


class Ban(Struct, frozen=True, kw_only=True):
    """On a person, with all that is known of them, or else on a mask or an account alone."""

    id: int = 0
    channel: str
    """Under `widest_fold`."""
    nick: str = ""
    account: str = ""
    mask: str = ""
    ends_at: int | None = None
    """Unix time. None is until it is lifted."""
    told: str = ""
    """A digest of each user@host that has been told of it."""


def in_force(connection: Connection, now: float) -> list[Ban]:
    """The newest first."""
    rows = connection.execute(sa.select(bans).order_by(bans.c.id.desc()))
    every = (Ban(**row._mapping) for row in rows)
    return [ban for ban in every if ban.ends_at is None or ban.ends_at > now]


def add(connection: Connection, ban: Ban, now: float) -> None:
    connection.execute(bans.delete().where(bans.c.ends_at <= int(now)))
    connection.execute(bans.insert(), _columns(ban))


def update(connection: Connection, ban: Ban) -> None:
    connection.execute(bans.update().where(bans.c.id == ban.id), _columns(ban))


def lift(connection: Connection, lifted: Iterable[Ban]) -> None:
    connection.execute(bans.delete().where(bans.c.id.in_([ban.id for ban in lifted])))


def erase(connection: Connection, names: Iterable[str]) -> int:
    """Take these names out of all bans, even expired ones. Returns how many went with them."""
    unwanted, theirs = set(map(widest_fold, names)), []
    for ban in in_force(connection, 0):
        held = {widest_fold(name) for name in (ban.nick, ban.account) if name}
        in_mask = _names_in(ban.mask)
        if unwanted & (held or in_mask):
            theirs.append(ban)
        elif unwanted & in_mask:  # on someone else, whose host it gets again when they show up
            update(connection, replace(ban, mask=""))
    lift(connection, theirs)
    return len(theirs)


def _names_in(mask: str) -> set[str]:
    return set(map(widest_fold, re.split(r"[!@~*?./]", _NOBODYS.sub("", mask))))


def _columns(ban: Ban) -> dict[str, object]:
    return {name: value for name, value in asdict(ban).items() if name != "id"}


class Bans:
    def __init__(self, database: Database, host: Host, clock: Callable[[], float]) -> None:
        self._database = database
        self._host = host
        self._clock = clock
        self._by_channel: dict[str, list[Ban]] = {}
        self._loaded_at = float("-inf")
        self._matching = lru_cache(_MOST_REMEMBERED)(self._match)

    def reload(self) -> None:
        now, by_channel = self._clock(), defaultdict(list)
        self._loaded_at = float("-inf")  # should this fail, the next tick tries again
        with self._database.read() as connection:
            for ban in in_force(connection, now):
                by_channel[ban.channel].append(ban)
        self._by_channel, self._loaded_at = dict(by_channel), now
        self._matching.cache_clear()

    def reload_if_due(self) -> None:
        """Another bot on the same database may have changed them."""
        if abs(self._clock() - self._loaded_at) >= CACHE_SECONDS:
            self.reload()

    def of(self, channel: str) -> list[Ban]:
        """The newest first."""
        return self._running(self._by_channel.get(widest_fold(channel), ()))

    def on(self, channel: str, who: Identity) -> list[Ban]:
        """None holds against an admin."""
        if not self._by_channel:
            return []
        found = self._running(self._matching(channel, who.nick, who.userhost, who.account))
        return [] if found and self._host.is_admin(channel, who) else found

    def covers(self, ban: Ban, who: Identity) -> bool:
        return self._covers(ban, who.nick, who.userhost, who.account)

    def note_refusal(self, work: Work, channel: str, person: Person) -> Ban | None:
        """Returns the ban that lasts longest, unless they have been told of that one."""
        found = self.on(channel, person)
        if not found:
            return None
        ban = max(found, key=lambda ban: ban.ends_at or float("inf"))
        told = with_told(ban, [person])
        if told == ban:
            return None
        self._update(work, self._with_whereabouts(told, channel, person))
        return ban

    def follow(self, work: Work, old_nick: str, person: Person) -> None:
        """Keep a ban on someone whom it knew only by the nick that they have just given up."""
        before = replace(person, nick=old_nick)
        for channel in self._host.channels_with(person.contact):
            for ban in self.on(channel, before):
                if not ban.nick or self.covers(ban, person):
                    continue
                if widest_fold(ban.mask) == widest_fold(masks.exactly(old_nick, person.userhost)):
                    moved = replace(ban, mask=masks.exactly(person.nick, person.userhost))
                else:
                    moved = self._with_whereabouts(ban, channel, person)
                if moved != ban:
                    self._update(work, moved)

    def _with_whereabouts(self, ban: Ban, channel: str, person: Person) -> Ban:
        """A ban on someone who was absent gets their host when they show up."""
        if ban.mask or not ban.nick:
            return ban
        mask = masks.fitting(person, self._host.members(channel))
        return replace(ban, mask=mask, account=ban.account or person.account or "")

    def _update(self, work: Work, ban: Ban) -> None:
        update(work.write(), ban)
        work.after_commit.append(self.reload)

    def _running(self, bans: Sequence[Ban]) -> list[Ban]:
        now = self._clock()
        return [ban for ban in bans if ban.ends_at is None or ban.ends_at > now]

    def _match(self, channel: str, nick: str, userhost: str, account: str | None) -> list[Ban]:
        return [ban for ban in self.of(channel) if self._covers(ban, nick, userhost, account)]

    def _covers(self, ban: Ban, nick: str, userhost: str, account: str | None) -> bool:
        fold = self._host.fold
        if account and fold(account) == fold(ban.account or ban.nick):
            return True
        is_someone_else = account and ban.account
        if ban.nick and fold(nick) == fold(ban.nick) and not is_someone_else:
            return True
        # The fold leaves no `[`, which fnmatch would take for a set. A `~` is the server's remark.
        forms = (masks.exactly(nick, form) for form in {userhost, userhost.lstrip("~")})
        return any(fnmatchcase(widest_fold(form), widest_fold(ban.mask)) for form in forms)


def with_told(ban: Ban, people: Sequence[Person]) -> Ban:
    digests = (sha256(person.userhost.encode()).hexdigest()[:8] for person in people)
    told = list(dict.fromkeys([*ban.told.split(), *digests]))
    return replace(ban, told=" ".join(told[-_MOST_TOLD:]))
