"""The score commands. In a private message each takes the name of a channel."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from sopel_casino.commands.about import game_in_question
from sopel_casino.commands.context import Context, Served
from sopel_casino.commands.naming import spelled_out
from sopel_casino.core.commands import Command
from sopel_casino.core.phrases import Refusal, _
from sopel_casino.core.text import quoted
from sopel_casino.games.catalog import GAMES
from sopel_casino.games.game import Game
from sopel_casino.scoreboard import champions, replies, scoreboard, uno
from sopel_casino.scoreboard.replies import Question
from sopel_casino.store.bank import Bank

STATS = Command("stats")
CHAMPIONS = Command("champions")
_SAME_AS = {"uno top": "utop", "uno stats": "ustats"}


def ask_about(context: Context, game: Game[Any], topic: str) -> None:
    """`!poker top` and its like."""
    command = f"{game.name} {topic}"
    ask(context, _SAME_AS.get(command, command))


def top(context: Context) -> None:
    """Of the game that is named or on the table, or else of the first that is on."""
    games = context.services.preferences.games_on(context.request.channel)
    game = game_in_question(context) or next((GAMES[name] for name in games), None)
    if game:
        words = tuple(word for word in context.request.words if word.lower() != game.name)
        context.request = replace(context.request, words=words)
        ask_about(context, game, "top")


def ask(context: Context, command: str) -> None:
    services = context.services
    channel, words = _channel_and_words(context, command)
    game = scoreboard.COMMANDS[command][0]
    if not (services.serves(channel) and services.preferences.is_on(channel, game)):
        return
    is_published = services.preferences.settings(channel)["web"]
    question = Question(
        command=command,
        words=words,
        channel=channel,
        asker=context.request.person.nick,
        find=partial(context.record_called, channel),
        now=context.now,
        web_link=services.pages.link(channel) if is_published else None,
        voice=context.voice(),
    )
    boards = scoreboard.Scoreboard(
        services.database, services.policy.calendar, services.recount.wake
    )
    context.answer(*boards.answer(question))


def stats(context: Context) -> None:
    services = context.services
    channel, words = _channel_and_words(context, STATS.name)
    if not (services.serves(channel) and (games := services.preferences.games_on(channel))):
        return
    name = words[0].rstrip(":,") if words else context.request.person.nick
    person = context.person_called(name, channel)
    with context.work.read() as connection:
        player = context.record_called(channel, connection, name)
        scoreboard.refuse_if_hidden(connection, player)
        bank = Bank(connection, context.now, services.policy.opening_chips)
        chips = replies.chips_of(bank, player)
    known = person.nick if person else player and player.name
    if not known:
        raise Refusal(_("I know nobody called {name}.", name=quoted(name)))
    has_wallet = person is None or services.policy.may_use_chips(person)
    shows_chips = has_wallet and services.preferences.settings(channel)["chips"]
    boards = scoreboard.Scoreboard(
        services.database, services.policy.calendar, services.recount.wake
    )
    if player and (counting := boards.still_counting(channel, games)):
        context.answer(counting)
        return
    totals = boards.all_time(channel, games, player.id) if player else {}
    context.answer(replies.overview(known, totals, chips if shows_chips else ""))


def show_champions(context: Context) -> None:
    services, calendar = context.services, context.services.policy.calendar
    channel, _words = _channel_and_words(context, CHAMPIONS.name)
    if not (services.serves(channel) and (games := services.preferences.games_on(channel))):
        return
    boards = scoreboard.Scoreboard(services.database, calendar, services.recount.wake)
    if counting := boards.still_counting(channel, games):
        context.answer(counting)
        return
    with context.work.read() as connection:
        voice = context.voice()
        context.answer(*champions.answer(connection, calendar, channel, games, context.now, voice))


def _channel_and_words(context: Context, command: str) -> tuple[str, tuple[str, ...]]:
    services, request = context.services, context.request
    channel, words = request.channel, request.words
    if channel is None:
        channel = next(filter(services.host.is_channel, words), None)
        # One answer for both, so that it does not tell where the bot is.
        if not (channel and services.host.locate(channel, request.person.contact)):
            raise Refusal(
                _("Name a channel that we are both in: {prefix}{command} #channel", command=command)
            )
        words = tuple(word for word in words if word != channel)
        channel = services.host.filed_as(channel)
    if words and "top" not in command and words[0].lower() not in replies.WHENS:
        words = spelled_out(context, channel, words)
    return channel, words


COMMANDS: Served = {
    STATS: stats,
    CHAMPIONS: show_champions,
    Command("top"): top,
    **{Command(name): partial(ask, command=name) for name in uno.COMMANDS},
}
