"""As much of IRC as Sopel and the players use. Each `on_` method is a command."""

import re

from tests.support.rigs.scripted.state import SERVER, Channel, User
from tests.support.rigs.wire import parse

_FORMATTING = re.compile(r"\x03(\d\d?(,\d\d?)?)?|[\x02\x0f\x16\x1d\x1f]")


class Server:
    def __init__(self, limits):
        self.limits = limits
        self.users, self.channels = [], {}

    def find(self, nick):
        return next((user for user in self.users if user.nick.lower() == nick.lower()), None)

    def channels_of(self, user):
        return [channel for channel in self.channels.values() if user in channel.members]

    def neighbours(self, user):
        return {user}.union(*(channel.members for channel in self.channels_of(user)))

    def connect(self):
        self.users.append(user := User(self.limits.clock))
        return user

    def run(self):
        """Handle all the commands that are due."""
        for user in list(self.users):
            while user.unread and user in self.users and self.limits.reads(user):
                self._run(user, user.unread.popleft())
            if sum(len(line.encode()) + 2 for line in user.unread) > self.limits.most_unread:
                self.on_quit(user, "Excess Flood")

    def _run(self, user, line):
        tags, _, command, params = parse(line)
        if user.is_registered:
            self.limits.charge(user, line)
        if command in ("PRIVMSG", "NOTICE"):
            self._relay(user, command, *params, tags)
        elif command in ("CPRIVMSG", "CNOTICE") and command in self.limits.support:
            self._whisper(user, command, *params)
        elif handler := getattr(self, f"on_{command.lower()}", None):
            handler(user, *params)
        elif command != "PONG":
            user.numeric(421, f"{command} :Unknown command")
        if user.name and user.nick != "*" and not (user.is_negotiating or user.is_registered):
            self._welcome(user)

    def _welcome(self, user):
        user.is_registered = True
        user.numeric(1, f":Welcome {user.nick}")
        user.numeric(4, f"{SERVER} {self.limits.version} giR bcfiklmnoqtv")
        common = "CHANTYPES=# PREFIX=(ov)@+ NICKLEN=30 NETWORK=test WHOX"
        user.numeric(5, f"{common} {self.limits.support} :are supported by this server")
        user.numeric(422, ":There is no message of the day")

    def _relay(self, user, command, name, text, tags):
        limits, channel, reader = self.limits, self.channels.get(name.lower()), self.find(name)
        if not (channel or reader):
            limits.explain(user, command, 401, f"{name} :No such nick/channel")
            return
        if channel and "c" in channel.modes:
            text = _FORMATTING.sub("", text)
        line, echo = f"{command} {name} :{text}", [user] * ("echo-message" in user.capabilities)
        tags = [f"{key}={tags[key]}" for key in tags if key == limits.context_tag]
        if limits.echoes_first and echo:
            echo.pop().send(line, user, tags)
        if channel:
            readers = self._audience(user, command, channel)
        else:
            is_voiced = any(shared.is_voiced(user) for shared in self.channels_of(reader))
            readers = None if limits.refuses_private(user, command, reader, is_voiced) else [reader]
        if readers is None:
            return
        if reader:
            limits.targets(reader).allow_reply(user)
        for listener in readers + echo:
            listener.send(line, user, tags)

    def _audience(self, user, command, channel):
        """None if the line is refused."""
        is_diverted = self.limits.diverts(user, channel)
        if channel.mutes(user) and not is_diverted:
            self.limits.explain(user, command, 404, f"{channel.name} :Cannot send to channel")
            return None
        if self.limits.refuses_public(user, command, channel):
            return None
        others = [member for member in channel.members if member is not user]
        return [other for other in others if "o" in channel.members[other] or not is_diverted]

    def _whisper(self, user, command, nick, name, text):
        channel, reader = self.channels.get(name.lower()), self.find(nick)
        if not reader:
            user.numeric(401, f"{nick} :No such nick")
        elif not channel or user not in channel.members:
            user.numeric(442, f"{name} :You're not on that channel")
        elif not channel.is_voiced(user):
            user.numeric(489, f"{name} :You're neither voiced nor channel operator")
        elif reader not in channel.members:
            user.numeric(441, f"{nick} {name} :They aren't on that channel")
        else:
            reader.send(f"{command[1:]} {nick} :{text}", user)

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

    def log_in(self, nick, account):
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
        user.output.append(f"ERROR :Closing Link: 127.0.0.1 ({reason})")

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
        if not name.startswith("#"):
            user.numeric(403, f"{name} :No such channel")
            return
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
        channel, is_added, mode = (
            self.channels.get(name.lower()),
            change[:1] == "+",
            change.lstrip("+-")[:1],
        )
        if channel and not mode:
            modes = channel.modes
            user.numeric(324, " ".join((name, f"+{''.join(modes)}", *filter(None, modes.values()))))
        elif not mode:
            user.numeric(221, f"+{''.join(user.modes)}")
        elif not channel:
            (user.modes.add if is_added else user.modes.discard)(mode)
            user.send(f"MODE {name} :{change}", user)
        elif mode in "bq" and not values:
            for kind in change.lstrip("+"):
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
