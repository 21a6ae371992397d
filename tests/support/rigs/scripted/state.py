"""Users and channels."""

from collections import defaultdict, deque
from datetime import datetime, timezone
from fnmatch import fnmatch

SERVER = "irc.test"


class User:
    """One connection. `unread` holds what it has written, and `output` what it is sent."""

    def __init__(self, clock):
        self.clock = clock
        self.unread, self.output = deque(), deque()
        self.nick, self.name, self.account = "*", None, None
        self.is_negotiating = self.is_registered = False
        self.capabilities, self.modes, self.accepted = set(), set(), set()
        self.busy_until = 0.0
        """The server reads on only while this is near."""

    @property
    def mask(self):
        return f"{self.nick}!{self.name}@127.0.0.1"

    def send(self, line, source=None, client_tags=()):
        tags = list(client_tags) if "message-tags" in self.capabilities else []
        if "server-time" in self.capabilities:
            now = datetime.fromtimestamp(self.clock(), timezone.utc)
            tags.append(f"time={now:%Y-%m-%dT%H:%M:%S.%f}"[:-3] + "Z")
        if source and source.account and "account-tag" in self.capabilities:
            tags.append(f"account={source.account}")
        head = f"@{';'.join(tags)} " if tags else ""
        body = f":{source.mask if source else SERVER} {line}".encode()[:510]
        self.output.append(head + body.decode(errors="ignore"))

    def numeric(self, number, rest):
        self.send(f"{number:03} {self.nick} {rest}")


class Channel:
    def __init__(self, name):
        self.name = name
        self.members = {}
        """Each user's ranks, of `o` and `v`."""
        self.modes = {}
        self.masks = defaultdict(set)
        """Bans under `b`, quiets under `q`."""

    def send(self, line, source):
        for member in self.members:
            member.send(line, source)

    def sign(self, user):
        return "@" * ("o" in self.members[user]) + "+" * ("v" in self.members[user])

    def is_voiced(self, user):
        return bool(self.members.get(user))

    def lists(self, mode, user):
        return any(fnmatch(user.mask.lower(), mask.lower()) for mask in self.masks[mode])

    def mutes(self, user):
        if self.is_voiced(user):
            return False
        is_listed = self.lists("b", user) or self.lists("q", user)
        return user not in self.members or "m" in self.modes or is_listed
