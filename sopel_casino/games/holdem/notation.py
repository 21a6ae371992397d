"""From what a player typed to a move."""

import re

from sopel_casino.core.amounts import read_chips
from sopel_casino.core.spelling import without_flourish
from sopel_casino.games.events import Illegal, Refused, Unreadable
from sopel_casino.games.game import Typed
from sopel_casino.games.holdem.rules import CALL, CHECK, FOLD, Move, NobodyToRaise, Verb
from sopel_casino.games.holdem.view import View

FOLDS = frozenset({"fold", "f"})
BETS = frozenset({"bet", "b", "raise", "r"})

_ALL_IN = ("all", "allin", "all in", "all-in", "max")
_PARTS_OF_POT = {"min": 0, "half": 0.5, "half pot": 0.5, "half the pot": 0.5, "pot": 1}
_PERCENTAGE = re.compile(r"([0-9]{1,4})%")
_SIZE = re.compile(r"[-+$.]?[0-9]\S*( [0-9]{3})*( %)?( (k|x|bbs?|pot))?")
# After a number, these would change its meaning, so they cannot be passed over as chat.
_GOES_ON = re.compile(r"[0-9%/]|(k|x|to|bbs?|big|blinds?|pots?|times|hundred|thousand)\b")


class NoAmount(Unreadable, frozen=True):
    pass


class OtherPrice(Illegal, frozen=True):
    to_call: int


def read_move(typed: Typed, view: View) -> Move:
    words = without_flourish(typed.words)
    if typed.verb in FOLDS:
        return FOLD
    if typed.verb == "check":
        return CHECK
    if typed.verb == "allin":
        return _all_in(view)
    if typed.verb in BETS:
        return _raise(words, view, adds=typed.verb in ("raise", "r"), bare=typed.bare)
    if read_chips(words) not in (None, view.choices.to_call):
        raise Refused(OtherPrice(view.choices.to_call))
    return CALL


def _all_in(view: View) -> Move:
    if view.choices.most <= view.price or isinstance(view.choices.no_raise, NobodyToRaise):
        return CALL
    return Move(Verb.RAISE, view.choices.most)


def _raise(words: str, view: View, *, adds: bool, bare: bool) -> Move:
    if words.startswith(("to ", "by ")):
        adds, words = words.startswith("by"), words[3:]
    if words in _ALL_IN:
        return _all_in(view)
    if view.choices.no_raise is not None:
        raise Refused(view.choices.no_raise)
    if words in _PARTS_OF_POT:
        return view.raise_to(view.part_of_pot(_PARTS_OF_POT[words]))
    if percentage := _PERCENTAGE.fullmatch(words.removesuffix(" pot")):
        return view.raise_to(view.part_of_pot(int(percentage[1]) / 100))
    first, _, chat = words.partition(" ")
    amount = read_chips(first)
    if amount is None or _GOES_ON.match(chat) or (bare and chat):
        raise Refused(NoAmount())
    total = view.price + amount if adds else amount
    # Whoever names their whole stack means all of it, though part of it goes on the call.
    is_whole_stack = adds and amount == view.stacks[view.seat]
    return Move(Verb.RAISE, view.choices.most if is_whole_stack else total)


def is_only_a_size(words: str) -> bool:
    """An amount and nothing else, even a mistyped one, which deserves an answer."""
    size = re.sub("^(to|by) ", "", words)
    return size in (*_ALL_IN, *_PARTS_OF_POT) or _SIZE.fullmatch(size) is not None
