"""UNO, blackjack, five-card draw and Texas hold'em"""

from sopel.bot import Sopel
from sopel.config import Config

from sopel_casino import config, wizard
from sopel_casino.core.log import LOGGER
from sopel_casino.irc.handlers import commands
from sopel_casino.irc.handlers.events import *  # noqa: F403
from sopel_casino.irc.runtime import RUNTIME, Runtime

# Sopel registers only the handlers that are names in this module.
_HANDLERS = commands.handlers()
globals().update(_HANDLERS)


def configure(settings: Config) -> None:
    wizard.ask_owner(settings)


def setup(bot: Sopel) -> None:
    runtime = Runtime(bot)
    for warning in config.warnings(bot.settings):
        LOGGER.warning("%s", warning)
    commands.document(_HANDLERS, runtime.casino.services.voice(None))
    runtime.start()
    bot.memory[RUNTIME] = runtime


def shutdown(bot: Sopel) -> None:
    if runtime := bot.memory.pop(RUNTIME, None):
        runtime.close()
