"""What the betting has come to, as one of the rows of the expert's table, and the plays in a cell.

A `Spot` holds the public facts of a decision. `situation` boils them down to a number with one
digit for each thing that matters, the weightiest first. A situation too rare to have a row of its
own loses digits from the end until it finds one.

The trainer compiles all but `spot_of`, so those functions use only numbers and tuples.
"""

from typing import NamedTuple

from sopel_casino.games.holdem.computer.holdings import grade
from sopel_casino.games.holdem.computer.starting_hands import DEEPEST_PUSH
from sopel_casino.games.holdem.rules import Verb
from sopel_casino.games.holdem.view import View

PLAYS = GIVE_UP, STAY, SMALL_RAISE, LARGE_RAISE, ALL_IN = range(5)
PREFLOP, FLOP, TURN, RIVER = range(4)
NOBODY, SELF, EARLIER_SEAT, LATER_SEAT = range(4)
"""Who led a street: made its last raise, if that came to a quarter of the pot."""
FRESH, STAYED, RAISED = range(3)
"""What a seat has done on this street."""

POT_ODDS = (0.001, 0.11, 0.17, 0.225, 0.28, 0.315, 0.36, 0.42, 0.465)
_POTS_BEHIND = (0.001, 0.5, 1.2, 2.5, 5.0, 10.0)
_DEPTHS = (5.5, 8.5, DEEPEST_PUSH + 0.5, 17.0, 26.0, 42.0, 70.0, 140.0)
_POT_SIZES = (4.0, 9.0, 20.0, 48.0)  # both in big blinds


class Spot(NamedTuple):
    street: int
    seats: int
    seat: int
    opponents: int
    acts_last: bool
    big_blind: int
    depth: int
    """The most that the seat can lose in the whole hand."""
    behind: int
    """What it could still lose after a call."""
    to_call: int
    pot: int
    street_pot: int
    """As this street began."""
    can_raise: bool
    raises: int
    """On this street, as are the next five."""
    opener: int
    raiser: int
    """The first and the last seat to raise, or -1."""
    raiser_all_in: bool
    callers: int
    """Since the last raise."""
    part: int
    last_leader: int
    earlier_leader: int
    """Of the street before this one, and of the one before that."""


def spot_of(view: View) -> Spot:
    street = max(len(view.board) - 2, PREFLOP)
    moves = [action for action in view.actions if action.board == len(view.board)]
    raisers = [action.seat for action in moves if action.verb is Verb.RAISE]
    own = [action.verb for action in moves if action.seat == view.seat]
    gap = int(view.blind_seats[0] is None)  # a dead small blind is like one who has folded
    return Spot(
        street=street,
        seats=len(view.stacks) + gap,
        seat=view.seat + gap,
        opponents=len(view.opponents),
        acts_last=view.acts_last,
        big_blind=view.big_blind,
        depth=view.depth,
        behind=max(view.depth - view.paid[view.seat] - view.choices.to_call, 0),
        to_call=view.choices.to_call,
        pot=view.pot,
        street_pot=moves[0].pot if moves else sum(view.paid),
        can_raise=view.choices.no_raise is None,
        raises=len(raisers),
        opener=raisers[0] + gap if raisers else -1,
        raiser=raisers[-1] + gap if raisers else -1,
        raiser_all_in=bool(raisers) and not view.stacks[raisers[-1]],
        callers=sum(action.verb is Verb.CALL and action.price == view.price for action in moves),
        part=RAISED if Verb.RAISE in own else STAYED if Verb.CALL in own else FRESH,
        last_leader=_leader(view, street - 1),
        earlier_leader=_leader(view, street - 2),
    )


def _leader(view: View, street: int) -> int:
    moves = [action for action in view.actions if max(action.board - 2, PREFLOP) == street]
    raises = [action for action in moves if action.verb is Verb.RAISE]
    if not raises or 4 * raises[-1].to < moves[0].pot:
        return NOBODY
    seat = raises[-1].seat
    return leader(view.seat, seat, seat in view.opponents and view.stacks[seat] > 0)


def leader(seat: int, led: int, can_bet: bool) -> int:
    """What the seat that led is to this one."""
    if led == seat:
        return SELF
    return LATER_SEAT if led > seat and can_bet else EARLIER_SEAT


def situation(spot: Spot) -> int:
    pot = spot.pot + spot.to_call
    odds = grade(spot.to_call / pot, POT_ODDS)
    if spot.street == PREFLOP and not spot.raises:  # so that the small blind's size does not matter
        odds, pot = min(odds, 1), 2 * spot.big_blind
    room = grade(spot.behind / pot, _POTS_BEHIND)
    if room and spot.raiser_all_in:  # only the side pot is left to bet on
        room = len(_POTS_BEHIND) + 1
    heads_up = int(spot.seats == 2)
    if spot.street == PREFLOP:
        details = (
            spot.part,
            heads_up,
            grade(spot.depth / spot.big_blind, _DEPTHS),
            _position(spot),
            min(spot.callers, 1 if spot.raises else 2),
            _opening(spot),
        )
    else:
        alone = spot.opponents == 1
        details = (
            min(spot.opponents, 3),
            spot.last_leader + 4 * spot.acts_last,
            heads_up,
            grade(spot.street_pot / spot.big_blind, _POT_SIZES),
            min(spot.earlier_leader, EARLIER_SEAT) if alone else min(spot.callers, 1),
            0 if alone else spot.part,
        )
    number = spot.street + 1
    for digit in (odds, room, min(spot.raises, 4)):
        number = 10 * number + digit
    for digit in details:
        number = 10 * number + digit
    return number


def _position(spot: Spot) -> int:
    if spot.raises > 1:
        return int(spot.seat > spot.raiser)
    if spot.seat < 2:  # the blinds
        return spot.seat
    return 2 + min(spot.seats - 1 - spot.seat, 1 if spot.raises else 4)


def _opening(spot: Spot) -> int:
    """Where the first raise came from: a blind, the button, the seat before it, or further up."""
    return 0 if spot.opener < 2 else min(spot.seats - spot.opener, 3)


def defers(spot: Spot) -> bool:
    """Until the river the expert checks to the last street's leader, so those spots need no row."""
    return spot.last_leader == LATER_SEAT and spot.raises == 0 and spot.street != RIVER


def size(spot: Spot, play: int) -> float:
    """Of a small or a large raise, as a part of the pot."""
    if play == LARGE_RAISE:
        return 1.0
    if spot.street != PREFLOP:
        return 0.7 if spot.raises else 0.5
    if spot.raises > 1:
        return 0.55
    return 1.1 if spot.raises or spot.callers else 0.65


def commits(spot: Spot, increase: float) -> bool:
    """Whether a raise by that much leaves too little to fold, so that it may as well be all in."""
    return increase > 0.6 * spot.behind
