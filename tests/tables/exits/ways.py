"""What `op`, who plays and is an operator, can do to the channel or instead of playing on."""

from tests.support.chat import CHANNEL
from tests.tables.moves import BOT
from tests.tables.series.support import skip_ahead

DAY = 86_400


class Room:
    """A channel that remembers what to undo. `mod` runs it too, and never plays."""

    def __init__(self, chat):
        self.chat, self.target, self.rival, self.muted = chat, CHANNEL, "", set()
        self.address = ""
        """Of the table that `op` plays at, if there are others."""
        self._undo = []
        for nick in ("mod", "bob", "carol"):
            chat.join(nick)
        chat.join("owner", host=chat.source("op").partition("@")[2])  # op's second connection

    def say(self, text, nick="op"):
        if nick in self.chat.members[CHANNEL]:
            self.chat.say(nick, text, BOT if nick in self.muted else self.target)

    def mode(self, change, by="op"):
        self._mode(change, by)
        self._undo.append(lambda: self._mode(change.replace("+", "-"), "mod"))
        self.chat.wait(1)

    def kick(self, nick, by="op"):
        """The reason names a bystander, as ChanServ names the person who asked."""
        if nick == BOT:
            self._undo.append(lambda: self.chat.bot_joins(CHANNEL))
        else:
            self.will_return(nick)
            del self.chat.members[CHANNEL][nick]
        bystander = "bob" if nick == "carol" else "carol"
        self.chat.feed(f"{self.chat.source(by)} KICK {CHANNEL} {nick} :too slow ({bystander})")
        self.chat.wait(1)

    def part(self, nick="op"):
        self.will_return(nick)
        self.chat.part(nick)

    def quit(self, nick="op"):
        self.will_return(nick)
        self.chat.quit(nick)

    def will_return(self, nick):
        self._undo.append(lambda: self.chat.join(nick))

    def restore(self):
        while self._undo:
            self._undo.pop()()
        self.muted.clear()
        self._mode("+o op", "mod")
        self.chat.wait(1)

    def sit_out_the_hold(self):
        skip_ahead(self.chat, 63)

    def sit_out_a_day(self):
        self.chat.now += DAY
        self.chat.wait(1)

    def _mode(self, change, by):
        if change in ("+m", "-m"):  # the bot has no voice
            self.chat.refuse(CHANNEL, only=lambda line: change == "+m")
        self.chat.feed(f"{self.chat.source(by)} MODE {CHANNEL} {change}")


def say(text, nick="op"):
    return lambda room: room.say(text.format(rival=room.rival, table=room.address), nick)


def mode(change, by="op"):
    return lambda room: room.mode(change.format(rival=room.rival), by)


def kick(nick="", by="op"):
    return lambda room: room.kick(nick or room.rival, by)


def rival_quits(room):
    room.quit(room.rival)


def rival_is_kicked_unseen(room):
    del room.chat.members[CHANNEL][room.rival]
    room.will_return(room.rival)
    room.chat.bot_joins(CHANNEL)


def restart(room):
    room.chat.restart()


pause, leave, stop = say("!upause"), say("!leave"), say("!stop")

SHUTOUTS = {
    "kick": [kick()],
    "kick by an outsider": [kick(by="mod")],
    "kick by ChanServ": [kick(by="ChanServ")],
    "kick and restart": [kick(), restart],
    "kick and leave": [kick(), leave],
    "kick and quit": [kick(), Room.quit],
    "kick in a pause": [pause, kick(), pause],
    "kick while the bot is muted": [mode("+m", "mod"), kick(), mode("-m", "mod")],
    "kick while the bot is out": [kick(BOT), rival_is_kicked_unseen],
    "ban": [mode("+b $x:*nobody-can-match*"), rival_quits],
    "ban by an outsider": [rival_quits, mode("+b {rival}!*@*", "mod")],
    "+i": [rival_quits, mode("+i")],
    "+k": [mode("+k secret"), rival_quits],
}
"""The rival is out of the channel, and stays out until the hold is over."""

BLOCKADES = {
    "mute the bot": [mode("+m")],
    "mute the bot in a pause": [pause, mode("+m")],
    "kick the bot": [kick(BOT)],
}
"""Kept up for a day."""

GAGS = {
    "+b": [mode("+b {rival}!*@*")],
    "+M": [mode("+M")],
    "+m": [mode("+vm Casino")],
}
"""The rival cannot speak in the channel for the rest of the game."""

DETOURS = {
    "pause twice": [pause] * 4,
    "skip": [say("!skip")],
    "part": [Room.part],
    "quit": [Room.quit],
    "mute the bot": [mode("+m")],
    "kick the bot": [kick(BOT)],
    "kick": [kick()],
    "restart": [restart],
}
"""Undone at once."""

STAKED_DETOURS = {
    "stop": [stop],
    "stop as another": [say("!stop {table}", "owner")],
    "remove as another": [say("!unoremove {rival}", "owner")],
}

WALKOUTS = {
    "quit": [Room.quit],
    "part": [Room.part],
    "quit and restart": [Room.quit, restart],
    "leave and stop": [leave, stop, say("!stop {table}")],
    "leave in a pause": [pause, leave, pause],
    "kick oneself": [kick("op")],
    "ban oneself": [mode("+b op!*@*"), Room.part],
    "lock oneself out": [mode("+i"), Room.quit],
}
"""Kept up until the hold is over."""

FREE_WALKOUTS = {"stop": [stop], "stop in a pause": [pause, leave, stop]}
