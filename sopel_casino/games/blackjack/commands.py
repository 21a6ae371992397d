"""Blackjack's commands."""

from sopel_casino.core.commands import Command
from sopel_casino.core.phrases import pgettext
from sopel_casino.games.commands import CARD, DRAW, HAND, STATUS, TURN, GameCommands

# TRANSLATORS: Never shown: what people say for this move at a real table, between commas. Include
# the words that your prompts use for it. Case and accents do not matter.
_HIT = pgettext("typed", "hit, hit me, hit me again, another, another card, one more, twist")
_STAND = pgettext("typed", "stand, stay, stick, hold, stand pat, no more")
_DOUBLE = pgettext("typed", "double, double down")
_SPLIT = pgettext("typed", "split")
_SURRENDER = pgettext("typed", "surrender, give up")
_INSURE = pgettext("typed", "insure, insurance")

NO = Command("no", sayings=pgettext("typed", "no insurance"))

COMMANDS = GameCommands(
    own=Command("blackjack", amounts=True),
    moves=(
        CARD,
        DRAW,
        Command("hit", alone_on_turn=("hit",), letters=("h",), sayings=_HIT),
        Command("enough", alone_on_turn=("stand",), letters=("s",), sayings=_STAND, means="stand"),
        Command("double", alone_on_turn=("double",), letters=("d",), sayings=_DOUBLE),
        Command("split", alone_on_turn=("split",), letters=("p",), sayings=_SPLIT),
        Command("surrender", sayings=_SURRENDER, needs_prefix=True),
        Command("insure", sayings=_INSURE, needs_prefix=True),
        NO,
    ),
    questions=(STATUS, HAND, TURN),
)
