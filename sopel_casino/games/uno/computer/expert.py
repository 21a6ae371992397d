"""The strongest level: list the ways to spend the turn, and take the one that scores best.

A small network with one hidden layer scores each plan's features; its weights are package data. It
never met the 7-0 rule or draws of several cards in tuning, so `rescored` corrects for those by
hand. A challenge is decided apart, from the chance that the card was a bluff.
"""

from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files
from operator import mul

from msgspec import Struct, json
from msgspec.structs import replace

from sopel_casino.games.uno.cards import SWAPS, Rank
from sopel_casino.games.uno.computer import bags
from sopel_casino.games.uno.computer.bags import RivalOdds, unseen_by
from sopel_casino.games.uno.computer.plans import Appraiser, Plan, plans_for
from sopel_casino.games.uno.rules import Challenge, Draw, NameColour, Pass, UnoMove
from sopel_casino.games.uno.view import Dice, Suspect, UnoView

Judge = Callable[[UnoView, Sequence[Plan], Sequence[Sequence[float]]], int]
"""Picks one of several plans by their features. Tuning brings its own."""


def judge_by_weights(
    view: UnoView, plans: Sequence[Plan], described: Sequence[Sequence[float]]
) -> int:
    weights = load_weights("duel" if len(view.rivals) == 1 else "crowd")
    scores = rescored(view, plans, list(map(weights.score, described)))
    return scores.index(max(scores))


def play_expert(view: UnoView, dice: Dice, judge: Judge = judge_by_weights) -> UnoMove:
    return move_for(view, best_plan(view, judge))


def best_plan(view: UnoView, judge: Judge = judge_by_weights) -> Plan | None:
    """None if there is no card to play."""
    if view.owes_colour:
        # Only a person gets here, for a hint: choose as if the wild were still to be played.
        hand = (*view.hand, view.top)
        view = replace(view, hand=hand, playable=(view.top,), has_drawn=False, drawable=0)
    if not view.playable:
        return None
    plans = plans_for(view)
    for plan in plans:
        if len(plans) == 1 or not (plan.hand or plan.bluffs):
            return plan
    return plans[judge(view, plans, list(map(Appraiser(view).describe, plans)))]


def move_for(view: UnoView, plan: Plan | None) -> UnoMove:
    if plan and plan.chain:
        return NameColour(plan.colour, call=True) if view.owes_colour and plan.colour else plan.move
    if should_challenge(view):
        return Challenge()
    return Pass() if view.has_drawn else Draw()


class Unit(Struct, frozen=True):
    weights: tuple[float, ...]
    bias: float
    output: float


class Perceptron(Struct, frozen=True):
    features: tuple[str, ...]
    units: tuple[Unit, ...]

    def score(self, features: Sequence[float]) -> float:
        total = 0.0
        for unit in self.units:
            activation = sum(map(mul, unit.weights, features), unit.bias)
            if activation > 0:
                total += unit.output * activation
        return total


@cache
def load_weights(name: str) -> Perceptron:
    """`duel` for two players, `crowd` for more."""
    return json.decode(files(__package__).joinpath(f"{name}.json").read_bytes(), type=Perceptron)


# In the networks' own units. Set by trying a few values against `simple`.
_CARD = 4
_SWAP_CARD = 2
_WILD = 2
_DRAW_TO_MATCH = 2 * _CARD
_WORST_SHORTFALL = 3 * _CARD
"""The networks rate a needless draw as hopeless, but it beats a bad enough swap."""

_SWAP_CARDS = sum(bags.RANK[rank] for rank in SWAPS)


def rescored(view: UnoView, plans: Sequence[Plan], scores: Sequence[float]) -> Sequence[float]:
    if not (view.rules.seven_zero or view.rules.draw_to_match):
        return scores
    floor = max(scores) - _WORST_SHORTFALL
    return [
        max(score, floor) + _worth_of_swaps(view, plan) - _cost_of_drawing(view, plan)
        for plan, score in zip(plans, scores, strict=True)
    ]


def _worth_of_swaps(view: UnoView, plan: Plan) -> int:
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


def _cost_of_drawing(view: UnoView, plan: Plan) -> int:
    draws = isinstance(plan.move, Draw) and not view.penalty
    return _DRAW_TO_MATCH if draws and view.rules.draw_to_match else 0


# Assumptions about people, not measurements: how readily a player who holds the colour plays the
# card anyway, next to one who does not, and how seldom an honest one names that colour again.
_READINESS_TO_BLUFF = 0.04
_HONEST_RENAMING = 0.05

_COST_OF_FAILING = 2
_COST_OF_A_LOST_TURN = 1


def chance_of_bluff(view: UnoView, suspect: Suspect) -> float:
    holds = RivalOdds(suspect.tells, unseen_by(view)).of_holding(bags.COLOUR[suspect.on])
    bluffing = holds * _READINESS_TO_BLUFF
    honest = (1 - holds) * (_HONEST_RENAMING if view.colour is suspect.on else 1)
    return bluffing / (bluffing + honest)


def should_challenge(view: UnoView) -> bool:
    if view.suspect is None:
        return False
    if len(view.rivals) == 1 and view.suspect.tells.cards == 1:
        # They are about to go out, so two more cards cost nothing but points.
        return True
    gain = view.penalty + _COST_OF_A_LOST_TURN + view.penalty / len(view.rivals)
    chance = chance_of_bluff(view, view.suspect)
    return chance * gain > (1 - chance) * _COST_OF_FAILING
