"""UNO, blackjack, five-card draw and Texas hold'em for the Sopel IRC bot.

The public interface is the ``casino`` entry point, the chat commands, the ``[casino]`` settings
and the ``sopel-casino`` command. Every module in this package is internal.
"""

from importlib import metadata


def version() -> str:
    return metadata.version("sopel-casino")
