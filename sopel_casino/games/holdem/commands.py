"""Hold'em's commands."""

from sopel_casino.core.commands import Command
from sopel_casino.core.phrases import pgettext
from sopel_casino.games.commands import HAND, STATUS, TURN, GameCommands

# TRANSLATORS: Never shown: what people say for this move at a real table, between commas. Include
# the words that your prompts use for it. Case and accents do not matter.
_CHECK = pgettext("typed", "check, knock")
_CALL = pgettext("typed", "call, to call, flat call")
_BET = pgettext("typed", "bet")
_RAISE = pgettext("typed", "raise, reraise, make it")
_ALL_IN = pgettext("typed", "all in, go all in, shove, jam")
_FOLD = pgettext("typed", "fold, give up")

COMMANDS = GameCommands(
    own=Command("holdem", amounts=True),
    moves=(
        Command("check", alone_on_turn=("check",), sayings=_CHECK),
        Command("call", alone=("c",), alone_on_turn=("call",), sayings=_CALL, amounts=True),
        Command("bet", leading=("b",), leading_on_turn=("bet",), sayings=_BET, amounts=True),
        Command("raise", leading=("r",), leading_on_turn=("raise",), sayings=_RAISE, amounts=True),
        Command("allin", sayings=_ALL_IN, needs_prefix=True),
        Command("fold", alone=("f",), alone_on_turn=("fold",), sayings=_FOLD),
        Command("check/fold", needs_prefix=True),
        Command("show", needs_prefix=True),
    ),
    questions=(
        STATUS,
        HAND,
        TURN,
        Command("stacks"),
        Command("pot"),
    ),
    takes_bare_words=True,
)
