"""The strongest level, which looks its moves up in a trained table.

The betting so far picks a row (`situations`), and the seat's cards a column (`holdings`). The cell
there says how often to make each of five plays. `tools/holdem/train.py` makes the table. Between
the blinds with short stacks the game is small enough to have been solved, and that comes first.
"""

import gzip
from functools import cache
from importlib.resources import files
from random import Random

import msgspec

from sopel_casino.games.holdem.computer.holdings import column
from sopel_casino.games.holdem.computer.situations import (
    ALL_IN,
    GIVE_UP,
    PLAYS,
    SMALL_RAISE,
    STAY,
    commits,
    defers,
    situation,
    size,
    spot_of,
)
from sopel_casino.games.holdem.computer.starting_hands import DEEPEST_PUSH, kind, solved
from sopel_casino.games.holdem.rules import Move, Verb
from sopel_casino.games.holdem.view import View

FILE_NAME = "expert.msgpack.gz"


@cache
def table() -> dict[int, bytes]:
    """By situation: for one column after another, a byte for the weight of each play."""
    packed = files("sopel_casino.games.holdem.computer").joinpath(FILE_NAME).read_bytes()
    return msgspec.msgpack.decode(gzip.decompress(packed), type=dict[int, bytes])


def decide(view: View, dice: Random) -> Move:
    return _push_or_fold(view) or _move(view, dice.choices(PLAYS, _weights(view))[0])


def usual_move(view: View) -> Move:
    """What it does most often here. For that, all sizes of raise count as one play."""
    weights = _weights(view)
    raising = max(PLAYS[SMALL_RAISE:], key=weights.__getitem__)
    kinds = {raising: sum(weights[SMALL_RAISE:]), STAY: weights[STAY], GIVE_UP: weights[GIVE_UP]}
    return _push_or_fold(view) or _move(view, max(kinds, key=kinds.__getitem__))


def _weights(view: View) -> bytes:
    key = situation(spot_of(view))
    while key not in table():
        key //= 10
    start = column(view.cards, view.board) * len(PLAYS)
    return table()[key][start : start + len(PLAYS)]


def _move(view: View, play: int) -> Move:
    if play == GIVE_UP:
        return view.give_up()
    spot = spot_of(view)
    if play == STAY or defers(spot):
        return view.stay()
    total = view.part_of_pot(size(spot, play))
    if play == ALL_IN or commits(spot, total - view.price):
        total = view.choices.most
    return view.raise_to(total)


def _push_or_fold(view: View) -> Move | None:
    """The solved game: short stacks, and only the blinds left."""
    depth = max(round(view.depth / view.big_blind), 1)
    if depth > DEEPEST_PUSH or {view.seat, *view.opponents} != set(view.blind_seats):
        return None
    if view.depth <= view.big_blind or not view.choices.to_call:  # a blind is all in already
        return None
    moves = [action for action in view.actions if action.verb is not Verb.FOLD]
    if not moves:
        hands = solved().pushes[depth]
    elif len(moves) == 1 and moves[0].to >= view.depth:
        hands = solved().calls[depth]
    else:
        return None
    return view.raise_to(view.choices.most) if kind(view.cards) in hands else view.give_up()
