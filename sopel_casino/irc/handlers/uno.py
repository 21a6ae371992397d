"""UNO's own commands."""

from sopel import plugin
from sopel.bot import SopelWrapper
from sopel.trigger import Trigger

from sopel_casino.irc.commands import command, submit
from sopel_casino.text import clean

_COLOURS = ("red", "green", "blue", "yellow")


@command("uno")
@plugin.example(".uno", user_help=True)
@plugin.example(".uno official 20", user_help=True)
def uno(bot: SopelWrapper, trigger: Trigger) -> None:
    """Open or join a game of UNO, or call UNO in one. Also: a preset, an amount, on, off."""
    submit(bot, trigger, "uno")


@command("ujoin")
@plugin.example(".ujoin")
def ujoin(bot: SopelWrapper, trigger: Trigger) -> None:
    """Open a game of UNO under the official rules, or join the open one."""
    submit(bot, trigger, "ujoin")


@command("aijoin")
@plugin.example(".aijoin", user_help=True)
@plugin.example(".aijoin simple", user_help=True)
def aijoin(bot: SopelWrapper, trigger: Trigger) -> None:
    """Seat the computer: random, simple or expert."""
    submit(bot, trigger, "aijoin")


@command("unocmds")
@plugin.example(".unocmds")
def unocmds(bot: SopelWrapper, trigger: Trigger) -> None:
    """List the UNO commands."""
    submit(bot, trigger, "unocmds")


@command("play", "use", "pl", leading=["pl"])
@plugin.example(".play b4", user_help=True)
@plugin.example(".play wild red", user_help=True)
def play(bot: SopelWrapper, trigger: Trigger) -> None:
    """Play an UNO card."""
    submit(bot, trigger, "play")


@command("pass", "pa", alone=["pa"])
@plugin.example(".pass")
def pass_turn(bot: SopelWrapper, trigger: Trigger) -> None:
    """End your UNO turn after drawing."""
    submit(bot, trigger, "pass")


@command("colour", "color", "co", alone=_COLOURS, leading=["co"])
@plugin.example(".colour blue")
def colour(bot: SopelWrapper, trigger: Trigger) -> None:
    """Pick the colour for your wild card."""
    said = clean(trigger.plain).lower()
    submit(bot, trigger, "colour", unless_given=said if said in _COLOURS else "")


@command("call", alone=["uno", "uno!", "uno!!", "uno!!!"])
@plugin.example(".call")
def call(bot: SopelWrapper, trigger: Trigger) -> None:
    """Call UNO, with two cards or one."""
    submit(bot, trigger, "call")


@command("challenge")
@plugin.example(".challenge")
def challenge(bot: SopelWrapper, trigger: Trigger) -> None:
    """Challenge a missed UNO call or a Wild Draw Four."""
    submit(bot, trigger, "challenge")


@command("upcard", "cd", alone=["cd"])
@plugin.example(".upcard")
def upcard(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show the top UNO card."""
    submit(bot, trigger, "top")


@command("od", alone=["od"])
@plugin.example(".od")
def order(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show the order of play in UNO."""
    submit(bot, trigger, "order")


@command("count", "ct", alone=["ct"])
@plugin.example(".count")
def count(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show how many UNO cards each player holds."""
    submit(bot, trigger, "count")


@command("st", alone=["st"])
@plugin.example(".st")
def card_statistics(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show this UNO game's card statistics."""
    submit(bot, trigger, "stats")
