"""Commands that work at any table, or take their meaning from its game."""

from sopel import plugin
from sopel.bot import SopelWrapper
from sopel.trigger import Trigger

from sopel_casino.irc.commands import command, submit


@command("join", "jo", alone=["jo"])
@plugin.example(".join", user_help=True)
@plugin.example(".join 50", user_help=True)
def join(bot: SopelWrapper, trigger: Trigger) -> None:
    """Take a seat at the open table. At blackjack, an amount is your bet."""
    submit(bot, trigger, "join")


@command("start")
@plugin.example(".start", user_help=True)
@plugin.example(".start alice bob", user_help=True)
def start(bot: SopelWrapper, trigger: Trigger) -> None:
    """Deal now. With names, start a quick game of UNO between those people."""
    submit(bot, trigger, "start")


@command("ustart")
@plugin.example(".ustart")
def ustart(bot: SopelWrapper, trigger: Trigger) -> None:
    """End the lobby and deal now."""
    submit(bot, trigger, "ustart")


@command("deal")
@plugin.example(".deal")
def deal(bot: SopelWrapper, trigger: Trigger) -> None:
    """Poker: take a seat. UNO and blackjack: deal now."""
    submit(bot, trigger, "deal")


@command("uwait")
@plugin.example(".uwait")
def uwait(bot: SopelWrapper, trigger: Trigger) -> None:
    """Keep the lobby open 30 seconds longer, at most twice."""
    submit(bot, trigger, "wait")


@command("draw", "dr", alone=["dr"], digits=True)
@plugin.example(".draw", user_help=True)
@plugin.example(".draw 14", user_help=True)
def draw(bot: SopelWrapper, trigger: Trigger) -> None:
    """UNO: draw a card. Poker: swap the cards at these places, or none."""
    submit(bot, trigger, "draw")


@command("card")
@plugin.example(".card")
def card(bot: SopelWrapper, trigger: Trigger) -> None:
    """Blackjack: take a card. UNO: show the top card."""
    submit(bot, trigger, "card")


@command("hand", "cards", "ca", alone=["ca"])
@plugin.example(".hand")
def hand(bot: SopelWrapper, trigger: Trigger) -> None:
    """See your hand again."""
    submit(bot, trigger, "hand")


@command("turn", "tu", alone=["tu"])
@plugin.example(".turn")
def turn(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show whose turn it is."""
    submit(bot, trigger, "turn")


@command("status")
@plugin.example(".status")
def status(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show the table as it stands."""
    submit(bot, trigger, "status")


@command("utime", "time", "ti", alone=["ti"])
@plugin.example(".utime")
def utime(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show how long the game has run."""
    submit(bot, trigger, "time")


@command("hint")
@plugin.example(".hint")
def hint(bot: SopelWrapper, trigger: Trigger) -> None:
    """Get a good move and its reason, in private."""
    submit(bot, trigger, "hint")


@command("upause")
@plugin.example(".upause")
def upause(bot: SopelWrapper, trigger: Trigger) -> None:
    """Pause the game for up to ten minutes, or resume it (operators and admins)."""
    submit(bot, trigger, "pause")


@command("leave", "uquit")
@plugin.example(".leave")
def leave(bot: SopelWrapper, trigger: Trigger) -> None:
    """Give up your seat."""
    submit(bot, trigger, "leave")


@command("unoremove")
@plugin.example(".unoremove", user_help=True)
@plugin.example(".unoremove bob", user_help=True)
def unoremove(bot: SopelWrapper, trigger: Trigger) -> None:
    """Give up your seat. Admins can name someone else."""
    submit(bot, trigger, "remove")


@command("stop", "end", "unostop", "ustop")
@plugin.example(".stop")
def stop(bot: SopelWrapper, trigger: Trigger) -> None:
    """Stop the game, or vote to stop it."""
    submit(bot, trigger, "stop")


@command("fair")
@plugin.example(".fair", user_help=True)
@plugin.example(".fair last", user_help=True)
def fair(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show the hash of this game's seed, or the proof of the last game's shuffle."""
    submit(bot, trigger, "fair")


@command("cut")
@plugin.example(".cut banana")
def cut(bot: SopelWrapper, trigger: Trigger) -> None:
    """Stir a word of your own into the coming shuffle."""
    submit(bot, trigger, "cut")


@command("casino")
@plugin.example(".casino", user_help=True)
@plugin.example(".casino me words on", user_help=True)
@plugin.example(".casino set hand_size 5", user_help=True)
def casino(bot: SopelWrapper, trigger: Trigger) -> None:
    """List games. Also: rules, me; for operators set, unset, on, off; for admins merge, grant."""
    submit(bot, trigger, "casino")
