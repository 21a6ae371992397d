"""Poker's commands."""

from sopel_casino.core.commands import Command
from sopel_casino.games.commands import CARD, HAND, STATUS, TURN, GameCommands

COMMANDS = GameCommands(
    own=Command("poker", amounts=True),
    moves=(
        Command("draw", leading_on_turn=("draw",), digits=True),
        Command("keep", leading_on_turn=("keep",), digits=True),
        Command("fold", alone_on_turn=("fold",)),
    ),
    questions=(STATUS, HAND, CARD, TURN),
)
