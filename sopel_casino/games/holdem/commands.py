"""Hold'em's commands."""

from sopel_casino.core.commands import Command
from sopel_casino.core.phrases import _
from sopel_casino.games.commands import HAND, STATUS, TURN

HOLDEM = Command(
    "holdem",
    # TRANSLATORS: Keep `tournament` `help` `stats` `top`.
    _("Open a free Texas hold'em table. Also: a buy-in and blinds, tournament, help, stats, top."),
    examples=("", "500", "500 10/20", "tournament 100"),
    amounts=True,
)

MOVES = (
    Command("check", _("Hold'em: stay in without betting."), alone_on_turn=("check",)),
    Command(
        "call",
        _("Hold'em: match the bet, or check if there is none."),
        alone=("c",),
        alone_on_turn=("call",),
        amounts=True,
    ),
    Command(
        "bet",
        _("Hold'em: bet this much."),
        leading=("b",),
        leading_on_turn=("bet",),
        examples=("40", "half"),
        amounts=True,
    ),
    Command(
        "raise",
        _("Hold'em: raise by this much, or to this much."),
        leading=("r",),
        leading_on_turn=("raise",),
        examples=("40", "to 100", "pot"),
        amounts=True,
    ),
    Command("allin", _("Hold'em: bet all your chips.")),
    Command("fold", _("Poker: give up the hand."), alone=("f",), alone_on_turn=("fold",)),
    Command("show", _("Hold'em: show a hand that won unseen.")),
)
QUESTIONS = (
    STATUS,
    HAND,
    TURN,
    Command("stacks", _("Hold'em: show everyone's chips.")),
    Command("pot", _("Hold'em: show the board and the pots.")),
)
