"""What the networks never met in tuning: hands that change owners, and draws of several cards."""

from collections.abc import Sequence

from sopel_casino.games.uno.cards import SWAPS, Rank
from sopel_casino.games.uno.computer import bags
from sopel_casino.games.uno.computer.plans import Plan
from sopel_casino.games.uno.moves import Draw
from sopel_casino.games.uno.view import View

# In the networks' own units. Set by trying a few values against `simple`.
_CARD = 4
_SWAP_CARD = 2
_WILD = 2
_DRAW_TO_MATCH = 2 * _CARD
_WORST_SHORTFALL = 3 * _CARD
"""The networks rate a needless draw as hopeless, but it beats a bad enough swap."""

_SWAP_CARDS = sum(bags.RANK[rank] for rank in SWAPS)


def rescored(view: View, plans: Sequence[Plan], scores: Sequence[float]) -> Sequence[float]:
    if not (view.rules.seven_zero or view.rules.draw_to_match):
        return scores
    floor = max(scores) - _WORST_SHORTFALL
    return [
        max(score, floor) + _worth_of_swaps(view, plan) - _cost_of_drawing(view, plan)
        for plan, score in zip(plans, scores, strict=True)
    ]


def _worth_of_swaps(view: View, plan: Plan) -> int:
    if not view.rules.seven_zero:
        return 0
    swap_cards = _SWAP_CARD * min((plan.hand & _SWAP_CARDS).bit_count(), 3)
    if not (plan.chain and plan.hand and plan.top.rank in SWAPS):
        return swap_cards
    sizes = [rival.cards for rival in view.rivals]
    # Only with two players can a penalty come before the swap, and then it comes back.
    received = (min(sizes) if plan.top.rank is Rank.SEVEN else sizes[-1]) + plan.inflicts
    wilds = _WILD * min((plan.hand & bags.WILDS).bit_count(), 3)
    return _CARD * (plan.hand.bit_count() - received) - swap_cards - wilds


def _cost_of_drawing(view: View, plan: Plan) -> int:
    draws = isinstance(plan.move, Draw) and not view.penalty
    return _DRAW_TO_MATCH if draws and view.rules.draw_to_match else 0
