"""Who is banned from which channel's tables. Asking never costs a query."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from hashlib import sha256

from msgspec.structs import replace

from sopel_casino.core import masks
from sopel_casino.core.host import Host, Identity
from sopel_casino.core.people import Person
from sopel_casino.services.preferences import CACHE_SECONDS
from sopel_casino.services.work import Work
from sopel_casino.store import bans as stored
from sopel_casino.store.bans import Ban
from sopel_casino.store.database import Database
from sopel_casino.store.names import widest_fold

_MOST_TOLD = 200
_MOST_REMEMBERED = 4096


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
            for ban in stored.in_force(connection, now):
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
        stored.update(work.write(), ban)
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
