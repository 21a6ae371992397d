"""The score commands. In a private message each takes the name of a channel."""

from collections.abc import Sequence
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
from sopel_casino.scoreboard import badges, champions, replies, scoreboard, uno
from sopel_casino.scoreboard.replies import Question
from sopel_casino.store.bank import Bank
from sopel_casino.store.players import Player
from sopel_casino.store.scores import rivals
from sopel_casino.store.scores.totals import Totals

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
    context.answer(*_boards(context).answer(question))


def stats(context: Context, channel: str, games: list[str], words: Sequence[str]) -> None:
    services = context.services
    name = replies.subject(words, context.request.person.nick)
    person = context.person_called(name, channel)
    known, player = _look_up(context, channel, name)
    with context.work.read() as connection:
        bank = Bank(connection, context.now, services.policy.opening_chips)
        chips = replies.chips_of(bank, player)
    has_wallet = person is None or services.policy.may_use_chips(person)
    shows_chips = has_wallet and services.preferences.settings(channel)["chips"]
    boards = _boards(context)
    if player and (counting := boards.still_counting(channel, games)):
        context.answer(counting)
        return
    totals = boards.all_time(channel, games, player.id) if player else {}
    context.answer(replies.overview(known, totals, chips if shows_chips else ""))


def show_champions(context: Context, channel: str, games: list[str], words: Sequence[str]) -> None:
    if counting := _boards(context).still_counting(channel, games):
        context.answer(counting)
        return
    with context.work.read() as connection:
        calendar, voice = context.services.policy.calendar, context.voice()
        context.answer(*champions.answer(connection, calendar, channel, games, context.now, voice))


def show_badges(context: Context, channel: str, games: list[str], words: Sequence[str]) -> None:
    """Someone's, or what earns those of a game that nobody is called after."""
    name = replies.subject(words, context.request.person.nick)
    if words and name.lower() in GAMES and not _is_someone(context, channel, name):
        context.answer(*badges.tasks(context.voice(), GAMES[name.lower()].scores))
        return
    known, player = _look_up(context, channel, name)
    boards = _boards(context)
    if player and (counting := boards.still_counting(channel, games)):
        context.answer(counting)
        return
    totals = (
        boards.all_time(channel, games, player.id) if player else dict.fromkeys(games, Totals())
    )
    context.answer(*badges.collection(context.voice(), known, totals))


def versus(context: Context, channel: str, games: list[str], words: Sequence[str]) -> None:
    advice = Refusal(_("Name someone else: {prefix}vs <nick>"))
    if not words:
        raise advice
    names = context.request.person.nick, words[0].rstrip(":,")
    (asker, one), (named, other) = (_look_up(context, channel, name) for name in names)
    if asker == named or (one and other and one.id == other.id):
        raise advice
    rivalry = rivals.Rivalry({}, 0)
    if one and other:
        with context.work.read() as connection:
            rivalry = rivals.between(connection, channel, one.id, other.id)
    pair = Player(one.id if one else 0, asker), Player(other.id if other else 0, named)
    context.answer(replies.versus(context.services.policy.calendar, rivalry, games, *pair))


def _across_games(context: Context, name: str) -> None:
    services, (channel, words) = context.services, _channel_and_words(context, name)
    if services.serves(channel) and (games := services.preferences.games_on(channel)):
        _ACROSS_GAMES[name](context, channel, games, words)


def _boards(context: Context) -> scoreboard.Scoreboard:
    services = context.services
    return scoreboard.Scoreboard(services.database, services.policy.calendar, services.recount.wake)


def _is_someone(context: Context, channel: str, name: str) -> bool:
    with context.work.read() as connection:
        return context.record_called(channel, connection, name) is not None


def _look_up(context: Context, channel: str, name: str) -> tuple[str, Player | None]:
    """What to call them, and their record if they have one. Refuses the hidden and the unknown."""
    person = context.person_called(name, channel)
    with context.work.read() as connection:
        player = context.record_called(channel, connection, name)
        scoreboard.refuse_if_hidden(connection, player)
    if not (known := person.nick if person else player and player.name):
        raise Refusal(_("I know nobody called {name}.", name=quoted(name)))
    return known, player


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


_ACROSS_GAMES = {"stats": stats, "champions": show_champions, "badges": show_badges, "vs": versus}
COMMANDS: Served = {
    **{Command(name): partial(_across_games, name=name) for name in _ACROSS_GAMES},
    Command("top"): top,
    **{Command(name): partial(ask, command=name) for name in uno.COMMANDS},
}
