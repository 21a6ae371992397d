"""The easier levels, and two yardsticks for simulations."""

from enum import IntEnum, auto
from random import Random

from sopel_casino.games.cards import RANK
from sopel_casino.games.holdem.computer.holdings import bits, outs
from sopel_casino.games.holdem.computer.starting_hands import DEEPEST_PUSH, place
from sopel_casino.games.holdem.ranking import category, strength
from sopel_casino.games.holdem.rules import Move
from sopel_casino.games.holdem.view import View
from sopel_casino.games.poker_hands import Category

_OPENING_WIDTHS = (0.12, 0.4, 0.4, 0.26, 0.19, 0.15, 0.13, 0.11, 0.1)
"""By the number of players still to act."""


class _Made(IntEnum):
    NOTHING = auto()
    LOW_PAIR = auto()
    TOP_PAIR = auto()
    BETTER = auto()


def always_call(view: View, dice: Random) -> Move:
    return view.stay()


def always_raise(view: View, dice: Random) -> Move:
    return view.raise_to(view.choices.least)


def at_random(view: View, dice: Random) -> Move:
    moves = (view.give_up(), view.stay(), view.raise_to(view.part_of_pot(dice.uniform(0, 1.5))))
    return dice.choice(moves)


def simple(view: View, dice: Random) -> Move:
    """Tight and aggressive: few hands, played by raising, and bets for value or with a draw."""
    return _after_flop(view) if view.board else _before_flop(view)


def _before_flop(view: View) -> Move:
    rank, raises = place(view.cards), len(view.raises)
    looseness = 2 if len(view.stacks) == 2 else 1
    if not raises:
        behind = (view.blind_seats[1] - view.seat) % len(view.stacks)
        raising = calling = min(_OPENING_WIDTHS[behind] * looseness, 0.7)
    elif raises == 1 and view.price <= 5 * view.big_blind:
        in_blind = view.paid[view.seat] >= view.big_blind
        raising, calling = 0.05 * looseness, (0.25 if in_blind else 0.12) * looseness
    else:
        raising, calling = 0.025 * looseness, 0.06 * looseness
    is_short = view.depth <= DEEPEST_PUSH * view.big_blind
    if is_short and raises:
        raising = calling = 0.15 * looseness
    if rank < raising:
        total = view.choices.most if is_short else view.part_of_pot(0.75)
        return view.raise_to(total)
    if rank < calling or view.pot_odds < 0.15:
        return view.stay()
    return view.give_up()


def _after_flop(view: View) -> Move:
    made, drawing = _made(view), outs(bits(view.cards), bits(view.board))
    bet = view.raise_to(view.part_of_pot(2 / 3))
    if not view.choices.to_call:
        raisers = [action.seat for action in view.actions if action.to > action.price]
        follows_up = len(view.board) == 3 and raisers[-1:] == [view.seat]
        if made >= _Made.TOP_PAIR or drawing >= 8 or (follows_up and len(view.opponents) == 1):
            return bet
        return view.stay()
    was_raised = len(view.raises) > 1
    if made is _Made.BETTER and not was_raised:
        return bet
    affordable = {
        _Made.BETTER: 1,
        _Made.TOP_PAIR: 0.25 if was_raised else 0.4,
        _Made.LOW_PAIR: 0.15 if was_raised or len(view.board) == 5 else 0.3,
        _Made.NOTHING: 0.05,
    }[made]
    if view.pot_odds <= max(affordable, drawing * (0.04 if len(view.board) == 3 else 0.025)):
        return view.stay()
    return view.give_up()


def _made(view: View) -> _Made:
    """Counting only what the seat's own cards add to the board."""
    mine, shared = category(strength(view.cards + view.board)), category(strength(view.board))
    if mine == shared:
        return _Made.NOTHING
    if mine > Category.TWO_PAIR or mine - shared > 1:
        return _Made.BETTER
    on_board = [RANK[card] for card in view.board]
    ranks = [RANK[card] for card in view.cards]
    paired = max(rank for rank in ranks if (ranks + on_board).count(rank) > 1)
    return _Made.TOP_PAIR if paired >= max(on_board) else _Made.LOW_PAIR
