"""Every way to spend a turn. With two players an action card earns another go, so cards chain."""

from collections import deque
from collections.abc import Iterable, Iterator

from msgspec import Struct

from sopel_casino.games.uno.cards import (
    COLOURS,
    NUMBERS,
    PENALTIES,
    SWAPS,
    WILD_DRAW_FOUR,
    Card,
    Cards,
    Colour,
    Rank,
)
from sopel_casino.games.uno.computer import bags
from sopel_casino.games.uno.computer.bags import Bag
from sopel_casino.games.uno.moves import Draw, Pass, Play
from sopel_casino.games.uno.view import View

MOST_PLANS = 250
"""Bounds the work of one decision. The search starts afresh after each card of a long chain."""


class Plan(Struct, frozen=True):
    """A first move, and the position at the end of the cards that would follow it."""

    move: Play | Draw | Pass
    hand: Bag
    top: Card
    colour: Colour | None
    chain: Cards = ()
    inflicts: int = 0
    """Penalty cards."""
    bluffs: bool = False
    keeps_turn: bool = False


def plans_for(view: View) -> list[Plan]:
    """Shorter chains first. The view must have a playable card."""
    stay = Plan(Pass() if view.has_drawn else Draw(), bags.pack(view.hand), view.top, view.colour)
    plans = [stay] if _might_hold_back(view) else []
    faces = tuple(dict.fromkeys(view.hand))
    reached = set()
    queue = deque([stay])
    while queue and len(plans) < MOST_PLANS:
        start = queue.popleft()
        cards = _playable_after(start, faces, view) if start.chain else view.playable
        for plan in _extend(start, cards, view):
            position = (plan.hand, plan.top, plan.colour, plan.bluffs)
            if position not in reached:
                reached.add(position)
                plans.append(plan)
                if plan.keeps_turn:
                    queue.append(plan)
    return plans


def _might_hold_back(view: View) -> bool:
    """Drawing can beat spending a good card or changing colour, but not a plain follow."""
    if not view.drawable:
        return False
    return not any(
        card.colour is view.colour
        and card.rank in NUMBERS
        and not (view.rules.seven_zero and card.rank in SWAPS)
        for card in view.playable
    )


def _holds_colour(plan: Plan) -> bool:
    return plan.colour is not None and bool(plan.hand & bags.COLOUR[plan.colour])


def _playable_after(plan: Plan, faces: Cards, view: View) -> list[Card]:
    fitting = plan.hand & bags.matching(plan.top, plan.colour)
    if view.rules.wild_draw_four == "strict" and _holds_colour(plan):
        fitting &= ~bags.FACE[WILD_DRAW_FOUR]
    return [card for card in faces if fitting & bags.FACE[card]]


def _play(card: Card, colour: Colour | None, view: View) -> Play:
    target = view.shortest_rival if view.rules.seven_zero and card.rank is Rank.SEVEN else None
    return Play(card, None if card.colour else colour, True, target)


def _extend(start: Plan, cards: Iterable[Card], view: View) -> Iterator[Plan]:
    stacked = 0 if start.chain else view.penalty
    open_to_challenge = view.rules.wild_draw_four == "challenge" and not stacked
    for card in cards:
        hand = bags.remove(start.hand, card)
        bluffs = open_to_challenge and card == WILD_DRAW_FOUR and _holds_colour(start)
        is_action = card.rank is not Rank.WILD and card.rank not in NUMBERS
        for colour in (card.colour,) if card.colour else COLOURS:
            yield Plan(
                start.move if start.chain else _play(card, colour, view),
                hand,
                card,
                colour,
                chain=(*start.chain, card),
                inflicts=start.inflicts + stacked + PENALTIES.get(card.rank, 0),
                bluffs=start.bluffs or bluffs,
                keeps_turn=is_action and len(view.rivals) == 1,
            )
