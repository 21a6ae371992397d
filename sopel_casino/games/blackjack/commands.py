"""Blackjack's commands."""

from sopel_casino.core.commands import Command
from sopel_casino.games.commands import CARD, DRAW, HAND, STATUS, TURN, GameCommands

COMMANDS = GameCommands(
    own=Command("blackjack", amounts=True),
    moves=(
        CARD,
        DRAW,
        Command("hit", alone_on_turn=("hit",), letters=("h",)),
        Command("enough", alone_on_turn=("stand",), letters=("s",), means="stand"),
        Command("double", alone_on_turn=("double",), letters=("d",)),
        Command("split", alone_on_turn=("split",), letters=("p",)),
        Command("surrender"),
        Command("insure"),
        Command("no"),
    ),
    questions=(STATUS, HAND, TURN),
)
