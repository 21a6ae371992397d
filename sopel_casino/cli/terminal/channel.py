"""The people in the terminal's channel, and what their typing turns into."""

import re

from sopel_casino.cli.terminal.serverless import ServerlessBot

CHANNEL = "#casino"
USER = "you"

HELP = (
    "Type !uno, !blackjack, !poker or !holdem, then !start. /as bob jo speaks as another player; "
    "/join bob and /part bob bring one in and out; /quit leaves."
)

_NICK = re.compile(r"[A-Za-z\[-`{-}][A-Za-z0-9\[-`{-}-]{0,29}")


class NotUnderstood(Exception):
    pass


class Channel:
    def __init__(self, bot: ServerlessBot) -> None:
        self._bot = bot
        self._userhosts = {USER: "player@terminal"}
        nick = bot.nick
        bot.receive(
            f":terminal 001 {nick} :Welcome",
            f"{self._source(nick)} JOIN {CHANNEL}",
            f"{self._source(USER)} JOIN {CHANNEL}",
            f":terminal MODE {CHANNEL} +o {USER}",
            f":terminal 315 {nick} {CHANNEL} :End of WHO",
        )

    def read(self, typed: str) -> tuple[str, str] | None:
        """The speaker and the words of a chat line. Any other line is carried out."""
        if not typed.startswith("/"):
            return (USER, typed) if typed.strip() else None
        command, nick, text = (*typed.split(maxsplit=2), "", "")[:3]
        if command.lower() == "/as" and text:
            self.join(nick)
            return nick, text
        if command.lower() == "/join" and nick:
            self.join(nick)
        elif command.lower() == "/part" and nick in self._bot.users and nick != self._bot.nick:
            self.say(nick, "!leave")  # a part alone would only have the seat held
            self._bot.receive(f"{self._source(nick)} PART {CHANNEL}")
        else:
            raise NotUnderstood(HELP)
        return None

    def join(self, nick: str, userhost: str = "") -> None:
        """`userhost` is the one that a saved table knows them by."""
        if not _NICK.fullmatch(nick) or self._bot.nick == nick:
            raise NotUnderstood(f"{nick!r} cannot be a player's nick.")
        if nick not in self._bot.users:
            self._userhosts.setdefault(nick, userhost)
            self._bot.receive(f"{self._source(nick)} JOIN {CHANNEL}")

    def say(self, nick: str, text: str) -> None:
        self.join(nick)
        self._bot.receive(f"{self._source(nick)} PRIVMSG {CHANNEL} :{text}")

    def _source(self, nick: str) -> str:
        """Each has their own, or they would count as connections of one person."""
        return f":{nick}!{self._userhosts.get(nick) or f'{nick}@terminal'}"
