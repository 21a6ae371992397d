"""UNO's commands."""

from sopel_casino.core.commands import Command
from sopel_casino.games.commands import CARD, DRAW, HAND, STATUS, TURN, GameCommands
from sopel_casino.games.uno.notation import CARD_WORDS, COLOUR_WORDS

UJOIN = Command("ujoin", amounts=True)
CALL = Command("call", alone=("uno",))

COMMANDS = GameCommands(
    own=Command("uno", amounts=True),
    moves=(
        Command("play", leading=("pl",), leading_on_turn=("play",), vocabulary=CARD_WORDS),
        DRAW,
        Command("pass", alone=("pa",), alone_on_turn=("pass",)),
        Command(
            "colour",
            leading=("co",),
            arguments_alone=("red", "green", "blue", "yellow"),
            vocabulary=COLOUR_WORDS,
        ),
        CALL,
        Command("challenge"),
    ),
    questions=(
        HAND,
        CARD,
        TURN,
        STATUS,
        Command("upcard", alone=("cd",), means="top"),
        Command("od", alone=("od",), means="order"),
        Command("count", alone=("ct",)),
        Command("st", alone=("st",), means="stats"),
    ),
    other_openers={UJOIN: "official"},
    own_name_move=CALL,
    takes_bare_words=True,
)
