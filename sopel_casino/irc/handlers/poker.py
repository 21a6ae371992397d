"""Poker's own commands."""

from sopel import plugin
from sopel.bot import SopelWrapper
from sopel.trigger import Trigger

from sopel_casino.irc.commands import command, submit


@command("poker")
@plugin.example(".poker", user_help=True)
@plugin.example(".poker 20", user_help=True)
def poker(bot: SopelWrapper, trigger: Trigger) -> None:
    """Ask for players for five-card draw. Also: an amount, help, stats, top, on, off."""
    submit(bot, trigger, "poker")


@command("keep", digits=True)
@plugin.example(".keep 25")
def keep(bot: SopelWrapper, trigger: Trigger) -> None:
    """Poker: keep the cards at these places and swap the rest."""
    submit(bot, trigger, "keep")


@command("fold")
@plugin.example(".fold")
def fold(bot: SopelWrapper, trigger: Trigger) -> None:
    """Poker: give up the hand."""
    submit(bot, trigger, "fold")
