"""Every command, gathered from where each is declared."""

from typing import Any, NamedTuple

from sopel_casino.app.commands import about, last_game
from sopel_casino.chat.commands import Command
from sopel_casino.chips import commands as chips
from sopel_casino.games.catalog import GAMES
from sopel_casino.games.game import Game
from sopel_casino.players import choices, merging, notify
from sopel_casino.scoreboard import commands as scores
from sopel_casino.services.context import Served
from sopel_casino.settings import commands as settings
from sopel_casino.tables import commands as tables
from sopel_casino.tables import play


class Opening(NamedTuple):
    game: Game[Any]
    usual: str
    """The format that the command stands for when it names none."""


GAME_NAMES = {game.command: game for game in GAMES.values()}
GAME_HELP = {command: game for game in GAMES.values() for command in game.help_commands}
OPENERS = {
    command: Opening(game, variant)
    for game in GAMES.values()
    for command, variant in game.other_openers.items()
}
QUICK_GAME = next(Opening(game, game.quick_format) for game in GAMES.values() if game.quick_format)
"""What `!start alice bob` deals."""

AT_A_TABLE = tables.COMMANDS | {
    command: play.command for game in GAMES.values() for command in (*game.moves, *game.questions)
}
WITH_CHIPS = chips.COMMANDS
SERVED: Served = scores.COMMANDS | last_game.COMMANDS | notify.COMMANDS
UNDER_CASINO: Served = (
    settings.SUBCOMMANDS
    | choices.SUBCOMMANDS
    | merging.SUBCOMMANDS
    | chips.SUBCOMMANDS
    | about.SUBCOMMANDS
)

ALL: tuple[Command, ...] = (
    *GAME_NAMES,
    *GAME_HELP,
    *OPENERS,
    *AT_A_TABLE,
    *WITH_CHIPS,
    *SERVED,
    about.CASINO,
)
BY_VERB = {command.verb: command for command in ALL}
