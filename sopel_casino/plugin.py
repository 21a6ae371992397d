"""UNO, blackjack, five-card draw and Texas hold'em

Every command is a function here, and its docstring is its text in Sopel's `help`. Handlers run on
Sopel's read loop, so each only queues a request. One worker thread serves the queue: it finds the
table, makes the move, saves it, and then says what happened. docs/architecture.md follows a move.
"""

from typing import Any

from sopel import plugin
from sopel.bot import Sopel, SopelWrapper
from sopel.config import Config
from sopel.tools import events
from sopel.trigger import Trigger

from sopel_casino import config
from sopel_casino.core.log import LOGGER
from sopel_casino.irc.commands import CommandSet
from sopel_casino.irc.feedback import MASK_NUMERICS, NUMERICS
from sopel_casino.irc.people import OBSERVED
from sopel_casino.irc.runtime import RUNTIME, Runtime, running

CAP_BATCH = plugin.capability("batch")
"""With it, a bouncer marks what it plays back."""

commands = CommandSet()


def configure(settings: Config) -> None:
    config.ask_owner(settings)


def setup(bot: Sopel) -> None:
    runtime = Runtime(bot)
    for warning in config.warnings(bot.settings):
        LOGGER.warning("%s", warning)
    commands.translate_help(runtime.casino.services.voice(None))
    runtime.start()
    bot.memory[RUNTIME] = runtime


def shutdown(bot: Sopel) -> None:
    if runtime := bot.memory.pop(RUNTIME, None):
        runtime.close()


@plugin.interval(1)
@plugin.thread(False)
def check_timeouts(bot: Sopel) -> None:
    """Lobbies deal, slow players are warned and turns run out."""
    if runtime := running(bot):
        runtime.tick()


@plugin.rule(r".+")
@plugin.allow_bots
@plugin.thread(False)
def read_relayed_line(bot: SopelWrapper, trigger: Trigger) -> None:
    """`<dana> !uno` from a bridge's bot is read like `!uno` from dana.

    It stands first, so that the other handlers find such a line taken.
    """
    line = (runtime := running(bot)) and runtime.unwrap(trigger)
    if line and (handler := commands.handler_for(bot, line)):
        handler(bot, line)


@plugin.rule(r".+")
@plugin.example("pl b4")
@plugin.example("dr")
@plugin.example("!uno")
@plugin.example("!draw14")
@plugin.thread(False)
def read_line(bot: SopelWrapper, trigger: Trigger) -> None:
    """The commands below also answer to `!`, through formatting codes, and as bare words."""
    if handler := commands.handler_for(bot, trigger):
        handler(bot, trigger)


# Opening a table


@commands.add
@plugin.command("uno")
@plugin.example(".uno slow 12h", user_help=True)
@plugin.example(".uno official 20", user_help=True)
@plugin.example(".uno", user_help=True)
def uno(bot: SopelWrapper, trigger: Trigger) -> None:
    # TRANSLATORS: Keep `help` `on` `off`.
    """Open or join a game of UNO, or call UNO in one. Add help to learn it, or a number to bet
    that many chips. Operators add on or off."""
    commands.submit(bot, trigger, "uno")


@commands.add
@plugin.command("ujoin")
@plugin.example(".ujoin")
def ujoin(bot: SopelWrapper, trigger: Trigger) -> None:
    """Open a game of UNO under the official rules, or join the open one."""
    commands.submit(bot, trigger, "ujoin")


@commands.add
@plugin.command("unocmds", "unohelp", "uhelp")
@plugin.example(".unocmds")
def unocmds(bot: SopelWrapper, trigger: Trigger) -> None:
    """Say how UNO is played, and where its commands are listed."""
    commands.submit(bot, trigger, "uno help")


@commands.add
@plugin.command("blackjack", "bj")
@plugin.example(".blackjack duel", user_help=True)
@plugin.example(".blackjack 50", user_help=True)
@plugin.example(".blackjack", user_help=True)
def blackjack(bot: SopelWrapper, trigger: Trigger) -> None:
    # TRANSLATORS: Keep `duel` `help` `stats` `top` `version` `on` `off`.
    """Open a blackjack table. Also: an amount to bet, duel, help, stats, top, version, on, off."""
    commands.submit(bot, trigger, "blackjack")


@commands.add
@plugin.command("poker")
@plugin.example(".poker 20", user_help=True)
@plugin.example(".poker", user_help=True)
def poker(bot: SopelWrapper, trigger: Trigger) -> None:
    # TRANSLATORS: Keep `help` `stats` `top` `on` `off`.
    """Open a table of five-card draw. Also: an amount for a pot, help, stats, top, on, off."""
    commands.submit(bot, trigger, "poker")


@commands.add
@plugin.command("holdem")
@plugin.example(".holdem tournament 100", user_help=True)
@plugin.example(".holdem 500 10/20", user_help=True)
@plugin.example(".holdem 500", user_help=True)
@plugin.example(".holdem", user_help=True)
def holdem(bot: SopelWrapper, trigger: Trigger) -> None:
    # TRANSLATORS: Keep `tournament` `help` `stats` `top`.
    """Open a free Texas hold'em table. Also: a buy-in and blinds, tournament, help, stats, top."""
    commands.submit(bot, trigger, "holdem")


# Tournaments


@commands.add
@plugin.command("tournament")
@plugin.example(".tournament uno every friday 20:00", user_help=True)
@plugin.example(".tournament holdem 100", user_help=True)
@plugin.example(".tournament uno", user_help=True)
@plugin.example(".tournament", user_help=True)
def tournament(bot: SopelWrapper, trigger: Trigger) -> None:
    # TRANSLATORS: Keep `uno` `holdem` `cancel`.
    """Show the standings, or what is next. Also: uno or holdem, an entry and a time; cancel."""
    commands.submit(bot, trigger, "tournament")


@commands.add
@plugin.command("enter")
@plugin.example(".enter holdem", user_help=True)
@plugin.example(".enter", user_help=True)
def enter(bot: SopelWrapper, trigger: Trigger) -> None:
    """Sign up for the next tournament, or for the next of a game or on a weekday."""
    commands.submit(bot, trigger, "enter")


@commands.add
@plugin.command("withdraw")
@plugin.example(".withdraw", user_help=True)
def withdraw(bot: SopelWrapper, trigger: Trigger) -> None:
    """Take back your entry before a tournament starts."""
    commands.submit(bot, trigger, "withdraw")


@commands.add
@plugin.command("champions")
@plugin.example(".champions", user_help=True)
def champions(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show who has won the latest tournaments and periods here."""
    commands.submit(bot, trigger, "champions")


# Before the deal


@commands.add
@plugin.command("join", "jo")
@plugin.example(".join table 2", user_help=True)
@plugin.example(".join 50", user_help=True)
@plugin.example(".join", user_help=True)
def join(bot: SopelWrapper, trigger: Trigger) -> None:
    """Take a seat, now or in the next hand. Against the dealer, an amount is your bet."""
    commands.submit(bot, trigger, "join")


@commands.add
@plugin.command("start")
@plugin.example(".start alice bob", user_help=True)
@plugin.example(".start", user_help=True)
def start(bot: SopelWrapper, trigger: Trigger) -> None:
    """Deal now. With names, start a quick game between those people."""
    commands.submit(bot, trigger, "start")


@commands.add
@plugin.command("ustart")
@plugin.example(".ustart")
def ustart(bot: SopelWrapper, trigger: Trigger) -> None:
    """End the lobby and deal now."""
    commands.submit(bot, trigger, "ustart")


@commands.add
@plugin.command("deal")
@plugin.example(".deal")
def deal(bot: SopelWrapper, trigger: Trigger) -> None:
    """Deal now. At five-card draw, take a seat instead."""
    commands.submit(bot, trigger, "deal")


@commands.add
@plugin.command("uwait", "wait")
@plugin.example(".uwait")
def uwait(bot: SopelWrapper, trigger: Trigger) -> None:
    """Keep the lobby open 30 seconds longer, at most twice."""
    commands.submit(bot, trigger, "uwait")


@commands.add
@plugin.command("aijoin", "aichallenge", "aisummon")
@plugin.example(".aijoin expert 3", user_help=True)
@plugin.example(".aijoin simple", user_help=True)
@plugin.example(".aijoin", user_help=True)
def aijoin(bot: SopelWrapper, trigger: Trigger) -> None:
    # TRANSLATORS: Keep `random` `simple` `expert`.
    """Seat the computer, or several: random, simple or expert."""
    commands.submit(bot, trigger, "aijoin")


@commands.add
@plugin.command("cut")
@plugin.example(".cut banana")
def cut(bot: SopelWrapper, trigger: Trigger) -> None:
    """Stir a word of your own into the coming shuffle."""
    commands.submit(bot, trigger, "cut")


# Moves. Where games share a word, the table's own game says what it means


@commands.add
@plugin.command("play", "use", "pl", "uplay")
@plugin.example(".play wild red", user_help=True)
@plugin.example(".play b4", user_help=True)
def play(bot: SopelWrapper, trigger: Trigger) -> None:
    """Play an UNO card."""
    commands.submit(bot, trigger, "play")


@commands.add
@plugin.command("draw", "dr")
@plugin.example(".draw 14", user_help=True)
@plugin.example(".draw", user_help=True)
def draw(bot: SopelWrapper, trigger: Trigger) -> None:
    """UNO and blackjack: draw a card. Poker: swap the cards at these places, or none."""
    commands.submit(bot, trigger, "draw")


@commands.add
@plugin.command("pass", "pa")
@plugin.example(".pass")
def pass_(bot: SopelWrapper, trigger: Trigger) -> None:
    """End your UNO turn after drawing."""
    commands.submit(bot, trigger, "pass")


@commands.add
@plugin.command("colour", "color", "co", "ucolour", "ucolor")
@plugin.example(".colour blue")
def colour(bot: SopelWrapper, trigger: Trigger) -> None:
    """Pick the colour for your wild card."""
    commands.submit(bot, trigger, "colour")


@commands.add
@plugin.command("call")
@plugin.example(".call")
def call(bot: SopelWrapper, trigger: Trigger) -> None:
    """Call UNO, with two cards or one. Hold'em: match the bet, or check if there is none."""
    commands.submit(bot, trigger, "call")


@commands.add
@plugin.command("challenge", "uchallenge")
@plugin.example(".challenge")
def challenge(bot: SopelWrapper, trigger: Trigger) -> None:
    """Challenge a missed UNO call or a Wild Draw Four."""
    commands.submit(bot, trigger, "challenge")


@commands.add
@plugin.command("card")
@plugin.example(".card")
def card(bot: SopelWrapper, trigger: Trigger) -> None:
    """Blackjack: take a card. UNO: show the top card."""
    commands.submit(bot, trigger, "card")


@commands.add
@plugin.command("hit")
@plugin.example(".hit")
def hit(bot: SopelWrapper, trigger: Trigger) -> None:
    """Blackjack: take a card."""
    commands.submit(bot, trigger, "hit")


@commands.add
@plugin.command("enough", "stand")
@plugin.example(".enough")
def enough(bot: SopelWrapper, trigger: Trigger) -> None:
    """Blackjack: finish your hand."""
    commands.submit(bot, trigger, "enough")


@commands.add
@plugin.command("double")
@plugin.example(".double")
def double(bot: SopelWrapper, trigger: Trigger) -> None:
    """Blackjack: double your bet and take exactly one more card."""
    commands.submit(bot, trigger, "double")


@commands.add
@plugin.command("split")
@plugin.example(".split")
def split(bot: SopelWrapper, trigger: Trigger) -> None:
    """Blackjack: play two cards of equal value as two hands."""
    commands.submit(bot, trigger, "split")


@commands.add
@plugin.command("surrender")
@plugin.example(".surrender")
def surrender(bot: SopelWrapper, trigger: Trigger) -> None:
    """Blackjack: give up your first two cards for half your bet."""
    commands.submit(bot, trigger, "surrender")


@commands.add
@plugin.command("insure")
@plugin.example(".insure")
def insure(bot: SopelWrapper, trigger: Trigger) -> None:
    """Blackjack: bet half as much again that the dealer's ace is a natural."""
    commands.submit(bot, trigger, "insure")


@commands.add
@plugin.command("no")
@plugin.example(".no")
def no(bot: SopelWrapper, trigger: Trigger) -> None:
    """Blackjack: decline insurance."""
    commands.submit(bot, trigger, "no")


@commands.add
@plugin.command("keep")
@plugin.example(".keep 25")
def keep(bot: SopelWrapper, trigger: Trigger) -> None:
    """Poker: keep the cards at these places and swap the rest."""
    commands.submit(bot, trigger, "keep")


@commands.add
@plugin.command("fold")
@plugin.example(".fold")
def fold(bot: SopelWrapper, trigger: Trigger) -> None:
    """Poker: give up the hand."""
    commands.submit(bot, trigger, "fold")


@commands.add
@plugin.command("check")
@plugin.example(".check")
def check(bot: SopelWrapper, trigger: Trigger) -> None:
    """Hold'em: stay in without betting."""
    commands.submit(bot, trigger, "check")


@commands.add
@plugin.command("check/fold")
@plugin.example(".check/fold")
def check_or_fold(bot: SopelWrapper, trigger: Trigger) -> None:
    """Hold'em: on your turn, check if that is free, and fold if not."""
    commands.submit(bot, trigger, "check/fold")


@commands.add
@plugin.command("bet")
@plugin.example(".bet half", user_help=True)
@plugin.example(".bet 40", user_help=True)
@plugin.example(".bet 30", user_help=True)
def bet(bot: SopelWrapper, trigger: Trigger) -> None:
    """Play the next hand with this bet. Hold'em: bet this much."""
    commands.submit(bot, trigger, "bet")


@commands.add
@plugin.command("raise")
@plugin.example(".raise pot", user_help=True)
@plugin.example(".raise by 40", user_help=True)
@plugin.example(".raise 100", user_help=True)
def raise_(bot: SopelWrapper, trigger: Trigger) -> None:
    """Hold'em: raise to this much."""
    commands.submit(bot, trigger, "raise")


@commands.add
@plugin.command("allin")
@plugin.example(".allin")
def allin(bot: SopelWrapper, trigger: Trigger) -> None:
    """Hold'em: bet all your chips."""
    commands.submit(bot, trigger, "allin")


@commands.add
@plugin.command("show")
@plugin.example(".show")
def show(bot: SopelWrapper, trigger: Trigger) -> None:
    """Hold'em: show a hand that won unseen, or was mucked."""
    commands.submit(bot, trigger, "show")


# Questions about the game


@commands.add
@plugin.command("hand", "cards", "ca", "uhand", "ucards")
@plugin.example(".hand")
def hand(bot: SopelWrapper, trigger: Trigger) -> None:
    """See your hand again."""
    commands.submit(bot, trigger, "hand")


@commands.add
@plugin.command("turn", "tu", "uturn")
@plugin.example(".turn")
def turn(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show whose turn it is."""
    commands.submit(bot, trigger, "turn")


@commands.add
@plugin.command("status")
@plugin.example(".status")
def status(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show the table as it stands."""
    commands.submit(bot, trigger, "status")


@commands.add
@plugin.command("upcard", "cd", "ucard", "uupcard")
@plugin.example(".upcard")
def upcard(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show the top UNO card."""
    commands.submit(bot, trigger, "upcard")


@commands.add
@plugin.command("od")
@plugin.example(".od")
def od(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show the order of play in UNO."""
    commands.submit(bot, trigger, "od")


@commands.add
@plugin.command("count", "ct", "counts", "ucount")
@plugin.example(".count")
def count(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show how many UNO cards each player holds."""
    commands.submit(bot, trigger, "count")


@commands.add
@plugin.command("st")
@plugin.example(".st")
def st(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show this UNO game's card statistics."""
    commands.submit(bot, trigger, "st")


@commands.add
@plugin.command("stacks")
@plugin.example(".stacks")
def stacks(bot: SopelWrapper, trigger: Trigger) -> None:
    """Hold'em: show everyone's chips."""
    commands.submit(bot, trigger, "stacks")


@commands.add
@plugin.command("pot")
@plugin.example(".pot")
def pot(bot: SopelWrapper, trigger: Trigger) -> None:
    """Hold'em: show the board and the pots."""
    commands.submit(bot, trigger, "pot")


@commands.add
@plugin.command("utime", "time", "ti")
@plugin.example(".utime")
def utime(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show how long the game has run."""
    commands.submit(bot, trigger, "utime")


@commands.add
@plugin.command("hint")
@plugin.example(".hint")
def hint(bot: SopelWrapper, trigger: Trigger) -> None:
    """Get a good move and its reason, in private."""
    commands.submit(bot, trigger, "hint")


# Staying and going


@commands.add
@plugin.command("again")
@plugin.example(".again")
def again(bot: SopelWrapper, trigger: Trigger) -> None:
    """Sit for another hand of the same game, rules and stake."""
    commands.submit(bot, trigger, "again")


@commands.add
@plugin.command("auto")
@plugin.example(".auto off", user_help=True)
@plugin.example(".auto 25", user_help=True)
@plugin.example(".auto", user_help=True)
def auto(bot: SopelWrapper, trigger: Trigger) -> None:
    """Say again for you, for 10 hands or up to 50."""
    commands.submit(bot, trigger, "auto")


@commands.add
@plugin.command("sitout")
@plugin.example(".sitout")
def sitout(bot: SopelWrapper, trigger: Trigger) -> None:
    """Miss hands, and keep your seat and your stack."""
    commands.submit(bot, trigger, "sitout")


@commands.add
@plugin.command("back")
@plugin.example(".back")
def back(bot: SopelWrapper, trigger: Trigger) -> None:
    """Stop sitting out."""
    commands.submit(bot, trigger, "back")


@commands.add
@plugin.command("rebuy")
@plugin.example(".rebuy 200", user_help=True)
@plugin.example(".rebuy", user_help=True)
def rebuy(bot: SopelWrapper, trigger: Trigger) -> None:
    """Add chips to your stack at a cash table."""
    commands.submit(bot, trigger, "rebuy")


@commands.add
@plugin.command("leave", "uquit", "uleave", "upart")
@plugin.example(".leave")
def leave(bot: SopelWrapper, trigger: Trigger) -> None:
    """Give up your seat."""
    commands.submit(bot, trigger, "leave")


@commands.add
@plugin.command("skip")
@plugin.example(".skip")
def skip(bot: SopelWrapper, trigger: Trigger) -> None:
    """End another player's turn, once half of its time is gone."""
    commands.submit(bot, trigger, "skip")


@commands.add
@plugin.command("upause", "pause")
@plugin.example(".upause")
def upause(bot: SopelWrapper, trigger: Trigger) -> None:
    """Pause the game for up to ten minutes, or resume it (operators and admins)."""
    commands.submit(bot, trigger, "upause")


@commands.add
@plugin.command("unoremove", "remove")
@plugin.example(".unoremove bob", user_help=True)
@plugin.example(".unoremove", user_help=True)
def unoremove(bot: SopelWrapper, trigger: Trigger) -> None:
    """Give up your seat. Admins can name someone else."""
    commands.submit(bot, trigger, "unoremove")


@commands.add
@plugin.command("unokick")
@plugin.example(".unokick bob")
def unokick(bot: SopelWrapper, trigger: Trigger) -> None:
    """Take someone's seat away (admins)."""
    commands.submit(bot, trigger, "unokick")


@commands.add
@plugin.command("stop", "end", "unostop", "ustop")
@plugin.example(".stop")
def stop(bot: SopelWrapper, trigger: Trigger) -> None:
    """Stop the game, or vote to stop it."""
    commands.submit(bot, trigger, "stop")


# Chips


@commands.add
@plugin.command("chips", "balance", "bal")
@plugin.example(".chips alice", user_help=True)
@plugin.example(".chips", user_help=True)
def chips(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show your chips, or someone else's."""
    commands.submit(bot, trigger, "chips")


@commands.add
@plugin.command("rich")
@plugin.example(".rich")
def rich(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show the ten richest players."""
    commands.submit(bot, trigger, "rich")


@commands.add
@plugin.command("daily")
@plugin.example(".daily")
def daily(bot: SopelWrapper, trigger: Trigger) -> None:
    """Collect today's chips."""
    commands.submit(bot, trigger, "daily")


@commands.add
@plugin.command("bailout")
@plugin.example(".bailout")
def bailout(bot: SopelWrapper, trigger: Trigger) -> None:
    """Get a few chips when you cannot cover a bet, once in four hours."""
    commands.submit(bot, trigger, "bailout")


@commands.add
@plugin.command("give")
@plugin.example(".give alice 50")
def give(bot: SopelWrapper, trigger: Trigger) -> None:
    """Give some of your winnings to someone in the channel."""
    commands.submit(bot, trigger, "give")


# Scores


@commands.add
@plugin.command("stats")
@plugin.example(".stats alice", user_help=True)
@plugin.example(".stats", user_help=True)
def stats(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show someone's wins at every game here, and their chips."""
    commands.submit(bot, trigger, "stats")


@commands.add
@plugin.command("badges")
@plugin.example(".badges uno", user_help=True)
@plugin.example(".badges alice", user_help=True)
@plugin.example(".badges", user_help=True)
def badges(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show someone's badges here, or how to earn those of a game."""
    commands.submit(bot, trigger, "badges")


@commands.add
@plugin.command("vs")
@plugin.example(".vs alice", user_help=True)
def vs(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show your record here against one person."""
    commands.submit(bot, trigger, "vs")


@commands.add
@plugin.command("utop", "top10", "utop10", "leaderboard", "scoreboard")
@plugin.example(".utop alltime wins nearme", user_help=True)
@plugin.example(".utop", user_help=True)
def utop(bot: SopelWrapper, trigger: Trigger) -> None:
    # TRANSLATORS: Keep `current` `last`.
    """Show the UNO leaderboard. Takes current, last or alltime, a sort, and nearme."""
    commands.submit(bot, trigger, "utop")


@commands.add
@plugin.command("unotop")
@plugin.example(".unotop")
def unotop(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show the best of all time by UNO points."""
    commands.submit(bot, trigger, "utop alltime points", most_words=0)


@commands.add
@plugin.command("uscore", "score", "rank", "urank")
@plugin.example(".uscore alice", user_help=True)
@plugin.example(".uscore", user_help=True)
def uscore(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show someone's UNO rank and points in this period."""
    commands.submit(bot, trigger, "uscore")


@commands.add
@plugin.command("uscorelast", "uranklast")
@plugin.example(".uscorelast alice", user_help=True)
@plugin.example(".uscorelast", user_help=True)
def uscorelast(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show someone's UNO rank and points in the last period."""
    commands.submit(bot, trigger, "uscorelast")


@commands.add
@plugin.command("unorank")
@plugin.example(".unorank alice", user_help=True)
@plugin.example(".unorank", user_help=True)
def unorank(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show someone's all-time UNO rank and points."""
    commands.submit(bot, trigger, "unorank")


@commands.add
@plugin.command("ustats")
@plugin.example(".ustats alice alltime", user_help=True)
@plugin.example(".ustats", user_help=True)
def ustats(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show someone's UNO statistics for a period."""
    commands.submit(bot, trigger, "ustats")


@commands.add
@plugin.command("unowon")
@plugin.example(".unowon alice", user_help=True)
@plugin.example(".unowon", user_help=True)
def unowon(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show someone's UNO points and wins, this month and all time."""
    commands.submit(bot, trigger, "unowon")


@commands.add
@plugin.command("unotop10")
@plugin.example(".unotop10 games", user_help=True)
@plugin.example(".unotop10", user_help=True)
def unotop10(bot: SopelWrapper, trigger: Trigger) -> None:
    # TRANSLATORS: Keep `games` `21`.
    """Show this month's ten best by UNO points, by wins (games), or at blackjack (21)."""
    commands.submit(bot, trigger, "unotop10")


@commands.add
@plugin.command("unotop3last")
@plugin.example(".unotop3last")
def unotop3last(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show last month's three best at UNO."""
    commands.submit(bot, trigger, "unotop3last")


@commands.add
@plugin.command("unofast")
@plugin.example(".unofast")
def unofast(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show this month's fastest game of UNO."""
    commands.submit(bot, trigger, "unofast")


@commands.add
@plugin.command("unohigh")
@plugin.example(".unohigh")
def unohigh(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show this month's highest single UNO score."""
    commands.submit(bot, trigger, "unohigh")


@commands.add
@plugin.command("unostats")
@plugin.example(".unostats")
def unostats(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show this month's UNO records."""
    commands.submit(bot, trigger, "unostats")


@commands.add
@plugin.command("unorecords")
@plugin.example(".unorecords")
def unorecords(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show the all-time UNO records."""
    commands.submit(bot, trigger, "unorecords")


@commands.add
@plugin.command("unorow")
@plugin.example(".unorow")
def unorow(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show the UNO winning streak now running."""
    commands.submit(bot, trigger, "unorow")


# The casino

commands.add_unlisted("help", "commands", "rules", "top")


@commands.add
@plugin.command("casino")
@plugin.example(".casino set hand_size 5", user_help=True)
@plugin.example(".casino me words on", user_help=True)
@plugin.example(".casino", user_help=True)
def casino(bot: SopelWrapper, trigger: Trigger) -> None:
    # TRANSLATORS: Keep `rules` `me` `set` `unset` `on` `off` `status` `ban` `unban` `bans` `grant`
    # `merge` `void` `games` `hide` `unhide` `forget` `relay`.
    """List games. Also: rules, me; for operators set, unset, on, off, status, ban, unban, bans,
    relay; for admins grant, merge, void, games, hide, unhide, forget.
    """
    commands.submit(bot, trigger, "casino")


@commands.add
@plugin.command("games")
@plugin.example(".games")
def games(bot: SopelWrapper, trigger: Trigger) -> None:
    """List the games."""
    commands.submit(bot, trigger, "casino help")


@commands.add
@plugin.command("tables")
@plugin.example(".tables")
def tables(bot: SopelWrapper, trigger: Trigger) -> None:
    """List this channel's tables, with their numbers."""
    commands.submit(bot, trigger, "tables")


@commands.add
@plugin.command("unogames")
@plugin.example(".unogames")
def unogames(bot: SopelWrapper, trigger: Trigger) -> None:
    """List the open tables, in private."""
    commands.submit(bot, trigger, "unogames")


@commands.add
@plugin.command("last")
@plugin.example(".last")
def last(bot: SopelWrapper, trigger: Trigger) -> None:
    """See the last result here, in private."""
    commands.submit(bot, trigger, "last")


@commands.add
@plugin.command("fair")
@plugin.example(".fair last", user_help=True)
@plugin.example(".fair", user_help=True)
def fair(bot: SopelWrapper, trigger: Trigger) -> None:
    """Show the hash of this game's seed, or the proof of the last game's shuffle."""
    commands.submit(bot, trigger, "fair")


@commands.add
@plugin.command("web")
@plugin.example(".web off", user_help=True)
@plugin.example(".web", user_help=True)
def web(bot: SopelWrapper, trigger: Trigger) -> None:
    # TRANSLATORS: Keep `off`.
    """Get a private link to your seat in a browser. Also: the code that the page shows, off."""
    commands.submit(bot, trigger, "web")


@commands.add
@plugin.command("notify")
@plugin.example(".notify off", user_help=True)
@plugin.example(".notify poker", user_help=True)
@plugin.example(".notify", user_help=True)
def notify(bot: SopelWrapper, trigger: Trigger) -> None:
    # TRANSLATORS: Keep `off`.
    """Be told in private when a lobby opens here. Takes a game, or off."""
    commands.submit(bot, trigger, "notify")


@commands.add
@plugin.command("unocolor", "unocolour", "unocolors", "unocolours")
@plugin.example(".unocolor off")
def unocolor(bot: SopelWrapper, trigger: Trigger) -> None:
    """Turn the colours of your cards on or off."""
    commands.submit(bot, trigger, "casino me colour", most_words=1)


# What the server reports. Handlers of one event run in the order in which they stand here


def after_sopel(handler: Any) -> Any:
    """In order, whoever caused the event, once Sopel has updated its own users and channels."""
    return plugin.priority("low")(plugin.unblockable(plugin.thread(False)(handler)))


@plugin.event(*OBSERVED)
@after_sopel
def on_news_of_people(bot: SopelWrapper, trigger: Trigger) -> None:
    if runtime := running(bot):
        runtime.network.people.observe(trigger)


@plugin.event("NICK")
@after_sopel
def on_nick(bot: SopelWrapper, trigger: Trigger) -> None:
    if runtime := running(bot):
        runtime.renamed(trigger.nick, trigger.args[0])


@plugin.event("ACCOUNT")
@after_sopel
def on_account(bot: SopelWrapper, trigger: Trigger) -> None:
    if runtime := running(bot):
        account = trigger.args[0]
        runtime.logged_in(trigger.nick, None if account == "*" else account)


@plugin.event(events.RPL_LOGGEDIN, events.RPL_LOGGEDOUT)
@after_sopel
def on_own_account(bot: SopelWrapper, trigger: Trigger) -> None:
    if runtime := running(bot):
        is_logged_in = trigger.event == events.RPL_LOGGEDIN and len(trigger.args) > 2
        runtime.logged_in(runtime.network.nick, trigger.args[2] if is_logged_in else None)


@plugin.event("JOIN")
@after_sopel
def on_join(bot: SopelWrapper, trigger: Trigger) -> None:
    if runtime := running(bot):
        runtime.joined(trigger)


@plugin.event(events.RPL_ENDOFWHO)
@after_sopel
def on_end_of_who(bot: SopelWrapper, trigger: Trigger) -> None:
    if runtime := running(bot):
        runtime.who_answered(trigger.args[1])


@plugin.event("PART")
@after_sopel
def on_part(bot: SopelWrapper, trigger: Trigger) -> None:
    if runtime := running(bot):
        runtime.parted(str(trigger.sender), trigger.nick)


@plugin.event("KICK")
@after_sopel
def on_kick(bot: SopelWrapper, trigger: Trigger) -> None:
    if runtime := running(bot):
        runtime.kicked(trigger)


@plugin.event("QUIT")
@after_sopel
def on_quit(bot: SopelWrapper, trigger: Trigger) -> None:
    if runtime := running(bot):
        runtime.disconnected(trigger.nick)


@plugin.event("ERROR")
@after_sopel
def on_error(bot: SopelWrapper, trigger: Trigger) -> None:
    if runtime := running(bot):
        runtime.feedback.disconnected(trigger)


@plugin.event("MODE")
@after_sopel
def on_mode(bot: SopelWrapper, trigger: Trigger) -> None:
    if runtime := running(bot):
        runtime.mode_changed(trigger)
        runtime.feedback.mode_changed(trigger.args[0], trigger)


@plugin.event(events.RPL_CHANNELMODEIS)
@after_sopel
def on_channel_modes(bot: SopelWrapper, trigger: Trigger) -> None:
    if runtime := running(bot):
        runtime.feedback.mode_changed(trigger.args[1], trigger)


@plugin.event(*NUMERICS)
@after_sopel
def on_refusal(bot: SopelWrapper, trigger: Trigger) -> None:
    if runtime := running(bot):
        runtime.feedback.refused(trigger)


@plugin.event(*MASK_NUMERICS)
@after_sopel
def on_mask_listed(bot: SopelWrapper, trigger: Trigger) -> None:
    if runtime := running(bot):
        runtime.feedback.mask_listed(trigger)


@plugin.event("PONG", events.ERR_UNKNOWNCOMMAND)
@after_sopel
def on_probe_answer(bot: SopelWrapper, trigger: Trigger) -> None:
    if runtime := running(bot):
        runtime.feedback.answered(trigger)


@plugin.event("CAP", events.RPL_WELCOME, events.RPL_ENDOFWHO, "PONG")
@after_sopel
def on_server_time(bot: SopelWrapper, trigger: Trigger) -> None:
    if runtime := running(bot):
        runtime.replays.note_time(trigger)


@plugin.event("PRIVMSG", "NOTICE")
@plugin.priority("high")  # so that the answer to a command finds its reader worth trying again
@plugin.echo
@plugin.allow_bots
@plugin.unblockable
@plugin.thread(False)
def on_message(bot: SopelWrapper, trigger: Trigger) -> None:
    runtime = running(bot)
    if runtime and not runtime.replays.is_replayed(trigger):
        runtime.feedback.said(trigger)
