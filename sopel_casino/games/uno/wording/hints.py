"""The expert's move as advice."""

from sopel_casino.games.uno.cards import NUMBERS
from sopel_casino.games.uno.computer import bags
from sopel_casino.games.uno.computer.expert import best_plan, move_for
from sopel_casino.games.uno.computer.features import Appraiser
from sopel_casino.games.uno.computer.plans import Plan
from sopel_casino.games.uno.moves import Challenge, Draw, Move, NameColour, Play
from sopel_casino.games.uno.notation import spell
from sopel_casino.games.uno.view import View
from sopel_casino.games.uno.wording.display import show_card, show_colour
from sopel_casino.text import counted

_FEW_CARDS = 2


def advice(view: View, prefix: str) -> str:
    plan = best_plan(view)
    move = move_for(view, plan)
    reason = _why_play(plan, view) if plan and plan.chain else _why_not_play(move, view)
    return f"{_typed(move, view, prefix)}: {reason}."


def _typed(move: Move, view: View, prefix: str) -> str:
    match move:
        case Play(card, colour):
            calls = view.rules.uno_call == "manual" and len(view.hand) == 2
            words = ("pl", spell(card), colour.name.lower() if colour else "", "uno" * calls)
            return " ".join(filter(None, words))
        case NameColour(colour):
            return f"co {colour.name.lower()}"
        case Challenge():
            return f"{prefix}challenge"
    return "dr" if isinstance(move, Draw) else "pa"


def _why_not_play(move: Move, view: View) -> str:
    if isinstance(move, Challenge):
        return "catching a bluff is worth the risk of two more cards"
    if view.suspect:
        return "that card was probably legal, and a wrong challenge costs two more"
    if not view.playable:
        return "you have nothing to play"
    if any(card.colour for card in view.playable):
        return "what you could play is worth more later"
    return "save your wild for the finish"


def _why_play(plan: Plan, view: View) -> str:
    first, *then = plan.chain
    if not plan.hand and not then:
        return "it takes you out"
    if then:
        follow = f"you go again, with {' '.join(map(show_card, then))}"
        return follow if plan.hand else f"{follow} to go out"
    if view.penalty:
        return "it passes the penalty on"
    if plan.bluffs:
        return "a bluff, but worth the risk"
    if first.colour and first.rank not in NUMBERS and view.rivals[0].cards <= _FEW_CARDS:
        return "it holds up the next player, who is nearly out"
    return _why_this_colour(plan, view)


def _why_this_colour(plan: Plan, view: View) -> str:
    assert plan.colour is not None
    colour = show_colour(plan.colour)
    if not plan.keeps_turn and Appraiser(view).chance_of_answer(plan) < 0.5:
        return f"the next player probably cannot answer it in {colour}"
    if left := (plan.hand & bags.COLOUR[plan.colour]).bit_count():
        return f"you have {counted(left, 'more card')} in {colour} to follow it"
    if sum(card.colour is not None for card in view.playable) == len(view.playable) == 1:
        return "it is the only card that fits"
    return "it leaves you the strongest hand"
