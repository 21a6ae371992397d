"""The wallet commands."""

from sopel import plugin
from sopel.bot import SopelWrapper
from sopel.trigger import Trigger

from sopel_casino.irc.commands import command, submit


@command("chips")
@plugin.example(".chips", user_help=True)
@plugin.example(".chips alice", user_help=True)
def chips(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show your chips, or someone else's."""
    submit(bot, trigger, "chips")


@command("rich")
@plugin.example(".rich")
def rich(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show the ten richest players."""
    submit(bot, trigger, "rich")


@command("daily")
@plugin.example(".daily")
def daily(bot: SopelWrapper, trigger: Trigger) -> None:
    """Collect today's 200 chips."""
    submit(bot, trigger, "daily")


@command("give")
@plugin.example(".give alice 50")
def give(bot: SopelWrapper, trigger: Trigger) -> None:
    """Give some of your winnings to someone in the channel."""
    submit(bot, trigger, "give")
