"""The score commands. In a private message each takes the name of a channel."""

from sopel import plugin
from sopel.bot import SopelWrapper
from sopel.trigger import Trigger

from sopel_casino.irc.commands import command, submit


@command("unowon")
@plugin.example(".unowon", user_help=True)
@plugin.example(".unowon alice", user_help=True)
def unowon(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show someone's UNO points and wins, this month and all time."""
    submit(bot, trigger, "unowon")


@command("unotop10")
@plugin.example(".unotop10", user_help=True)
@plugin.example(".unotop10 games", user_help=True)
def unotop10(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show this month's ten best by UNO points, by wins (games), or at blackjack (21)."""
    submit(bot, trigger, "unotop10")


@command("unotop3last")
@plugin.example(".unotop3last")
def unotop3last(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show last month's three best at UNO."""
    submit(bot, trigger, "unotop3last")


@command("unofast")
@plugin.example(".unofast")
def unofast(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show this month's fastest game of UNO."""
    submit(bot, trigger, "unofast")


@command("unohigh")
@plugin.example(".unohigh")
def unohigh(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show this month's highest single UNO score."""
    submit(bot, trigger, "unohigh")


@command("unostats")
@plugin.example(".unostats")
def unostats(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show this month's UNO records."""
    submit(bot, trigger, "unostats")


@command("unorecords")
@plugin.example(".unorecords")
def unorecords(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show the all-time UNO records."""
    submit(bot, trigger, "unorecords")


@command("unorow")
@plugin.example(".unorow")
def unorow(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show the UNO winning streak now running."""
    submit(bot, trigger, "unorow")


@command("utop")
@plugin.example(".utop", user_help=True)
@plugin.example(".utop alltime wins nearme", user_help=True)
def utop(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show the UNO leaderboard. Takes current, last or alltime, a sort, and nearme."""
    submit(bot, trigger, "utop")


@command("uscore")
@plugin.example(".uscore", user_help=True)
@plugin.example(".uscore alice", user_help=True)
def uscore(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show someone's UNO rank and points in this period."""
    submit(bot, trigger, "uscore")


@command("ustats")
@plugin.example(".ustats", user_help=True)
@plugin.example(".ustats alice alltime", user_help=True)
def ustats(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show someone's UNO statistics for a period."""
    submit(bot, trigger, "ustats")
