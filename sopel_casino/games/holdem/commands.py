"""Hold'em's commands."""

from sopel_casino.core.commands import Command
from sopel_casino.games.commands import HAND, STATUS, TURN, GameCommands

COMMANDS = GameCommands(
    own=Command("holdem", amounts=True),
    moves=(
        Command("check", alone_on_turn=("check",)),
        Command("call", alone=("c",), alone_on_turn=("call",), amounts=True),
        Command("bet", leading=("b",), leading_on_turn=("bet",), amounts=True),
        Command("raise", leading=("r",), leading_on_turn=("raise",), amounts=True),
        Command("allin"),
        Command("fold", alone=("f",), alone_on_turn=("fold",)),
        Command("check/fold"),
        Command("show"),
    ),
    questions=(
        STATUS,
        HAND,
        TURN,
        Command("stacks"),
        Command("pot"),
    ),
    takes_bare_words=True,
)
