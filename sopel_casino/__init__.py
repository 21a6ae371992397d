"""UNO, blackjack and five-card draw poker for the Sopel IRC bot.

The public interface is the ``casino`` entry point, the chat commands, the ``[casino]`` settings
and the ``sopel-casino`` command. Every module in this package is internal.
"""
