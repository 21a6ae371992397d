"""Poker's commands."""

from sopel_casino.core.commands import Command
from sopel_casino.core.phrases import _
from sopel_casino.games.commands import CARD, HAND, STATUS, TURN

POKER = Command(
    "poker",
    # TRANSLATORS: Keep `help` `stats` `top` `on` `off`.
    _("Ask for players for five-card draw. Also: an amount for a pot, help, stats, top, on, off."),
    examples=("", "20"),
    amounts=True,
)

MOVES = (
    Command(
        "draw",
        _("Poker: swap the cards at these places, or none."),
        leading_on_turn=("draw",),
        digits=True,
        examples=("14",),
    ),
    Command(
        "keep",
        _("Poker: keep the cards at these places and swap the rest."),
        leading_on_turn=("keep",),
        digits=True,
        examples=("25",),
    ),
    Command("fold", _("Poker: give up the hand."), alone_on_turn=("fold",)),
)
QUESTIONS = (STATUS, HAND, CARD, TURN)
