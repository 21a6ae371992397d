"""Blackjack's commands."""

from sopel_casino.chat.commands import Command
from sopel_casino.games.commands import CARD, DRAW, HAND, STATUS, TURN
from sopel_casino.phrases import _

BLACKJACK = Command(
    "blackjack",
    _("Open a blackjack table. Also: an amount, duel, help, stats, top, version, on, off."),
    examples=("", "50", "duel"),
)

MOVES = (
    CARD,
    DRAW,
    Command("hit", _("Blackjack: take a card.")),
    Command("enough", _("Blackjack: finish your hand."), aliases=("stand",), means="stand"),
    Command("double", _("Blackjack: double your bet and take exactly one more card.")),
    Command("split", _("Blackjack: play two cards of equal value as two hands.")),
    Command("surrender", _("Blackjack: give up your first two cards for half your bet.")),
    Command("insure", _("Blackjack: bet half as much again that the dealer's ace is a natural.")),
    Command("no", _("Blackjack: decline insurance.")),
)
QUESTIONS = (STATUS, HAND, TURN)
