"""UNO's commands."""

from sopel_casino.core.commands import Command
from sopel_casino.core.phrases import _
from sopel_casino.games.commands import CARD, DRAW, HAND, STATUS, TURN
from sopel_casino.games.uno.notation import CARD_WORDS, COLOUR_WORDS

UNO = Command(
    "uno",
    # TRANSLATORS: Keep `on` `off`.
    _("Open or join a game of UNO, or call UNO in one. Also: a preset, an amount, on, off."),
    examples=("", "official 20"),
    amounts=True,
)
UJOIN = Command(
    "ujoin", _("Open a game of UNO under the official rules, or join the open one."), amounts=True
)
HELP = Command("unocmds", _("List the UNO commands."), aliases=("unohelp",))
CALL = Command("call", _("Call UNO, with two cards or one."), alone=("uno",))

MOVES = (
    Command(
        "play",
        _("Play an UNO card."),
        aliases=("use", "pl"),
        leading=("pl",),
        leading_on_turn=("play",),
        examples=("b4", "wild red"),
        vocabulary=CARD_WORDS,
    ),
    DRAW,
    Command(
        "pass",
        _("End your UNO turn after drawing."),
        aliases=("pa",),
        alone=("pa",),
        alone_on_turn=("pass",),
    ),
    Command(
        "colour",
        _("Pick the colour for your wild card."),
        aliases=("color", "co"),
        leading=("co",),
        arguments_alone=("red", "green", "blue", "yellow"),
        examples=("blue",),
        vocabulary=COLOUR_WORDS,
    ),
    CALL,
    Command("challenge", _("Challenge a missed UNO call or a Wild Draw Four.")),
)
QUESTIONS = (
    HAND,
    CARD,
    TURN,
    STATUS,
    Command("upcard", _("Show the top UNO card."), aliases=("cd",), alone=("cd",), means="top"),
    Command("od", _("Show the order of play in UNO."), alone=("od",), means="order"),
    Command(
        "count",
        _("Show how many UNO cards each player holds."),
        aliases=("ct", "counts"),
        alone=("ct",),
    ),
    Command("st", _("Show this UNO game's card statistics."), alone=("st",), means="stats"),
)
