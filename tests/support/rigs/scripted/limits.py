"""What each server refuses, and what it answers. Each method that refuses returns True."""

import re
from collections import defaultdict
from dataclasses import dataclass
from time import monotonic

_CAPABILITIES = (
    *("account-notify", "account-tag", "away-notify", "echo-message"),
    *("extended-join", "message-tags", "multi-prefix", "server-time"),
)


class Targets:
    """Whom one client has written to lately, and how many new ones it may still add."""

    def __init__(self, free, most, seconds_each, remembered, reply_slots=0):
        self._most, self._seconds_each = most, seconds_each
        self._first_reply_slot = remembered - reply_slots
        self._recent = [None] * remembered
        self.next_at = monotonic() - (free - 1) * seconds_each

    def take(self, target):
        now = monotonic()
        if target in self._recent:
            self._recent.remove(target)
        elif now < self.next_at:
            return False
        else:
            earliest = now - (self._most - 1) * self._seconds_each
            self.next_at = max(self.next_at, earliest) + self._seconds_each
            self._recent.pop()
        self._recent.insert(0, target)
        return True

    def allow_reply(self, target):
        if target not in self._recent and self._first_reply_slot < len(self._recent):
            self._recent.insert(self._first_reply_slot, target)
            self._recent.pop()


class FloodCount:
    """Ten lines, draining by one a second. Once it is hit, nothing passes until it is empty."""

    def __init__(self):
        self._count, self._drained_at, self._is_hit = 0, 0, False

    def take(self):
        now = int(monotonic())
        if now > self._drained_at + 1:
            self._count, self._drained_at = max(0, self._count - (now - self._drained_at)), now
            self._is_hit = self._is_hit and self._count > 0
        if not self._is_hit:
            self._is_hit = self._count >= 10
            self._count += 2 if self._is_hit else 1
        return not self._is_hit


@dataclass
class Limits:
    throttled: bool = False
    """ircu's pace: two seconds a line, more for a long one, and 1,024 bytes unread at most."""
    first_targets: int = 10
    """Solanum gives four to a client that had used them up before it reconnected."""
    echoes_first: bool = False
    """Echo each line before judging it, and answer a refused NOTICE as a PRIVMSG."""

    capabilities = _CAPABILITIES
    support = "CHANMODES=b,k,fl,cimnt"

    def __post_init__(self):
        self._targets = {}
        self._floods = defaultdict(FloodCount)
        self._spoken_at = defaultdict(list)

    def targets(self, user):
        key = user, self.is_trusted(user)
        if key not in self._targets:
            self._targets[key] = self.new_targets(user)
        return self._targets[key]

    def is_trusted(self, user):
        return True

    def explain(self, user, command, number, rest):
        """A refused NOTICE gets no answer."""
        if command == "PRIVMSG" or self.echoes_first:
            user.numeric(number, rest)
        return True

    def refuses_join(self, user, channel):
        return False


class Solanum(Limits):
    support = "CHANMODES=bq,k,fl,cimnt CALLERID=g"

    def new_targets(self, user):
        return Targets(self.first_targets, 10, seconds_each=60, remembered=15, reply_slots=5)

    def refuses_public(self, user, command, channel):
        return not channel.is_voiced(user) and self._limits(user, command, channel, channel.name)

    def refuses_private(self, user, command, reader, is_voiced):
        if command == "PRIVMSG" and user.modes & {"g", "R"}:
            user.accepted.add(reader)
        if (
            not is_voiced
            and user is not reader
            and self._limits(user, command, reader, reader.nick)
        ):
            return True
        if user in reader.accepted:
            return False
        if "g" in reader.modes:
            self.explain(user, command, 716, f"{reader.nick} :is in +g mode (server-side ignore.)")
            self.explain(user, command, 717, f"{reader.nick} :has been informed of your message.")
            return True
        if "R" in reader.modes and not user.account:
            reason = "You must log in with services to message this user"
            return self.explain(user, command, 486, f"{reader.nick} :{reason}")
        return False

    def _limits(self, user, command, target, name):
        if not self.targets(user).take(target):
            user.numeric(707, f"{name} :Targets changing too fast, message dropped")
            return True
        if self._floods[target].take():
            return False
        if command == "PRIVMSG":
            user.send(f"NOTICE {user.nick} :*** Message to {name} throttled due to flooding")
        return True


class Unrealircd(Limits):
    def is_trusted(self, user):
        return bool(user.account)

    def new_targets(self, user):
        most = 10 if user.account else 4
        return Targets(most, most, seconds_each=15, remembered=most)

    def refuses_public(self, user, command, channel):
        """`+f [5t#d]:10` drops a member's lines beyond five in ten seconds."""
        limit = re.fullmatch(r"\[(\d+)t#d\]:(\d+)", channel.modes.get("f", ""))
        if not limit or "o" in channel.members[user]:
            return False
        lines, seconds = map(int, limit.groups())
        times = self._spoken_at[user, channel]
        if times and monotonic() - times[0] >= seconds:
            times.clear()
        times.append(monotonic())
        reason = f"Flooding (Limit is {lines} lines per {seconds} seconds)"
        return len(times) > lines and self.explain(user, command, 404, f"{channel.name} :{reason}")

    def refuses_private(self, user, command, reader, is_voiced):
        targets = self.targets(user)
        if not targets.take(reader):
            user.busy_until = max(user.busy_until, monotonic()) + 2
            return _too_fast(user, targets, reader.nick)
        if "R" in reader.modes and not user.account:
            reason = "You must identify to a registered nick to private message this user"
            return self.explain(user, command, 531, f"{reader.nick} :{reason}")
        return False


class Ircu(Limits):
    capabilities = ()
    support = "CHANMODES=b,k,l,cimnt CPRIVMSG CNOTICE"

    def new_targets(self, user):
        return Targets(self.first_targets, 20, seconds_each=120, remembered=20, reply_slots=8)

    def refuses_join(self, user, channel):
        return self._limits(user, channel, channel.name)

    def refuses_public(self, user, command, channel):
        return False

    def refuses_private(self, user, command, reader, is_voiced):
        return self._limits(user, reader, reader.nick)

    def _limits(self, user, target, name):
        targets = self.targets(user)
        if targets.take(target):
            return False
        # A client that keeps trying is no longer told.
        return targets.next_at - monotonic() >= 128 or _too_fast(user, targets, name)


def _too_fast(user, targets, name):
    targets.next_at += 2
    wait = int(targets.next_at - monotonic())
    user.numeric(439, f"{name} :Target change too fast. Please wait {wait} seconds.")
    return True


KINDS = {"solanum": Solanum, "unrealircd": Unrealircd, "ircu": Ircu}
