"""Every way to spend a turn, and each of them as numbers.

With two players an action card earns another go, so a `Plan` may be a chain of cards. An
`Appraiser` describes the position at a plan's end: the hand that is left, how it can follow, and
what the rivals can do. The weights are tuned to these features, so after any change to them, tune
again.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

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
from sopel_casino.games.uno.computer.bags import Bag, RivalOdds, unseen_by
from sopel_casino.games.uno.rules import Draw, Pass, Play
from sopel_casino.games.uno.view import UnoView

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


def plans_for(view: UnoView) -> list[Plan]:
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


def _might_hold_back(view: UnoView) -> bool:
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


def _playable_after(plan: Plan, faces: Cards, view: UnoView) -> list[Card]:
    fitting = plan.hand & bags.matching(plan.top, plan.colour)
    if view.rules.wild_draw_four == "strict" and _holds_colour(plan):
        fitting &= ~bags.FACE[WILD_DRAW_FOUR]
    return [card for card in faces if fitting & bags.FACE[card]]


def _play(card: Card, colour: Colour | None, view: UnoView) -> Play:
    target = view.shortest_rival if view.rules.seven_zero and card.rank is Rank.SEVEN else None
    return Play(card, None if card.colour else colour, True, target)


def _extend(start: Plan, cards: Iterable[Card], view: UnoView) -> Iterator[Plan]:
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


_COLOURS = tuple(bags.COLOUR.values())
_RANKS = tuple(mask for mask in bags.RANK.values() if not mask & bags.WILDS)
_WILD, _WILD_DRAW_FOUR = bags.RANK[Rank.WILD], bags.RANK[Rank.WILD_DRAW_FOUR]
_DRAW_TWO = bags.RANK[Rank.DRAW_TWO]
_ATTACKS = bags.ACTIONS | _WILD_DRAW_FOUR


class Spending(NamedTuple):
    draws: float
    passes: float
    penalty_taken: float
    draw_fits: float
    cards_shed: float
    cards_inflicted: float
    keeps_turn: float
    bluffs: float
    stacked_back: float
    changes_colour: float
    reverses: float
    wild_draw_four_is_free: float


class HandShape(NamedTuple):
    nearly_out: float
    size: float
    wilds: float
    wild_draw_fours: float
    any_wild: float
    draw_twos: float
    skips_and_reverses: float
    few_numbers: float
    colours: float
    longest_colour: float
    stranded_actions: float
    bridges: float
    cover: float


class Following(NamedTuple):
    in_colour: float
    any_in_colour: float
    actions_in_colour: float
    in_rank: float
    unseen_in_colour: float
    unseen_in_rank: float
    turned_against_us: float
    turned_our_way: float


class Opposition(NamedTuple):
    next_follows_colour: float
    next_can_play: float
    next_can_attack: float
    next_holds_wild: float
    next_favours_colour: float
    next_avoids_colour: float
    next_nearly_out: float
    next_size: float


class Crowd(NamedTuple):
    """Only with three or more players."""

    intimacy: float
    leader_nearly_out: float
    leader_can_play: float
    leader_favours_colour: float
    leader_waits: float
    skipped_nearly_out: float
    previous_nearly_out: float
    previous_follows_colour: float


DUEL_FEATURES = Spending._fields + HandShape._fields + Following._fields + Opposition._fields
CROWD_FEATURES = DUEL_FEATURES + Crowd._fields


def nearly_out(cards: int) -> float:
    """Near 1 for a hand about to run out, and falling fast."""
    return 2 / (cards + 1)


def hand_shape(hand: Bag, unseen: Bag) -> HandShape:
    suits = [mask for mask in _COLOURS if hand & mask]
    ranks = [mask for mask in _RANKS if hand & mask]
    coloured = hand & ~bags.WILDS
    answerable = sum(suits) | sum(ranks)
    return HandShape(
        nearly_out=nearly_out(hand.bit_count()),
        size=min(hand.bit_count(), 16) / 8,
        wilds=(hand & _WILD).bit_count(),
        wild_draw_fours=(hand & _WILD_DRAW_FOUR).bit_count(),
        any_wild=hand != coloured,
        draw_twos=(hand & _DRAW_TWO).bit_count() / 2,
        skips_and_reverses=(hand & bags.ACTIONS & ~_DRAW_TWO).bit_count() / 2,
        few_numbers=nearly_out((hand & bags.NUMBERS).bit_count()),
        colours=len(suits) / 2,
        longest_colour=max([(hand & mask).bit_count() for mask in suits], default=0) / 3,
        stranded_actions=sum([not hand & mask & bags.NUMBERS for mask in suits]),
        bridges=min(coloured.bit_count() - len(ranks), 6) / 2,
        cover=2 * bags.share(unseen, answerable),
    )


class Appraiser:
    """Describes the plans of one decision."""

    def __init__(self, view: UnoView) -> None:
        self._view = view
        self._unseen = unseen_by(view)
        self._odds = [RivalOdds(rival, self._unseen) for rival in view.rivals]
        self._shapes: dict[Bag, HandShape] = {}

    def describe(self, plan: Plan) -> tuple[float, ...]:
        if plan.hand not in self._shapes:
            self._shapes[plan.hand] = hand_shape(plan.hand, self._unseen)
        order = self._order_after(plan)
        features = (
            *self._spending(plan),
            *self._shapes[plan.hand],
            *self._following(plan, order[0]),
            *self._opposition(plan, order[0]),
        )
        return features + self._crowd(plan, order) if len(order) > 1 else features

    def chance_of_answer(self, plan: Plan) -> float:
        """That the next rival to move has a card to play."""
        return self._chance(plan, self._order_after(plan)[0], bags.matching(plan.top, plan.colour))

    def _order_after(self, plan: Plan) -> list[int]:
        """The rivals in the order in which they would next move."""
        order = list(range(len(self._odds)))
        if plan.chain and plan.top.rank is Rank.REVERSE:
            order.reverse()
        return order[1:] + order[:1] if self._skips(plan) else order

    def _skips(self, plan: Plan) -> bool:
        rank = plan.top.rank
        if not plan.chain or rank in NUMBERS or rank is Rank.WILD:
            return False
        return rank is not Rank.REVERSE or self._view.rules.reverse_skips

    def _chance(self, plan: Plan, rival: int, mask: Bag) -> float:
        return self._odds[rival].of_holding(mask, 0 if rival else plan.inflicts)

    def _size(self, plan: Plan, rival: int) -> int:
        return self._view.rivals[rival].cards + (0 if rival else plan.inflicts)

    def _chance_of_stacking(self, plan: Plan) -> float:
        rules = self._view.rules
        card = next((card for card in plan.chain if card.rank in PENALTIES), None)
        if not (card and rules.stacks_on(self._view.penalty + PENALTIES[card.rank])):
            return 0
        answers = bags.RANK[card.rank]
        if rules.mixed_stacking:
            answers |= _WILD_DRAW_FOUR | _DRAW_TWO & bags.matching(card, card.colour or plan.colour)
        return self._odds[0].of_holding(answers)

    def _spending(self, plan: Plan) -> Spending:
        view = self._view
        draws = isinstance(plan.move, Draw)
        return Spending(
            draws=draws,
            passes=isinstance(plan.move, Pass),
            penalty_taken=draws * min(view.penalty, 12) / 4,
            draw_fits=draws and 2 * bags.share(self._unseen, bags.matching(plan.top, plan.colour)),
            cards_shed=len(plan.chain) / 2,
            cards_inflicted=min(plan.inflicts, 12) / 4,
            keeps_turn=plan.keeps_turn,
            bluffs=plan.bluffs,
            stacked_back=self._chance_of_stacking(plan),
            changes_colour=plan.colour is not view.colour,
            reverses=bool(plan.chain) and plan.top.rank is Rank.REVERSE and not plan.keeps_turn,
            wild_draw_four_is_free=view.rules.wild_draw_four == "free",
        )

    def _following(self, plan: Plan, rival: int) -> Following:
        suit, switches = _ways_to_follow(plan.top, plan.colour)
        ours = sum([mask for mask in _COLOURS if plan.hand & mask])
        return Following(
            in_colour=min((plan.hand & suit).bit_count(), 6) / 2,
            any_in_colour=bool(plan.hand & suit),
            actions_in_colour=(plan.hand & suit & bags.ACTIONS).bit_count(),
            in_rank=bool(plan.hand & switches),
            unseen_in_colour=8 * bags.share(self._unseen, suit) - 1,
            unseen_in_rank=16 * bags.share(self._unseen, switches),
            turned_against_us=3 * self._chance(plan, rival, switches & ~ours),
            turned_our_way=3 * self._chance(plan, rival, switches & ours),
        )

    def _opposition(self, plan: Plan, rival: int) -> Opposition:
        tells = self._view.rivals[rival]
        suit, switches = _ways_to_follow(plan.top, plan.colour)
        fitting = suit | switches | bags.WILDS
        return Opposition(
            next_follows_colour=2 * self._chance(plan, rival, suit) - 1,
            next_can_play=2 * self._chance(plan, rival, fitting) - 1,
            next_can_attack=2 * self._chance(plan, rival, fitting & _ATTACKS),
            next_holds_wild=2 * self._chance(plan, rival, bags.WILDS),
            next_favours_colour=tells.favoured is plan.colour,
            next_avoids_colour=tells.avoided is plan.colour,
            next_nearly_out=nearly_out(self._size(plan, rival)),
            next_size=min(self._size(plan, rival), 16) / 8,
        )

    def _crowd(self, plan: Plan, order: list[int]) -> Crowd:
        leader = min(order, key=lambda rival: self._size(plan, rival))
        skips = self._skips(plan)
        # A skipped rival comes round again only after us.
        previous = order[-2] if skips else order[-1]
        suit, switches = _ways_to_follow(plan.top, plan.colour)
        return Crowd(
            intimacy=2 / len(order),
            leader_nearly_out=nearly_out(self._size(plan, leader)),
            leader_can_play=2 * self._chance(plan, leader, suit | switches | bags.WILDS) - 1,
            leader_favours_colour=self._view.rivals[leader].favoured is plan.colour,
            leader_waits=order.index(leader) / len(order),
            skipped_nearly_out=skips * nearly_out(self._view.rivals[order[-1]].cards),
            previous_nearly_out=nearly_out(self._size(plan, previous)),
            previous_follows_colour=2 * self._chance(plan, previous, suit) - 1,
        )


def _ways_to_follow(top: Card, colour: Colour | None) -> tuple[Bag, Bag]:
    """The cards that follow in colour, and those that change it by matching the rank."""
    suit = bags.COLOUR[colour] if colour else bags.NUMBERS | bags.ACTIONS
    return suit, bags.RANK[top.rank] & ~suit & ~bags.WILDS
