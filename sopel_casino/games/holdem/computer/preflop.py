"""The expert before the flop, from tables."""

from random import Random

from sopel_casino.games.holdem.computer import ranges
from sopel_casino.games.holdem.computer.starting_hands import (
    DEEPEST_PUSH,
    equity,
    kind,
    place,
    solved,
)
from sopel_casino.games.holdem.rules import Move, Verb, blind_seats
from sopel_casino.games.holdem.view import Decision, Reason, View


def decide(view: View, dice: Random) -> Decision:
    return _push_or_fold(view) or (_answer(view, dice) if view.raises else _open(view, dice))


def _push_or_fold(view: View) -> Decision | None:
    """The solved game: short stacks, and only the blinds left."""
    depth = max(round(view.depth / view.big_blind), 1)
    small, big = blind_seats(len(view.stacks))
    if depth > DEEPEST_PUSH or {view.seat, *view.opponents} != {small, big}:
        return None
    moves = [action for action in view.actions if action.verb is not Verb.FOLD]
    if not moves:
        plays = kind(view.cards) in solved().pushes[depth]
    elif len(moves) == 1 and moves[0].to >= view.depth:
        plays = kind(view.cards) in solved().calls[depth]
    else:
        return None
    if view.depth <= view.big_blind or not view.choices.to_call:  # a blind is all in already
        return None
    if plays:
        return Decision(view.raise_to(view.choices.most), Reason.SHORT_STACK)
    return Decision(view.give_up(), Reason.WEAK_START)


def _open(view: View, dice: Random) -> Decision:
    limpers = sum(action.verb is Verb.CALL for action in view.actions)
    usual = ranges.opening_width(view.seat, len(view.stacks))
    rank = place(view.cards)
    if view.depth <= DEEPEST_PUSH * view.big_blind:
        if rank < usual * (0.6 if limpers and view.choices.to_call else 1):
            return Decision(view.raise_to(view.choices.most), Reason.SHORT_STACK)
    elif rank < (min(usual, 0.3) / limpers**0.5 if limpers else usual):
        blinds = dice.choice((2.2, 2.5, 3)) + 1.3 * limpers
        return Decision(_raise(view, blinds * view.big_blind), Reason.OPENING)
    elif limpers and view.choices.to_call and rank < 1.3 * usual:
        return Decision(view.stay(), Reason.OPENING)
    if not view.choices.to_call:
        return Decision(view.stay(), Reason.FREE, _share(view))
    if view.pot_odds < 0.15 or view.depth <= view.big_blind:
        return _call_or_fold(view, _share(view))
    return Decision(view.give_up(), Reason.WEAK_START)


def _answer(view: View, dice: Random) -> Decision:
    share = _share(view)
    if view.choices.no_raise is None:
        raiser = view.raises[-1].seat
        theirs = ranges.width(view, raiser)
        callers = sum(view.paid[other] == view.price for other in view.opponents) - 1
        factor = dice.choice((2.8, 3.2, 3.6)) if len(view.raises) == 1 else 2.4
        move = _raise(view, view.price * (factor + max(callers, 0) + 0.5 * (not view.acts_last)))
        # The better half of their range goes on against a raise.
        if _against(view, theirs / 2, ranges.wildness(view)) > 0.53 + 0.005 * len(view.opponents):
            return Decision(move, Reason.VALUE, share)
        can_bluff = len(view.raises) == 1 and not callers and move.to < view.depth / 4
        is_playable = kind(view.cards).endswith("s") and place(view.cards) < theirs
        if can_bluff and is_playable and dice.random() < 0.3:
            return Decision(move, Reason.BLUFF, share)
    return _call_or_fold(view, share)


def _call_or_fold(view: View, share: float) -> Decision:
    if share * _realised(view) >= view.pot_odds:
        return Decision(view.stay(), Reason.GOOD_PRICE, share)
    return Decision(view.give_up(), Reason.BAD_PRICE, share)


def _share(view: View) -> float:
    """Of the pot, against those who have put chips in by choice."""
    moved = {action.seat for action in view.actions}
    rivals = [seat for seat in view.opponents if seat in moved] or view.opponents
    wild = ranges.wildness(view)
    each = [_against(view, ranges.width(view, seat), wild) for seat in rivals]
    return 1 / (1 + sum((1 - share) / share for share in each))  # the odds against add up


def _against(view: View, width: float, wild: float) -> float:
    return wild * equity(view.cards, 1) + (1 - wild) * equity(view.cards, width)


def _realised(view: View) -> float:
    """How much of its equity a calling hand keeps, since later bets may drive it out."""
    to_act = sum(view.paid[s] < view.price and view.stacks[s] > 0 for s in view.opponents)
    if view.price >= view.depth:
        return 1 - 0.03 * to_act
    plays_well = not kind(view.cards).endswith("o")
    return (0.84 if view.acts_last else 0.76) + 0.08 * plays_well - 0.02 * to_act


def _raise(view: View, total: float) -> Move:
    """All in, if less would leave too little to fold."""
    return view.raise_to(view.choices.most if total > view.depth / 2.5 else total)
