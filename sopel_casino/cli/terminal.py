"""A chat channel in the terminal, for `sopel-casino play`.

`ServerlessBot` is a real Sopel with a stand-in for its connection. A `Channel` has its people, and
turns their typing into a server's lines. The `Screen` shows the chat, in colour on a terminal and
plain in a pipe.
"""

import os
import re
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.patch_stdout import patch_stdout
from sopel.bot import Sopel
from sopel.config import Config
from sopel.formatting import plain
from sopel.irc.abstract_backends import AbstractIRCBackend
from sopel.trigger import PreTrigger

from sopel_casino.app.environment import Environment
from sopel_casino.irc.runtime import ENVIRONMENT, running

Listener = Callable[[str, str, str], None]
"""Gets the command, the target and the text of each PRIVMSG and NOTICE that the bot sends."""

_MESSAGE = re.compile(r"(?:@\S+ )?C?(PRIVMSG|NOTICE) (\S+)(?: \S+)?? :(.*)\r\n", re.S)
CHANNEL_PREFIX = re.compile(r"^\[[#&]\S*\] ")


class _Backend(AbstractIRCBackend):
    def __init__(self, bot: Sopel, listener: Listener, keep_prefix: bool) -> None:
        super().__init__(bot)
        self._keep_prefix = keep_prefix
        self._listener = listener

    def is_connected(self) -> bool:
        return True

    def on_irc_error(self, pretrigger: PreTrigger) -> None:
        """No server, no errors."""

    def run_forever(self) -> None:
        """Lines come in through `ServerlessBot.receive` instead."""

    def irc_send(self, data: bytes) -> None:
        if message := _MESSAGE.fullmatch(data.decode()):
            command, target, text = message.groups()
            if not self._keep_prefix and self.bot.make_identifier(target).is_nick():
                text = CHANNEL_PREFIX.sub("", text)
            self._listener(command, target, text)


class ServerlessBot(Sopel):
    def __init__(
        self,
        config: Config,
        environment: Environment,
        listener: Listener,
        *,
        keep_prefix: bool = False,
    ) -> None:
        """A private line's `[#channel] ` picks a window in an IRC client; a terminal has one."""
        super().__init__(config)  # type: ignore[no-untyped-call]
        self.memory[ENVIRONMENT] = environment
        self.backend = _Backend(self, listener, keep_prefix)

    def receive(self, *lines: str) -> None:
        """Dispatch lines as if from a server, and wait until all that they cause has been said."""
        for line in lines:
            self.on_message(line)
        for thread in self.running_triggers:
            thread.join()
        if runtime := running(self):
            runtime.drain()

    def tick(self) -> None:
        """Check the tables' clocks now, without waiting for Sopel's scheduler."""
        if runtime := running(self):
            runtime.drain()
            runtime.tick()
            runtime.drain()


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
        if text.strip().lower() == "!help":
            text = f"{self._bot.nick}: help"  # the casino answers this; Sopel would list every name
        self._bot.receive(f"{self._source(nick)} PRIVMSG {CHANNEL} :{text}")

    def _source(self, nick: str) -> str:
        """Each has their own, or they would count as connections of one person."""
        return f":{nick}!{self._userhosts.get(nick) or f'{nick}@terminal'}"


# IRC's colour numbers in the terminal's 256-colour palette, which themes leave alone.
_PALETTE = {"00": 231, "01": 16, "02": 26, "03": 28, "04": 160, "06": 91, "08": 220}
_COLOUR = re.compile("\x03(\\d\\d),(\\d\\d)")
_DIM, _BOLD, _RESET = "\x1b[2m", "\x1b[1m", "\x1b[0m"


def is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


class Screen:
    def __init__(self, bot_nick: str, user: str) -> None:
        self._user = user
        self._bot_nick = bot_nick
        self._is_interactive = is_interactive()
        self._in_colour = self._is_interactive and not os.environ.get("NO_COLOR")
        self._lock = threading.Lock()

    def typed_lines(self) -> Iterator[str]:
        if not self._is_interactive:
            for line in sys.stdin.buffer:
                yield line.decode("utf-8-sig", errors="replace").rstrip("\r\n")
            return
        session: PromptSession[str] = PromptSession(erase_when_done=True)
        with patch_stdout(raw=True), suppress(EOFError, KeyboardInterrupt):
            while True:
                yield from session.prompt(f"[{CHANNEL}] ").splitlines()

    def from_bot(self, command: str, target: str, text: str) -> None:
        if target == CHANNEL:
            self.show(f"<{self._bot_nick}>", text)
        else:
            mark = "-" if command == "NOTICE" else "*"
            reader = "" if target == self._user else f" to {target}"
            self.show(f"{mark}{self._bot_nick}{reader}{mark}", text)

    def show(self, speaker: str, text: str) -> None:
        text = text.replace("\u200b", "")
        if self._in_colour:
            text = _COLOUR.sub(_ansi, text).replace("\x02", _BOLD).replace("\x0f", _RESET)
            line = f"{_DIM}{speaker}{_RESET} {text}{_RESET}"
        else:
            line = f"{speaker} {plain(text)}"
        with self._lock, suppress(BrokenPipeError):
            encoding = sys.stdout.encoding or "utf-8"
            print(line.encode(encoding, errors="replace").decode(encoding), flush=True)


def _ansi(match: re.Match[str]) -> str:
    text, background = (_PALETTE.get(number, 244) for number in match.groups())
    return f"\x1b[38;5;{text};48;5;{background}m"
