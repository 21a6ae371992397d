"""Showing chat lines, in colour on a terminal and plain in a pipe."""

import os
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.patch_stdout import patch_stdout
from sopel.formatting import plain

from sopel_casino.cli.terminal.channel import CHANNEL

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
