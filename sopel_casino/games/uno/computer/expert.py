"""The strongest level: list the ways to spend the turn, and take the one that scores best."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from sopel_casino.games.uno.computer import house, network
from sopel_casino.games.uno.computer.baselines import Dice
from sopel_casino.games.uno.computer.challenges import should_challenge
from sopel_casino.games.uno.computer.features import Appraiser
from sopel_casino.games.uno.computer.plans import Plan, plans_for
from sopel_casino.games.uno.moves import Challenge, Draw, Move, NameColour, Pass
from sopel_casino.games.uno.view import View

Judge = Callable[[View, Sequence[Plan], Sequence[Sequence[float]]], int]
"""Picks one of several plans by their features. Tuning brings its own."""


def judge_by_weights(
    view: View, plans: Sequence[Plan], described: Sequence[Sequence[float]]
) -> int:
    weights = network.load("duel" if len(view.rivals) == 1 else "crowd")
    scores = house.rescored(view, plans, list(map(weights.score, described)))
    return scores.index(max(scores))


def play_expert(view: View, dice: Dice, judge: Judge = judge_by_weights) -> Move:
    return move_for(view, best_plan(view, judge))


def best_plan(view: View, judge: Judge = judge_by_weights) -> Plan | None:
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


def move_for(view: View, plan: Plan | None) -> Move:
    if plan and plan.chain:
        return NameColour(plan.colour, call=True) if view.owes_colour and plan.colour else plan.move
    if should_challenge(view):
        return Challenge()
    return Pass() if view.has_drawn else Draw()
