"""Commands about the casino itself: help, the version and its status."""

from typing import Any

from sopel_casino import version
from sopel_casino.commands import status
from sopel_casino.commands.context import Context, Served
from sopel_casino.core.commands import Access, Command
from sopel_casino.core.phrases import Text, _, joined, sentences
from sopel_casino.games import wording
from sopel_casino.games.game import Game

CASINO = Command("casino")


def overview(context: Context) -> None:
    games = context.services.preferences.games_on(context.request.channel)
    has_chips = context.settings()["chips"]
    more = ["stats", "utop", "last", "notify", "casino rules", "casino me", "fair"]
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


def game_help(context: Context, game: Game[Any]) -> None:
    context.answer(*game.wording.help(context.request.word()))


def show_version(context: Context) -> None:
    context.answer(f"sopel-casino {version()}")


def _how_to_bet(game: str) -> Text:
    # TRANSLATORS: {share} is 25%. Keep `2k` `half` `max`.
    return _(
        "To bet chips, add an amount: {example}, or 2k, {share}, half or max.",
        share="25%",
        example=wording.command(f"{game} 50"),
    )


def _spelled(commands: list[str]) -> Text:
    return joined(", ", map(wording.command, commands))


SUBCOMMANDS: Served = {
    Command("help"): overview,
    Command("version"): show_version,
    Command("status", access=Access.OPERATOR): status.show,
}
