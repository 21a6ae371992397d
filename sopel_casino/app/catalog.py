"""Every command, gathered from where each is declared."""

from functools import partial
from typing import Any, NamedTuple

from sopel_casino.commands import (
    about,
    bans,
    browser,
    chips,
    corrections,
    last_game,
    players,
    relays,
    settings,
)
from sopel_casino.commands.context import Serve, Served
from sopel_casino.core.commands import Access, Command
from sopel_casino.core.people import Request
from sopel_casino.games.catalog import GAMES
from sopel_casino.games.game import Game
from sopel_casino.scoreboard import commands as scores
from sopel_casino.scoreboard import voiding
from sopel_casino.tables import commands as tables
from sopel_casino.tournaments import commands as tournaments


class Opening(NamedTuple):
    game: Game[Any]
    usual: str
    """The format that the command stands for when it names none."""


GAME_NAMES = {game.commands.own: game for game in GAMES.values()}
OPENERS = {
    command: Opening(game, variant)
    for game in GAMES.values()
    for command, variant in game.commands.other_openers.items()
}
QUICK_GAME = next(
    Opening(game, game.lobby.quick_format) for game in GAMES.values() if game.lobby.quick_format
)
"""What `!start alice bob` deals."""

IN_GAMES = [
    command
    for game in GAMES.values()
    for command in (*game.commands.moves, *game.commands.questions)
]
AT_A_TABLE = {command.name for command in (*tables.COMMANDS, *IN_GAMES)}
"""By name: what each means depends on the game that is being played."""
WITH_CHIPS = chips.COMMANDS
SERVED: Served = (
    scores.COMMANDS | last_game.COMMANDS | browser.COMMANDS | players.COMMANDS | about.COMMANDS
)
UNDER_CASINO: Served = (
    settings.SUBCOMMANDS
    | players.SUBCOMMANDS
    | corrections.SUBCOMMANDS
    | voiding.SUBCOMMANDS
    | bans.SUBCOMMANDS
    | relays.SUBCOMMANDS
    | chips.SUBCOMMANDS
    | about.SUBCOMMANDS
    | {Command("help"): lambda context: about.casino_help(context, UNDER_CASINO)}
)

ALL: tuple[Command, ...] = (
    *GAME_NAMES,
    *OPENERS,
    *tables.COMMANDS,
    *IN_GAMES,
    *WITH_CHIPS,
    *SERVED,
    *tournaments.COMMANDS,
    about.CASINO,
)
BY_NAME = {command.name: command for command in reversed(ALL)}


def after_game_name(game: Game[Any], word: str) -> Serve | None:
    """For `!uno help` and its like. Any other word is for the table that `!uno` opens."""
    served: dict[str, Serve] = {
        "on": partial(settings.switch, on=True, game=game),
        "off": partial(settings.switch, on=False, game=game),
        "help": partial(about.game_help, game=game),
        "rules": partial(about.game_help, game=game, topic="rules"),
        "more": partial(about.game_help, game=game, topic="more"),
        "version": about.show_version,
        "top": partial(scores.ask_about, game=game, topic="top"),
        "stats": partial(scores.ask_about, game=game, topic="stats"),
    }
    return served.get(word)


def under_casino(word: str) -> Command | None:
    return next((command for command in UNDER_CASINO if command.name == word), None)


def privileged(request: Request) -> Command | None:
    """The command, if it is one that only a rank allows or gives its force."""
    command = BY_NAME[request.verb]
    if command in tables.MODERATING or command is tournaments.TOURNAMENT:
        return command if request.can_moderate else None
    is_switch = command in GAME_NAMES and request.word() in (settings.ON.name, settings.OFF.name)
    subcommand = under_casino(request.word()) if is_switch or command is about.CASINO else None
    return subcommand if subcommand and subcommand.access is not Access.ANYONE else None
