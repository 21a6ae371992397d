"""A real Sopel with a stand-in for its connection."""

from collections.abc import Callable

from sopel.bot import Sopel
from sopel.config import Config
from sopel.irc.abstract_backends import AbstractIRCBackend
from sopel.trigger import PreTrigger

from sopel_casino.app.surroundings import Surroundings
from sopel_casino.irc.runtime import SURROUNDINGS, running

Listener = Callable[[str, str, str], None]
"""Gets the command, the target and the text of each PRIVMSG and NOTICE that the bot sends."""


class _Backend(AbstractIRCBackend):
    def __init__(self, bot: Sopel, listener: Listener) -> None:
        super().__init__(bot)
        self._listener = listener

    def is_connected(self) -> bool:
        return True

    def on_irc_error(self, pretrigger: PreTrigger) -> None:
        """No server, no errors."""

    def run_forever(self) -> None:
        """Lines come in through `ServerlessBot.receive` instead."""

    def irc_send(self, data: bytes) -> None:
        head, _, text = data.decode().rstrip("\r\n").partition(" :")
        command, _, target = head.partition(" ")
        if command in ("PRIVMSG", "NOTICE"):
            self._listener(command, target, text)


class ServerlessBot(Sopel):
    def __init__(self, config: Config, surroundings: Surroundings, listener: Listener) -> None:
        super().__init__(config)  # type: ignore[no-untyped-call]
        self.memory[SURROUNDINGS] = surroundings
        self.backend = _Backend(self, listener)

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
