"""Commands about the casino itself: help, the version, its open tables and its status."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from sopel_casino import version
from sopel_casino.commands import status
from sopel_casino.commands.context import Context, Served
from sopel_casino.core.commands import Access, Command
from sopel_casino.core.phrases import Text, _, joined, listed, sentences
from sopel_casino.games import wording
from sopel_casino.games.catalog import GAMES
from sopel_casino.games.game import Game
from sopel_casino.tables.describing import listing, title_and_price
from sopel_casino.tables.table import Table

CASINO = Command("casino")
MOST_LISTED = 12


def overview(context: Context) -> None:
    games = context.games_on()
    has_chips = context.settings()["chips"]
    more = ["stats", "badges", "utop", "last", "notify", "casino rules", "casino me"]
    if has_chips:
        more += ["chips", "daily"]
    context.answer(
        sentences(
            # TRANSLATORS: Keep `help`.
            _(
                "Games: {games}. Type one to open a table, or add help for its commands.",
                games=_spelled(games),
            ),
            _how_to_bet(games[0]) if has_chips else "",
        ),
        _(
            "At a table: {at_table}. Any time: {more}.",
            at_table=_spelled(["hint", "again", "auto", "leave", "stop"]),
            more=_spelled(more),
        ),
    )


def casino_help(context: Context, others: Iterable[Command]) -> None:
    """Operators and admins also learn, in private, which of the `others` their rank allows."""
    overview(context)
    request = context.request
    ranks = {Access.OPERATOR: request.can_moderate, Access.ADMIN: request.is_admin}
    if words := [command.name for command in others if ranks.get(command.access)]:
        # TRANSLATORS: {words} are typed words, such as "on, off, set".
        context.tell(_("After {prefix}casino you can also type: {words}.", words=", ".join(words)))


def game_help(context: Context, game: Game[Any], topic: str = "") -> None:
    """The summary is one line, for all to read. Anything longer is for the asker alone."""
    lines = game.teacher.topics.get(topic or context.request.word())
    if lines is None:
        context.answer(game.teacher.summary)
    for line in lines or ():
        context.tell(line)


def game_in_question(context: Context) -> Game[Any] | None:
    """For a command such as `!rules`: the game that it names, or else the one on the table."""
    name = context.request.word().lstrip("!")
    if name in context.games_on():
        return GAMES[name]
    return context.table.game if context.table else None


def _general_help(context: Context, topic: str = "") -> None:
    games = context.games_on()
    if game := game_in_question(context):
        game_help(context, game, topic)
    elif games and topic == "rules":
        ways = [wording.command(f"{name} rules") for name in games]
        # TRANSLATORS: {ways} is "!uno rules or !poker rules".
        context.tell(_("Which game? Type {ways}.", ways=listed(ways, "or")))
    elif games:
        overview(context)


def show_version(context: Context) -> None:
    context.answer(f"sopel-casino {version()}")


def show_tables(context: Context) -> None:
    if context.request.channel is None:
        list_tables(context)
    elif tables := listing(context.tables_here()):
        context.answer(tables)
    elif games := context.games_on():
        ways = listed(map(wording.command, games), "or")
        context.answer(_("No table is open. {ways} opens one.", ways=ways))


def list_tables(context: Context) -> None:
    """In private, and only admins hear of channels that they are not in."""
    request, host = context.request, context.services.host
    if not context.games_on():
        return
    tables = [
        _where(table)
        for table in context.all_tables
        if table.is_open
        and not (table.guest or table.part_of)
        and (request.is_admin or host.locate(table.channel, request.person.contact))
    ]
    if not tables:
        context.tell(_("I see no open table in your channels."))
    elif len(tables) <= MOST_LISTED:
        context.tell(_("Open tables: {tables}", tables=joined(" · ", tables)))
    else:
        first = joined(" · ", tables[:MOST_LISTED])
        context.tell(_("Open tables, {n} in all: {tables} ...", n=len(tables), tables=first))


def _where(table: Table) -> Text:
    game = title_and_price(table)
    if table.is_under_way:
        return _("{channel} is playing {game}", channel=table.channel, game=game)
    return _("{channel} is waiting to deal {game}", channel=table.channel, game=game)


def _how_to_bet(game: str) -> Text:
    # TRANSLATORS: {share} is 25%. Keep `2k` `half` `max`.
    return _(
        "To bet chips, add an amount: {example}, or 2k, {share}, half or max.",
        share="25%",
        example=wording.command(f"{game} 50"),
    )


def _spelled(commands: list[str]) -> Text:
    return joined(", ", map(wording.command, commands))


COMMANDS: Served = {
    Command("help"): _general_help,
    Command("commands"): partial(_general_help, topic="more"),
    Command("rules"): partial(_general_help, topic="rules"),
    Command("tables"): show_tables,
    Command("unogames"): list_tables,
}
SUBCOMMANDS: Served = {
    Command("version"): show_version,
    Command("status", access=Access.OPERATOR): status.show,
}
