"""What `op`, who plays and is an operator, can do instead of playing on."""

from tests.support.chat import CHANNEL
from tests.tables.stacks.support import skip_ahead

DAY = 86_400


class Room:
    """A channel that remembers what to undo. `mod` runs it too, and never plays."""

    def __init__(self, chat):
        self.chat, self.target, self.rival = chat, CHANNEL, ""
        self._undo = []
        for nick in ("mod", "bob", "carol"):
            chat.join(nick)
        chat.join("owner", host=chat.source("op").partition("@")[2])  # op's second connection

    def say(self, text, nick="op"):
        if nick in self.chat.members[CHANNEL]:
            self.chat.say(nick, text, self.target)

    def mode(self, change, undo, by="op"):
        self._mode(change, by)
        self._undo.append(lambda: self._mode(undo, "mod"))
        self.chat.wait(1)

    def kick(self, nick, by="op"):
        if nick == "Casino":
            self._undo.append(lambda: self.chat.bot_joins(CHANNEL))
        else:
            self.will_return(nick)
            del self.chat.members[CHANNEL][nick]
        self.chat.feed(f"{self.chat.source(by)} KICK {CHANNEL} {nick} :out")
        self.chat.wait(1)

    def part(self, nick="op"):
        self.will_return(nick)
        self.chat.part(nick)

    def quit(self, nick="op"):
        self.will_return(nick)
        self.chat.quit(nick)

    def rename(self, nick):
        self.chat.rename("op", nick)
        self._undo.append(lambda: self.chat.rename(nick, "op"))

    def restore(self):
        while self._undo:
            self._undo.pop()()
        self._mode("+o op", "mod")
        self.chat.wait(1)

    def sit_out_the_hold(self):
        skip_ahead(self.chat, 63)

    def sit_out_a_day(self):
        self.chat.now += DAY
        self.chat.wait(1)

    def _mode(self, change, by):
        self.chat.feed(f"{self.chat.source(by)} MODE {CHANNEL} {change}")

    def will_return(self, nick):
        self._undo.append(lambda: self.chat.join(nick))


def ban(room, nick, by="op"):
    room.mode(f"+b {nick}!*@*", f"-b {nick}!*@*", by)


def moderate(room):
    room.mode("+mv Casino", "-mv Casino")


def pause(room):
    room.say("!upause")


def leave(room):
    room.say("!leave")


def ban_oneself(room):
    room.mode("-o+b op op!*@*", "-b op!*@*")


def rename_into_a_ban(room):
    room.mode("-o+b op troll*!*@*", "-b troll*!*@*", by="mod")
    room.rename("trollop")


def lock_out(room):
    room.quit(room.rival)
    room.mode("+i", "-i")


def kick_under_cover(room):
    room.mode("+m", "-m", by="mod")
    room.kick(room.rival)
    room.mode("-m", "-m", by="mod")


def wear_out(room):
    moderate(room)
    room.quit(room.rival)
    room.mode("-m", "-m")


def kick_unseen(room):
    room.kick("Casino")
    del room.chat.members[CHANNEL][room.rival]
    room.will_return(room.rival)
    room.chat.bot_joins(CHANNEL)


def come_back_without_voice(room):
    room.mode("+mvvv Casino bob carol", "-mvvv Casino bob carol", by="mod")
    room.part()
    room.chat.join("op")
    room.chat.wait(1)


def kick(room):
    room.kick(room.rival)


def restart(room):
    room.chat.restart()


DETOURS = {
    "pause twice": [pause, pause, pause, pause],
    "skip": [lambda room: room.say("!skip")],
    "part": [Room.part],
    "quit": [Room.quit],
    "+m": [moderate],
    "mute the bot": [lambda room: room.mode("+m", "-m")],
    "kick the bot": [lambda room: room.kick("Casino")],
    "kick": [kick],
    "quiet": [lambda room: ban(room, room.rival)],
    "restart": [restart],
}
"""Undone at once, after which the game must end as it would have."""

STAKED_DETOURS = {
    "stop": [lambda room: room.say("!stop")],
    "stop as another": [lambda room: room.say("!stop", "owner")],
    "remove as another": [lambda room: room.say(f"!unoremove {room.rival}", "owner")],
}

WALKOUTS = {
    "quit": [Room.quit],
    "part": [Room.part],
    "quit and restart": [Room.quit, restart],
    "leave and stop": [leave, lambda room: room.say("!stop")],
    "leave in a pause": [pause, leave, pause],
    "kick oneself": [lambda room: room.kick("op")],
    "ban oneself": [ban_oneself],
    "rename into a ban": [rename_into_a_ban],
}
"""Kept up until a held seat has run out."""

FREE_WALKOUTS = {
    "stop": [lambda room: room.say("!stop")],
    "stop in a pause": [pause, leave, lambda room: room.say("!stop")],
}

SHUTOUTS = {
    "kick": [kick],
    "kick as another": [lambda room: room.kick(room.rival, by="owner")],
    "kick and restart": [kick, restart],
    "kick and leave": [kick, leave],
    "kick and quit": [kick, Room.quit],
    "kick in a pause": [pause, kick, pause],
    "kick under another's +m": [kick_under_cover],
    "kick while the bot is out": [kick_unseen],
    "quiet": [lambda room: ban(room, room.rival)],
    "lock out": [lock_out],
    "+m until the rival quits": [wear_out],
}
"""Likewise, but it is the rival who cannot play."""

BLOCKADES = {
    "+m": [moderate],
    "mute the bot": [lambda room: room.mode("+m", "-m")],
    "kick the bot": [lambda room: room.kick("Casino")],
    "+m in a pause": [pause, moderate],
    "come back without voice": [come_back_without_voice],
}
"""Kept up for a day."""
