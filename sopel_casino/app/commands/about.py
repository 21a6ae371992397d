"""Commands about the casino itself: help, the version, its status and `!fair`."""

from typing import Any

from sopel_casino.app.commands import status
from sopel_casino.chat.commands import Command, Rank
from sopel_casino.games import wording
from sopel_casino.games.fairness import commitment
from sopel_casino.games.game import Game
from sopel_casino.phrases import Text, _, joined, sections, sentences
from sopel_casino.services.context import Context, Served
from sopel_casino.version import version

CASINO = Command(
    "casino",
    _(
        "List games. Also: rules, me; for operators set, unset, on, off, status; for admins "
        "merge, grant."
    ),
    examples=("", "me words on", "set hand_size 5"),
)


def overview(context: Context) -> None:
    games = context.services.preferences.games_on(context.request.channel)
    more = ["utop", "casino rules", "casino me", "fair"]
    if context.settings()["chips"]:
        more += ["chips", "daily"]
    context.answer(
        _(
            "Games: {games}. Type one to open a table, or add help for its commands.",
            games=_spelled(games),
        ),
        _(
            "At a table: {at_table}. Any time: {more}.",
            at_table=_spelled(["hint", "leave", "stop"]),
            more=_spelled(more),
        ),
    )


def game_help(context: Context, game: Game[Any]) -> None:
    context.answer(*game.wording.help(context.request.word()))


def show_version(context: Context) -> None:
    context.answer(f"sopel-casino {version()}")


def fair(context: Context) -> None:
    services, table, channel = context.services, context.table, context.request.channel
    if channel is None or not (table or services.preferences.games_on(channel)):
        return
    if table is not None and context.request.word() != "last":
        promise = _(
            "This game's seed has the SHA-256 hash {hash}", hash=commitment(table.round.seed)
        )
        later = _("{prefix}fair reveals the seed once the game is over.")
        cutting = "" if table.is_dealt else _("{prefix}cut <word> stirs your own word in.")
        context.answer(sections(promise, sentences(later, cutting)))
        return
    with context.work.read() as connection:
        proof = services.saved_tables(connection).proof(channel)
    context.answer(
        _("No game has finished here yet. Ask {prefix}fair in a lobby, and again after.")
        if proof is None
        else _("To check the last game's shuffle, run: sopel-casino verify {proof}", proof=proof)
    )


def _spelled(commands: list[str]) -> Text:
    return joined(", ", map(wording.command, commands))


COMMANDS: Served = {
    Command(
        "fair",
        _("Show the hash of this game's seed, or the proof of the last game's shuffle."),
        examples=("", "last"),
    ): fair,
}
SUBCOMMANDS: Served = {
    Command("help"): overview,
    Command("version"): show_version,
    Command("status", rank=Rank.OPERATOR): status.show,
}
