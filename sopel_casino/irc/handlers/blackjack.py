"""Blackjack's own commands."""

from sopel import plugin
from sopel.bot import SopelWrapper
from sopel.trigger import Trigger

from sopel_casino.irc.commands import command, submit


@command("blackjack")
@plugin.example(".blackjack", user_help=True)
@plugin.example(".blackjack 50", user_help=True)
@plugin.example(".blackjack duel", user_help=True)
def blackjack(bot: SopelWrapper, trigger: Trigger) -> None:
    """Open a blackjack table. Also: an amount, duel, help, stats, top, version, on, off."""
    submit(bot, trigger, "blackjack")


@command("hit")
@plugin.example(".hit")
def hit(bot: SopelWrapper, trigger: Trigger) -> None:
    """Blackjack: take a card."""
    submit(bot, trigger, "hit")


@command("enough", "stand")
@plugin.example(".enough")
def stand(bot: SopelWrapper, trigger: Trigger) -> None:
    """Blackjack: finish your hand."""
    submit(bot, trigger, "stand")


@command("double")
@plugin.example(".double")
def double(bot: SopelWrapper, trigger: Trigger) -> None:
    """Blackjack: double your bet and take exactly one more card."""
    submit(bot, trigger, "double")


@command("split")
@plugin.example(".split")
def split(bot: SopelWrapper, trigger: Trigger) -> None:
    """Blackjack: play two cards of equal value as two hands."""
    submit(bot, trigger, "split")


@command("surrender")
@plugin.example(".surrender")
def surrender(bot: SopelWrapper, trigger: Trigger) -> None:
    """Blackjack: give up your first two cards for half your bet."""
    submit(bot, trigger, "surrender")
