"""Blackjack's commands."""

from sopel_casino.core.commands import Command
from sopel_casino.core.phrases import _
from sopel_casino.games.commands import CARD, DRAW, HAND, STATUS, TURN

BLACKJACK = Command(
    "blackjack",
    # TRANSLATORS: Keep `duel` `help` `stats` `top` `version` `on` `off`.
    _("Open a blackjack table. Also: an amount to bet, duel, help, stats, top, version, on, off."),
    aliases=("bj",),
    examples=("", "50", "duel"),
    amounts=True,
)

MOVES = (
    CARD,
    DRAW,
    Command("hit", _("Blackjack: take a card."), alone_on_turn=("hit",), letters=("h",)),
    Command(
        "enough",
        _("Blackjack: finish your hand."),
        aliases=("stand",),
        alone_on_turn=("stand",),
        letters=("s",),
        means="stand",
    ),
    Command(
        "double",
        _("Blackjack: double your bet and take exactly one more card."),
        alone_on_turn=("double",),
        letters=("d",),
    ),
    Command(
        "split",
        _("Blackjack: play two cards of equal value as two hands."),
        alone_on_turn=("split",),
        letters=("p",),
    ),
    Command("surrender", _("Blackjack: give up your first two cards for half your bet.")),
    Command("insure", _("Blackjack: bet half as much again that the dealer's ace is a natural.")),
    Command("no", _("Blackjack: decline insurance.")),
)
QUESTIONS = (STATUS, HAND, TURN)
