"""UNO's commands."""

from dataclasses import replace

from sopel_casino.core.commands import Command
from sopel_casino.core.phrases import pgettext
from sopel_casino.games.commands import CARD, DRAW, HAND, STATUS, TURN, GameCommands
from sopel_casino.games.uno.notation import CARD_WORDS, COLOUR_WORDS

# TRANSLATORS: Never shown: what people say for this move at a real table, between commas. Include
# the words that your prompts use for it. Case and accents do not matter.
_PLAY = pgettext("typed", "play, play my, p")
_DRAW = pgettext("typed", "draw, draw a card, draw one, draw card, take, take a card, pick up")
_PASS = pgettext("typed", "pass, pass turn, end turn")

UJOIN = Command("ujoin", amounts=True)
CALL = Command("call", alone=("uno",))
PLAY = Command(
    "play", leading=("pl",), leading_on_turn=("play",), sayings=_PLAY, vocabulary=CARD_WORDS
)
COLOUR = Command(
    "colour",
    leading=("co",),
    arguments_alone=("red", "green", "blue", "yellow"),
    vocabulary=COLOUR_WORDS,
)

COMMANDS = GameCommands(
    own=Command("uno", amounts=True),
    moves=(
        PLAY,
        replace(DRAW, sayings=_DRAW),
        Command("pass", alone=("pa",), alone_on_turn=("pass",), sayings=_PASS),
        COLOUR,
        CALL,
        Command("challenge", needs_prefix=True),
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
