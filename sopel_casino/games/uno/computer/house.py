"""A second look at each plan, under the house rules that change what a hand is worth.

Under 7-0 a short hand can be lost, and under draw-to-match a draw costs several cards. The weights
are tuned to these features: after any change here, tune them again.
"""

from collections.abc import Sequence
from typing import NamedTuple

from sopel_casino.games.uno.cards import SWAPS, Rank
from sopel_casino.games.uno.computer import bags
from sopel_casino.games.uno.computer.features import Appraiser, nearly_out
from sopel_casino.games.uno.computer.plans import Plan
from sopel_casino.games.uno.moves import Draw, Pass
from sopel_casino.games.uno.rules import Rules
from sopel_casino.games.uno.view import View

SWAP_CARDS = sum(bags.RANK[rank] for rank in SWAPS)
SCORE_UNIT = 4
_WORST_SHORTFALL = 3


class Prospects(NamedTuple):
    usual_score: float
    """From 0 up to the best plan's 3, in units of `SCORE_UNIT`."""
    seven_zero: float
    draw_to_match: float
    intimacy: float
    draws: float
    draws_to_match: float
    passes: float
    keeps_turn: float
    swaps: float
    cards_added: float
    nearly_out: float
    leader_nearly_out: float
    cards_behind: float
    swap_cards_kept: float
    swap_card_fits: float
    only_swap_cards: float
    swap_cards_given: float
    wilds_kept: float
    wilds_given: float
    can_follow: float
    next_can_play: float
    next_must_draw_to_match: float
    next_can_swap: float


HOUSE_FEATURES = Prospects._fields


def applies(rules: Rules) -> bool:
    return rules.seven_zero or rules.draw_to_match


def shortlist(view: View, plans: Sequence[Plan], scores: Sequence[float]) -> dict[Plan, float]:
    """The best plan for each first move, with and without a swap, and its `usual_score`."""
    ranked = sorted(zip(plans, scores, strict=True), key=lambda scored: scored[1])
    best = {(plan.move, _swaps(view, plan)): (plan, score) for plan, score in ranked}
    top = ranked[-1][1]
    return {
        plan: max(0, _WORST_SHORTFALL + (score - top) / SCORE_UNIT) for plan, score in best.values()
    }


def describe(view: View, appraiser: Appraiser, plan: Plan, usual_score: float) -> Prospects:
    rules, draws, swaps = view.rules, isinstance(plan.move, Draw), _swaps(view, plan)
    fitting = bags.matching(plan.top, plan.colour)
    swap_cards = SWAP_CARDS if rules.seven_zero else 0
    left = plan.hand.bit_count()
    sizes = [appraiser.size(plan, rival) for rival in range(len(view.rivals))]
    kept, given = (0, plan.hand) if swaps else (plan.hand, 0)
    size, can_follow = left, float(bool(kept & fitting))
    next_gets_ours = False
    if swaps:
        is_seven = plan.top.rank is Rank.SEVEN
        source = view.rival_seats.index(view.shortest_rival) if is_seven else -1
        size, sizes[source] = sizes[source], left
        can_follow = appraiser.chance(plan, source % len(sizes), fitting)
        next_gets_ours = source == 0 or not is_seven

    def next_holds(mask: bags.Bag) -> float:
        if next_gets_ours:
            return bool(given & mask)
        return appraiser.chance(plan, appraiser.order_after(plan)[0], mask)

    next_can_play = next_holds(fitting)
    return Prospects(
        usual_score=usual_score,
        seven_zero=rules.seven_zero,
        draw_to_match=rules.draw_to_match,
        intimacy=1 / len(sizes),
        draws=draws,
        draws_to_match=draws and rules.draw_to_match and not view.penalty,
        passes=isinstance(plan.move, Pass),
        keeps_turn=plan.keeps_turn,
        swaps=swaps,
        cards_added=_clipped(size - left),
        nearly_out=2 * nearly_out(size),
        leader_nearly_out=2 * nearly_out(min(sizes)),
        cards_behind=_clipped(size - min(sizes)),
        swap_cards_kept=min((kept & swap_cards).bit_count(), 3),
        swap_card_fits=bool(kept & swap_cards & fitting),
        only_swap_cards=bool(kept) and not kept & ~swap_cards,
        swap_cards_given=min((given & swap_cards).bit_count(), 3),
        wilds_kept=min((kept & bags.WILDS).bit_count(), 3),
        wilds_given=min((given & bags.WILDS).bit_count(), 3),
        can_follow=can_follow,
        next_can_play=2 * next_can_play - 1,
        next_must_draw_to_match=2 * rules.draw_to_match * (1 - next_can_play),
        next_can_swap=3 * next_holds(fitting & swap_cards),
    )


def _swaps(view: View, plan: Plan) -> bool:
    return bool(view.rules.seven_zero and plan.chain and plan.hand and plan.top.rank in SWAPS)


def _clipped(cards: int) -> float:
    return max(-8, min(cards, 8)) / 3
