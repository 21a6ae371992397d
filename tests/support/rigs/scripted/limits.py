"""What each server refuses, and what it answers. Each method that refuses returns True."""

import re
from collections import defaultdict

_CAPABILITIES = (
    *("account-notify", "account-tag", "away-notify", "echo-message"),
    *("extended-join", "message-tags", "multi-prefix", "server-time"),
)


class Targets:
    """Whom one client has written to lately, and how many new ones it may still add."""

    def __init__(self, clock, free, most, seconds_each, remembered, reply_slots=0):
        self._clock = clock
        self._most, self._seconds_each = most, seconds_each
        self._first_reply_slot = remembered - reply_slots
        self._recent = [None] * remembered
        self.next_at = clock() - (free - 1) * seconds_each

    def take(self, target):
        now = self._clock()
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

    def take(self, now):
        now = int(now)
        if now > self._drained_at + 1:
            self._count, self._drained_at = max(0, self._count - (now - self._drained_at)), now
            self._is_hit = self._is_hit and self._count > 0
        if not self._is_hit:
            self._is_hit = self._count >= 10
            self._count += 2 if self._is_hit else 1
        return not self._is_hit


class Limits:
    """With `echoes_first`, each line is echoed before it is judged, and every refusal is told.

    Solanum gives four `first_targets` to a client that had used them up before it reconnected.
    """

    capabilities = _CAPABILITIES
    context_tag = "+draft/channel-context"
    line_seconds, bytes_a_second = 0.5, float("inf")
    burst_seconds = 2.5
    """How far a client may be ahead of that pace."""
    most_unread = 2560

    def __init__(self, clock, first_targets=10, echoes_first=False):
        self.clock, self.first_targets, self.echoes_first = clock, first_targets, echoes_first
        self._targets = {}
        self._floods = defaultdict(FloodCount)
        self._spoken_at = defaultdict(list)

    def reads(self, user):
        return user.busy_until - self.clock() < self.burst_seconds

    def charge(self, user, line):
        """Tags and the command are measured apart."""
        parts = line.split(" ", 1) if line.startswith("@") else [line]
        for_length = sum(len(part.encode()) // self.bytes_a_second for part in parts)
        user.busy_until = max(user.busy_until, self.clock()) + self.line_seconds + for_length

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

    def new_targets(self, user):
        return Targets(self.clock, 1, 1, seconds_each=0, remembered=1)

    def refuses_join(self, user, channel):
        return False

    def refuses_public(self, user, command, channel):
        return False

    def diverts(self, user, channel):
        """Whether only operators hear them, which they are not told."""
        return False


class Solanum(Limits):
    version = "solanum-1.0-dev"
    support = (
        "CASEMAPPING=rfc1459 CHANMODES=bq,k,fl,cimntz CALLERID=g CLIENTTAGDENY=*,-channel-context"
    )
    context_tag = "+channel-context"

    def new_targets(self, user):
        return Targets(
            self.clock, self.first_targets, 10, seconds_each=60, remembered=15, reply_slots=5
        )

    def diverts(self, user, channel):
        return "z" in channel.modes and channel.mutes(user)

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
        if self._floods[target].take(self.clock()):
            return False
        if command == "PRIVMSG":
            user.send(f"NOTICE {user.nick} :*** Message to {name} throttled due to flooding")
        return True


class Unrealircd(Limits):
    version = "UnrealIRCd-6.1.8"
    support = "CASEMAPPING=ascii CHANMODES=b,fk,l,cimnt CLIENTTAGDENY=*,-draft/channel-context"
    line_seconds, bytes_a_second, burst_seconds, most_unread = 1, 90, 10, 8000

    def is_trusted(self, user):
        return bool(user.account)

    def new_targets(self, user):
        most = 10 if user.account else 4
        return Targets(self.clock, most, most, seconds_each=15, remembered=most)

    def refuses_public(self, user, command, channel):
        """`+f [5t#d]:10` drops a member's lines beyond five in ten seconds."""
        limit = re.fullmatch(r"\[(\d+)t#d\]:(\d+)", channel.modes.get("f", ""))
        if not limit or "o" in channel.members[user]:
            return False
        lines, seconds = map(int, limit.groups())
        times = self._spoken_at[user, channel]
        if times and self.clock() - times[0] >= seconds:
            times.clear()
        times.append(self.clock())
        reason = f"Flooding (Limit is {lines} lines per {seconds} seconds)"
        return len(times) > lines and self.explain(user, command, 404, f"{channel.name} :{reason}")

    def refuses_private(self, user, command, reader, is_voiced):
        targets = self.targets(user)
        if not targets.take(reader):
            user.busy_until = max(user.busy_until, self.clock()) + 2
            return _too_fast(user, targets, reader.nick)
        if "R" in reader.modes and not user.account:
            reason = "You must identify to a registered nick to private message this user"
            return self.explain(user, command, 531, f"{reader.nick} :{reason}")
        return False


class Ircu(Limits):
    version = "u2.10.12.19"
    capabilities = ()
    support = "CASEMAPPING=rfc1459 CHANMODES=b,k,l,cimnt CPRIVMSG CNOTICE"
    line_seconds, bytes_a_second, burst_seconds, most_unread = 2, 120, 10, 1024

    def new_targets(self, user):
        return Targets(
            self.clock, self.first_targets, 20, seconds_each=120, remembered=20, reply_slots=8
        )

    def refuses_join(self, user, channel):
        return self._limits(user, channel, channel.name)

    def refuses_private(self, user, command, reader, is_voiced):
        return self._limits(user, reader, reader.nick)

    def _limits(self, user, target, name):
        targets = self.targets(user)
        if targets.take(target):
            return False
        # A client that keeps trying is no longer told.
        return targets.next_at - self.clock() >= 128 or _too_fast(user, targets, name)


class Hybrid(Limits):
    version = "ircd-hybrid-8.2.43"
    capabilities = ("account-notify", "away-notify", "extended-join", "multi-prefix")
    support = "CASEMAPPING=ascii CHANMODES=b,k,l,cimnt CALLERID=g"
    line_seconds, burst_seconds = 1, 6

    def refuses_private(self, user, command, reader, is_voiced):
        if "R" in reader.modes and not user.account:
            reason = "You must identify to a registered account to message this user"
            return self.explain(user, command, 531, f"{reader.nick} :{reason}")
        if "g" in reader.modes and user not in reader.accepted:
            return self.explain(user, command, 716, f"{reader.nick} :is in +g mode")
        return False


class Ergo(Limits):
    version = "ergo-2.20.0"
    capabilities = (*_CAPABILITIES, "batch", "znc.in/playback", "znc.in/self-message")
    support = "CASEMAPPING=ascii UTF8MAPPING=rfc8265 CHANMODES=b,k,fl,Uimnt"

    def diverts(self, user, channel):
        return "U" in channel.modes and not channel.is_voiced(user) and not channel.mutes(user)

    def refuses_private(self, user, command, reader, is_voiced):
        if "R" in reader.modes and not user.account:
            reason = "You must be registered to send a direct message to this user"
            return self.explain(user, command, 477, f"{reader.nick} :{reason}")
        return False


def _too_fast(user, targets, name):
    targets.next_at += 2
    wait = int(targets.next_at - user.clock())
    user.numeric(439, f"{name} :Target change too fast. Please wait {wait} seconds.")
    return True


KINDS = {kind.__name__.lower(): kind for kind in (Solanum, Unrealircd, Ircu, Hybrid, Ergo)}
