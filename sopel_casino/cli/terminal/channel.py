"""The people in the terminal's channel, and what their typing turns into."""

import re
from collections.abc import Mapping

from sopel_casino.cli.terminal.serverless import ServerlessBot

CHANNEL = "#casino"
FORMER_USER = "you"
"""What saved games and scores may still call the user."""

HELP = (
    "Type !uno, !blackjack, !poker or !holdem, then !start. /as bob jo speaks as another player; "
    "/join bob and /part bob bring one in and out; /quit leaves."
)

_NICK = re.compile(r"[A-Za-z\[-`{-}][A-Za-z0-9\[-`{-}-]{0,29}")


class NotUnderstood(Exception):
    pass


def is_player_nick(nick: str, bot_nick: str) -> bool:
    return bool(_NICK.fullmatch(nick)) and nick.lower() != bot_nick.lower()


class Channel:
    def __init__(self, bot: ServerlessBot, user: str) -> None:
        self._bot = bot
        self._user = user
        self._userhosts: dict[str, str] = {}
        nick = bot.nick
        bot.receive(
            f":terminal 001 {nick} :Welcome",
            f"{self._source(nick)} JOIN {CHANNEL}",
            f":terminal 315 {nick} {CHANNEL} :End of WHO",
        )

    def gather(self, seated: Mapping[str, str]) -> None:
        """Bring in the user and those in a saved game, each nick at the user@host that it had."""
        self._userhosts.update(seated)
        arrivals = list(seated)
        if self._user not in seated and FORMER_USER not in seated:
            arrivals.append(self._user)
        self._bot.receive(*(f"{self._source(nick)} JOIN {CHANNEL}" for nick in arrivals))
        self._bot.tick()
        if self._user not in arrivals:
            self._userhosts[self._user] = seated[FORMER_USER]
            self._bot.receive(f"{self._source(FORMER_USER)} NICK {self._user}")
        self._bot.receive(f":terminal MODE {CHANNEL} +o {self._user}")

    def read(self, typed: str) -> tuple[str, str] | None:
        """The speaker and the words of a chat line. Any other line is carried out."""
        if not typed.startswith("/"):
            return (self._user, typed) if typed.strip() else None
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

    def join(self, nick: str) -> None:
        if not is_player_nick(nick, self._bot.nick):
            raise NotUnderstood(f"{nick!r} cannot be a player's nick.")
        if nick not in self._bot.users:
            self._bot.receive(f"{self._source(nick)} JOIN {CHANNEL}")

    def say(self, nick: str, text: str) -> None:
        self.join(nick)
        self._bot.receive(f"{self._source(nick)} PRIVMSG {CHANNEL} :{text}")

    def _source(self, nick: str) -> str:
        """Each has their own, or they would count as connections of one person."""
        return f":{nick}!{self._userhosts.get(nick) or f'{nick}@terminal'}"
