"""Hold'em for numba: the engine's betting and the expert's view of it, only faster.

A hand is one record that is changed in place. Cards come from a stock of boards, on each of which
every possible holding has been ranked beforehand. Unlike the engine, the model lets an all-in for
less than a full raise reopen the betting, and splits odd chips.
"""

from inspect import getmembers, isfunction
from itertools import combinations
from random import Random

import numpy as np
from numba import njit
from numba.extending import register_jitable

from sopel_casino.games.cards import DECK
from sopel_casino.games.holdem.computer import holdings, situations
from sopel_casino.games.holdem.computer.holdings import column_after_flop
from sopel_casino.games.holdem.computer.situations import (
    ALL_IN,
    FRESH,
    GIVE_UP,
    NOBODY,
    RAISED,
    RIVER,
    STAY,
    STAYED,
    Spot,
    commits,
    defers,
    leader,
    size,
)
from sopel_casino.games.holdem.ranking import code, strength_of_code
from sopel_casino.games.holdem.rules import MOST_SEATS

for _module in (holdings, situations):
    for _, _function in getmembers(_module, isfunction):
        if _function.__module__ == _module.__name__:
            register_jitable(_function)

BIG_BLIND = 10
FOLDS, CALLS, EVERYTHING = -1, 0, 10**6
"""A move is a number: one of these, or by how much it raises."""
OVER = -1
TINY = 1e-12
"""The least weight of a play, which makes all equally likely while none has a real one."""

PAIRS = list(combinations(DECK, 2))
_PAIR_CODES = [code(pair) for pair in PAIRS]
_PAIR_BITS = np.array([holdings.bits(pair) for pair in PAIRS])
_STARTING_COLUMNS = np.array([holdings.column(pair, ()) for pair in PAIRS])

HOLDING = np.dtype([("columns", "u1", 4), ("strength", "i4")])
"""Two cards on one board: their column on each street, and their strength at the showdown."""
_COUNTS = "seats turn street price floor full_raise street_pot raises opener raiser callers"
_SETS_OF_SEATS = "live able due stayed raised"
HAND = np.dtype(
    [(name, "i4") for name in f"{_COUNTS} {_SETS_OF_SEATS}".split()]
    + [(name, "i4", MOST_SEATS) for name in ("paid", "chips", "strength")]
    + [("leaders", "i4", 4), ("columns", "u1", (MOST_SEATS, 4))]
)
"""`price` counts from the start of the hand, and `floor` is what it was as the street began."""


@njit
def seed_dice(number):
    np.random.seed(number)


def stock(count: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Random boards, as bits, and the `HOLDING` of each of `PAIRS` on each."""
    dice = Random(seed)
    boards, ranked = np.zeros(count, np.int64), np.zeros((count, len(PAIRS)), HOLDING)
    ranked["columns"][:, :, 0] = _STARTING_COLUMNS
    for index in range(count):
        cards = dice.sample(DECK, 5)
        for street in range(1, RIVER + 1):
            board, shared = holdings.bits(cards[: street + 2]), code(cards[: street + 2])
            free = np.flatnonzero(_PAIR_BITS & board == 0)
            strengths = np.array([strength_of_code(shared + _PAIR_CODES[i]) for i in free.tolist()])
            ranked["columns"][index, free, street] = _columns(strengths, _PAIR_BITS[free], board)
        boards[index], ranked["strength"][index, free] = board, strengths
    return boards, ranked


@njit
def _columns(strengths, pairs, board):
    """As `holdings.column`, for all the pairs that a board allows."""
    order = np.argsort(strengths)
    columns, below = np.zeros(len(pairs), np.uint8), 0
    for up_to in range(1, len(pairs) + 1):
        is_last = up_to == len(pairs)
        if is_last or strengths[order[up_to]] > strengths[order[below]]:
            share = 1.0 if is_last else (below + up_to) / (2 * len(pairs))
            for pair in order[below:up_to]:
                columns[pair] = column_after_flop(share, pairs[pair], board)
            below = up_to
    return columns


@register_jitable
def deal(hand, board, holdings_there, but=-1):
    """To a hand that has its `seats` and their `chips`. Returns the cards taken, as bits."""
    taken = board
    for seat in range(hand.seats):
        if seat != but:
            pair = draw_pair(taken)
            taken |= _PAIR_BITS[pair]
            hand.strength[seat] = holdings_there[pair]["strength"]
            for street in range(RIVER + 1):
                hand.columns[seat, street] = holdings_there[pair]["columns"][street]
    post_blinds(hand)
    return taken


@register_jitable
def draw_pair(taken):
    while True:
        pair = int(np.random.random() * len(_PAIR_BITS))
        if not _PAIR_BITS[pair] & taken:
            return pair


@register_jitable
def post_blinds(hand):
    """Every seat must have more than a big blind."""
    for seat in range(hand.seats):
        hand.paid[seat] = 0
    big = 0 if hand.seats == 2 else 1
    hand.paid[big], hand.paid[1 - big] = BIG_BLIND, BIG_BLIND // 2
    hand.live = hand.able = (1 << hand.seats) - 1
    hand.street = hand.price = 0
    _open_street(hand)
    hand.price, hand.turn = BIG_BLIND, (big + 1) % hand.seats


@register_jitable
def _open_street(hand):
    hand.floor, hand.full_raise, hand.due = hand.price, BIG_BLIND, hand.able
    hand.raises = hand.callers = hand.stayed = hand.raised = hand.street_pot = 0
    hand.opener = hand.raiser = -1
    for seat in range(hand.seats):
        hand.street_pot += hand.paid[seat]


@register_jitable
def move(hand, increase):
    """An increase that is too small or too large becomes the nearest legal one."""
    seat = hand.turn
    bit = 1 << seat
    hand.due &= ~bit
    if increase == FOLDS:
        hand.live &= ~bit
        hand.able &= ~bit
    elif increase == CALLS:
        if hand.paid[seat] < hand.price:
            hand.paid[seat] = min(hand.price, hand.chips[seat])
            hand.callers += 1
            hand.stayed |= bit
    else:
        hand.paid[seat] = min(hand.price + max(increase, hand.full_raise), hand.chips[seat])
        hand.full_raise = max(hand.full_raise, hand.paid[seat] - hand.price)
        hand.price, hand.due = hand.paid[seat], hand.able & ~bit
        hand.opener, hand.raiser = hand.opener if hand.raises else seat, seat
        hand.raises, hand.callers = hand.raises + 1, 0
        hand.raised |= bit
    if hand.paid[seat] == hand.chips[seat]:
        hand.able &= ~bit
    _move_on(hand)


@register_jitable
def _move_on(hand):
    seat, lone = hand.turn, hand.able & (hand.able - 1) == 0
    hand.turn = OVER
    if hand.live & (hand.live - 1) == 0:
        return
    if not hand.due:
        if lone or hand.street == RIVER:
            return
        has_leader = 4 * (hand.price - hand.floor) >= hand.street_pot
        hand.leaders[hand.street] = hand.raiser if has_leader else -1
        hand.street += 1
        _open_street(hand)
        seat = -1
    seat += 1
    while not hand.due >> seat & 1:
        seat = seat + 1 if seat < hand.seats else 0
    if not lone or hand.paid[seat] < hand.price:
        hand.turn = seat


@register_jitable
def spot_of(hand):
    seat = hand.turn
    chips = hand.chips[seat]
    pot = deepest = opponents = 0
    for other in range(hand.seats):
        pot += min(hand.paid[other], chips)
        if other != seat and hand.live >> other & 1:
            opponents += 1
            deepest = max(deepest, hand.chips[other])
    depth = min(chips, deepest)
    return Spot(
        hand.street,
        hand.seats,
        seat,
        opponents,
        hand.live >> seat == 1,
        BIG_BLIND,
        depth,
        max(depth - hand.price, 0),
        min(hand.price, chips) - hand.paid[seat],
        pot,
        hand.street_pot,
        depth > hand.price,
        hand.raises,
        hand.opener,
        hand.raiser,
        hand.raises > 0 and hand.able >> hand.raiser & 1 == 0,
        hand.callers,
        RAISED if hand.raised >> seat & 1 else STAYED if hand.stayed >> seat & 1 else FRESH,
        _leader(hand, hand.street - 1),
        _leader(hand, hand.street - 2),
    )


@register_jitable
def _leader(hand, street):
    if street < 0 or hand.leaders[street] < 0:
        return NOBODY
    led = hand.leaders[street]
    return leader(hand.turn, led, hand.able >> led & 1 == 1)


@register_jitable
def expert_move(spot, play):
    if play == GIVE_UP and spot.to_call:
        return FOLDS
    if play <= STAY or defers(spot) or not spot.can_raise:
        return CALLS
    return EVERYTHING if play == ALL_IN else raise_by(spot, size(spot, play))


@register_jitable
def raise_by(spot, part):
    increase = part * (spot.pot + spot.to_call)
    return EVERYTHING if commits(spot, increase) else max(round(increase), 1)


@register_jitable
def winnings(hand, seat):
    """Once the hand is over or the seat has folded."""
    paid = hand.paid[seat]
    won, below = 0.0, 0
    while hand.live >> seat & 1 and below < paid:
        level = paid
        for other in range(hand.seats):
            if hand.live >> other & 1 and below < hand.paid[other] < level:
                level = hand.paid[other]
        pot = sharers = better = 0
        for other in range(hand.seats):
            pot += min(hand.paid[other], level) - min(hand.paid[other], below)
            if hand.live >> other & 1 and hand.paid[other] >= level:
                sharers += hand.strength[other] == hand.strength[seat]
                better += hand.strength[other] > hand.strength[seat]
        won += 0 if better else pot / sharers
        below = level
    return won - paid


@register_jitable
def roll(weights, menu):
    """A play from the menu, which has a bit for each, in proportion to the positive weights."""
    total, chosen = 0.0, 0
    for play in range(len(weights)):
        total += (menu >> play & 1) * max(weights[play], TINY)
    left = np.random.random() * total
    for play in range(len(weights)):
        if menu >> play & 1 and left >= 0:
            chosen = play
            left -= max(weights[play], TINY)
    return chosen
