"""From what a player typed to a move.

An amount is the total to raise to, unless `by` comes first. A part of the pot is what is raised
after calling. It is brought within the legal range, while an exact amount outside it is refused.
"""

import re

from sopel_casino.core.amounts import read_chips
from sopel_casino.core.spelling import without_flourish
from sopel_casino.games.events import Illegal, Refused, Unreadable
from sopel_casino.games.game import Typed
from sopel_casino.games.holdem.rules import CALL, CHECK, FOLD, Move, NobodyToRaise, Verb
from sopel_casino.games.holdem.view import View

_ALL_IN = ("all", "allin", "all in", "all-in", "max")
_PARTS_OF_POT = {"min": 0, "half": 0.5, "half pot": 0.5, "half the pot": 0.5, "pot": 1}
_FRACTION = re.compile(r"([1-9][0-9]?)/([1-9][0-9]?)")
_MULTIPLE = re.compile(r"([0-9]{1,6}(?:\.[0-9]{1,2})?) ?(x|bbs?)")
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
    if typed.verb == "fold":
        return FOLD
    if typed.verb == "check/fold":
        return view.give_up()
    if typed.verb == "check":
        return CHECK
    if typed.verb == "allin":
        return _all_in(view)
    if typed.verb in ("bet", "raise"):
        return _raise(words, view, bare=typed.bare)
    if read_chips(words) not in (None, view.choices.to_call):
        raise Refused(OtherPrice(view.choices.to_call))
    return CALL


def _all_in(view: View) -> Move:
    if view.choices.most <= view.price or isinstance(view.choices.no_raise, NobodyToRaise):
        return CALL
    return Move(Verb.RAISE, view.choices.most)


def _raise(words: str, view: View, *, bare: bool) -> Move:
    adds, size = words.startswith("by "), re.sub("^(to|by) ", "", words)
    if size in _ALL_IN:
        return _all_in(view)
    if view.choices.no_raise is not None:
        raise Refused(view.choices.no_raise)
    if (part := _part_of_pot(size)) is not None:
        return view.raise_to(view.part_of_pot(part))
    amount = _chips(size, view, bare=bare)
    if adds and amount == view.stacks[view.seat]:  # all of it, though part goes on the call
        return Move(Verb.RAISE, view.choices.most)
    return Move(Verb.RAISE, view.price + amount if adds else amount)


def _part_of_pot(size: str) -> float | None:
    number = size.removesuffix(" pot")
    if percentage := _PERCENTAGE.fullmatch(number):
        return int(percentage[1]) / 100
    if fraction := _FRACTION.fullmatch(number):
        return int(fraction[1]) / int(fraction[2])
    return _PARTS_OF_POT.get(size)


def _chips(size: str, view: View, *, bare: bool) -> int:
    """`3x` is three times the bet to match, or the big blind if there is none."""
    if multiple := _MULTIPLE.fullmatch(size):
        unit = view.price if multiple[2] == "x" and view.price else view.big_blind
        return round(float(multiple[1]) * unit)
    first, _, chat = size.partition(" ")
    amount = read_chips(first)
    if amount is None or _GOES_ON.match(chat) or (bare and chat):
        raise Refused(NoAmount())
    return amount


def is_only_a_size(words: str) -> bool:
    """An amount and nothing else, even a mistyped one, which deserves an answer."""
    size = re.sub("^(to|by) ", "", words)
    return size in (*_ALL_IN, *_PARTS_OF_POT) or _SIZE.fullmatch(size) is not None


def is_nearly_a_bet(line: str) -> bool:
    """`50`, `half` or `r40`."""
    size = re.sub(r"^[rb](?=[0-9]{2})", "", line)
    return is_only_a_size(size) and not size.endswith("in")  # `all in` is a move
