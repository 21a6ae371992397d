"""Poker's commands."""

from sopel_casino.chat.commands import Command
from sopel_casino.games.commands import CARD, DRAW, HAND, STATUS, TURN
from sopel_casino.phrases import _

POKER = Command(
    "poker",
    _("Ask for players for five-card draw. Also: an amount, help, stats, top, on, off."),
    examples=("", "20"),
)

MOVES = (
    DRAW,
    Command(
        "keep",
        _("Poker: keep the cards at these places and swap the rest."),
        digits=True,
        examples=("25",),
    ),
    Command("fold", _("Poker: give up the hand.")),
)
QUESTIONS = (STATUS, HAND, CARD, TURN)
