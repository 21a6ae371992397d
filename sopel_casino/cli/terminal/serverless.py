"""A real Sopel with a stand-in for its connection."""

import re
from collections.abc import Callable

from sopel.bot import Sopel
from sopel.config import Config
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
