"""As much of IRC as Sopel and the players use. Each `on_` method is a command."""

import asyncio
from contextlib import suppress
from time import monotonic

from tests.support.rigs.scripted import messages
from tests.support.rigs.scripted.state import SERVER, Channel, User
from tests.support.rigs.wire import parse

MOST_UNREAD = 1024


class Server:
    def __init__(self, limits):
        self.limits = limits
        self.users, self.channels = set(), {}

    def find(self, nick):
        return next((user for user in self.users if user.nick.lower() == nick.lower()), None)

    def channels_of(self, user):
        return [channel for channel in self.channels.values() if user in channel.members]

    def neighbours(self, user):
        return {user}.union(*(channel.members for channel in self.channels_of(user)))

    async def serve(self, reader, writer):
        user, unread = User(writer), b""
        self.users.add(user)
        while user in self.users:
            lag = user.busy_until - monotonic() - 10
            if b"\n" in unread and lag <= 0:
                line, _, unread = unread.partition(b"\n")
                self._run(user, line)
                continue
            with suppress(asyncio.TimeoutError):
                data = await asyncio.wait_for(_read(reader), lag if lag > 0 else None)
                unread += data
                if not data:
                    self.on_quit(user, "Connection closed")
                elif self.limits.throttled and len(unread) > MOST_UNREAD:
                    self.on_quit(user, "Excess Flood")

    def _run(self, user, line):
        tags, _, command, params = parse(line.decode(errors="replace").rstrip("\r"))
        if self.limits.throttled and user.is_registered:
            user.busy_until = max(user.busy_until, monotonic()) + 2 + len(line) // 120
        if command in ("PRIVMSG", "NOTICE"):
            messages.relay(self, user, command, *params, tags)
        elif command in ("CPRIVMSG", "CNOTICE") and command in self.limits.support:
            messages.whisper(self, user, command, *params)
        elif handler := getattr(self, f"on_{command.lower()}", None):
            handler(user, *params)
        elif command != "PONG":
            user.numeric(421, f"{command} :Unknown command")
        if user.name and user.nick != "*" and not (user.is_negotiating or user.is_registered):
            self._welcome(user)

    def _welcome(self, user):
        user.is_registered = True
        user.numeric(1, f":Welcome {user.nick}")
        user.numeric(4, f"{SERVER} {type(self.limits).__name__} giR bcfiklmnoqtv")
        common = "CHANTYPES=# PREFIX=(ov)@+ CASEMAPPING=rfc1459 NICKLEN=30 NETWORK=test WHOX"
        user.numeric(5, f"{common} {self.limits.support} :are supported by this server")
        user.numeric(422, ":There is no message of the day")

    def on_cap(self, user, verb, names=""):
        user.is_negotiating = verb != "END" and not user.is_registered
        if verb == "LS":
            user.send(f"CAP {user.nick} LS :{' '.join(self.limits.capabilities)}")
        elif verb == "REQ":
            is_offered = {*names.split()} <= {*self.limits.capabilities}
            user.capabilities.update(names.split() * is_offered)
            user.send(f"CAP {user.nick} {'ACK' if is_offered else 'NAK'} :{names}")

    def on_nick(self, user, nick):
        if self.find(nick) not in (None, user):
            user.numeric(433, f"{nick} :Nickname is already in use")
            return
        for neighbour in self.neighbours(user) if user.is_registered else ():
            neighbour.send(f"NICK :{nick}", user)
        user.nick = nick

    def on_user(self, user, name, *_):
        user.name = name

    def on_svslogin(self, _, nick, account):
        user = self.find(nick)
        user.account = account
        user.numeric(900, f"{user.mask} {account} :You are now logged in as {account}")
        for neighbour in self.neighbours(user):
            if "account-notify" in neighbour.capabilities:
                neighbour.send(f"ACCOUNT {account}", user)

    def on_quit(self, user, reason=""):
        for neighbour in self.neighbours(user) - {user}:
            neighbour.send(f"QUIT :{reason}", user)
        for channel in self.channels_of(user):
            del channel.members[user]
        self.users.remove(user)
        user.writer.write(f"ERROR :Closing Link: 127.0.0.1 ({reason})\r\n".encode())
        user.writer.close()

    def on_ping(self, user, token, *_):
        user.send(f"PONG {SERVER} :{token}")

    def on_time(self, user, *_):
        user.numeric(391, f"{SERVER} :now")

    def on_ison(self, user, *nicks):
        user.numeric(303, ":" + " ".join(filter(self.find, " ".join(nicks).split())))

    def on_userhost(self, user, *nicks):
        found = filter(None, map(self.find, nicks))
        user.numeric(302, ":" + " ".join(other.mask.replace("!", "=+") for other in found))

    def on_accept(self, user, nick):
        user.accepted.add(self.find(nick))

    def on_join(self, user, name):
        channel = self.channels.setdefault(name.lower(), Channel(name))
        if channel.lists("b", user):
            user.numeric(474, f"{name} :Cannot join channel (+b)")
        elif user not in channel.members and not self.limits.refuses_join(user, channel):
            channel.members[user] = set() if channel.members else {"o"}
            for member in channel.members:
                extended = f" {user.account or '*'} :{user.name}"
                member.send(
                    f"JOIN {name}{extended * ('extended-join' in member.capabilities)}", user
                )
            names = " ".join(channel.sign(member)[:1] + member.nick for member in channel.members)
            user.numeric(353, f"= {name} :{names}")
            user.numeric(366, f"{name} :End of /NAMES list.")

    def on_part(self, user, name, reason=""):
        self.channels[name.lower()].send(f"PART {name} :{reason}", user)
        del self.channels[name.lower()].members[user]

    def on_kick(self, user, name, nick, reason=""):
        self.channels[name.lower()].send(f"KICK {name} {nick} :{reason}", user)
        del self.channels[name.lower()].members[self.find(nick)]

    def on_who(self, user, name, fields=","):
        """Answers in the one WHOX form that Sopel asks for."""
        channel, token = self.channels.get(name.lower()), fields.partition(",")[2]
        for other in channel.members if channel else filter(None, [self.find(name)]):
            where, sign = (name, channel.sign(other)) if channel else ("*", "")
            who = f"{other.name} 127.0.0.1 {other.nick} H{sign} {other.account or 0}"
            user.numeric(354, f"{token} {where} {who} :{other.name}")
        user.numeric(315, f"{name} :End of /WHO list.")

    def on_mode(self, user, name, change="", *values):
        """One kind of mode at a time, and anyone may set it."""
        channel, is_added, mode = self.channels.get(name.lower()), change[:1] == "+", change[1:2]
        if channel and not mode:
            modes = channel.modes
            user.numeric(324, " ".join((name, f"+{''.join(modes)}", *filter(None, modes.values()))))
        elif not mode:
            user.numeric(221, f"+{''.join(user.modes)}")
        elif not channel:
            (user.modes.add if is_added else user.modes.discard)(mode)
            user.send(f"MODE {name} :{change}", user)
        elif mode in "bq" and not values:
            for kind in change[1:]:
                for mask in channel.masks[kind]:
                    user.numeric(
                        *((367, f"{name} {mask}") if kind == "b" else (728, f"{name} q {mask}"))
                    )
        else:
            if mode in "ov":
                for ranks in (channel.members[self.find(nick)] for nick in values):
                    (ranks.add if is_added else ranks.discard)(mode)
            elif mode in "bq":
                (channel.masks[mode].add if is_added else channel.masks[mode].discard)(*values)
            elif is_added:
                channel.modes[mode] = "".join(values)
            else:
                channel.modes.pop(mode, None)
            channel.send(" ".join(("MODE", name, change, *values)), user)


async def _read(reader):
    try:
        return await reader.read(1 << 16)
    except ConnectionError:
        return b""
