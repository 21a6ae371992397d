"""UNO's commands."""

from sopel_casino.core.commands import Command
from sopel_casino.games.commands import CARD, DRAW, HAND, STATUS, TURN
from sopel_casino.games.uno.notation import CARD_WORDS, COLOUR_WORDS

UNO = Command("uno", amounts=True)
UJOIN = Command("ujoin", amounts=True)
CALL = Command("call", alone=("uno",))

MOVES = (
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
)
QUESTIONS = (
    HAND,
    CARD,
    TURN,
    STATUS,
    Command("upcard", alone=("cd",), means="top"),
    Command("od", alone=("od",), means="order"),
    Command("count", alone=("ct",)),
    Command("st", alone=("st",), means="stats"),
)
