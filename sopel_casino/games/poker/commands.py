"""Poker's commands."""

from sopel_casino.core.commands import Command
from sopel_casino.core.phrases import pgettext
from sopel_casino.games.commands import CARD, HAND, STATUS, TURN, GameCommands

# TRANSLATORS: Never shown: what people say for this move at a real table, between commas. Include
# the words that your prompts use for it. Case and accents do not matter.
_DRAW = pgettext("typed", "swap, discard, change, exchange")
_KEEP = pgettext("typed", "keep, hold, keep all, hold all, hold all five, stand, stand pat, stay")
_FOLD = pgettext("typed", "fold, give up")

COMMANDS = GameCommands(
    own=Command("poker", amounts=True),
    moves=(
        Command("draw", leading_on_turn=("draw",), sayings=_DRAW, digits=True),
        Command("keep", leading_on_turn=("keep",), sayings=_KEEP, digits=True),
        Command("fold", alone_on_turn=("fold",), sayings=_FOLD),
    ),
    questions=(STATUS, HAND, CARD, TURN),
)
