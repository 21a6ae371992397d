"""The expert's move, and the reason to give for it."""

from enum import Enum, auto

from msgspec.structs import replace

from sopel_casino.games.events import Refused, SeatEvent
from sopel_casino.games.uno.cards import NUMBERS, SWAPS, Cards, Colour
from sopel_casino.games.uno.computer import bags
from sopel_casino.games.uno.computer.expert import best_plan, move_for
from sopel_casino.games.uno.computer.plans import Appraiser, Plan
from sopel_casino.games.uno.rules import (
    Call,
    Catch,
    Challenge,
    Fault,
    IllegalMove,
    Move,
    Play,
    State,
    allows,
    needs_target,
    swaps_hands,
)
from sopel_casino.games.uno.view import View, view_from

_FEW_CARDS = 2


class Reason(Enum):
    CALL_MISSED = auto()
    CALL_OWED = auto()
    LIKELY_BLUFF = auto()
    LIKELY_LEGAL = auto()
    NOTHING_FITS = auto()
    BETTER_LATER = auto()
    SAVES_WILD = auto()
    GOES_OUT = auto()
    GOES_AGAIN = auto()
    GOES_AGAIN_AND_OUT = auto()
    PASSES_PENALTY = auto()
    SWAPS_FOR_FEWER = auto()
    SWAPS_ANYWAY = auto()
    KEEPS_HAND = auto()
    BLUFFS = auto()
    HOLDS_UP_RIVAL = auto()
    HARD_TO_ANSWER = auto()
    MORE_IN_COLOUR = auto()
    ONLY_CARD = auto()
    STRONGEST_HAND = auto()


class Hint(SeatEvent, frozen=True):
    move: Move
    reason: Reason
    then: Cards = ()
    """The cards to play next, before anyone else has a turn."""
    colour: Colour | None = None
    """In force after the move."""
    left_in_colour: int = 0


def hint(state: State, seat: int) -> Hint:
    if allows(state, seat, Catch()):
        return Hint(seat, Catch(), Reason.CALL_MISSED)
    if state.missed_call == seat:
        return Hint(seat, Call(), Reason.CALL_OWED)
    if state.ending or seat not in state.open_seats:
        fault = Fault.NOT_YOUR_TURN if state.seats[seat].playing else Fault.NOT_PLAYING
        raise Refused(IllegalMove(fault))
    view = view_from(state, seat)
    plan = best_plan(view)
    move = move_for(view, plan)
    if not (plan and plan.chain):
        return Hint(seat, move, _why_not_play(move, view))
    if isinstance(move, Play):
        kept = view.cards_after(move)
        move = replace(
            move,
            call=view.rules.uno_call == "manual" and kept == 1,
            target=move.target if needs_target(state, seat, move.card) else None,
        )
        if swaps_hands(state, seat, move.card):
            gains = kept < len(view.hand) - 1
            return Hint(seat, move, Reason.SWAPS_FOR_FEWER if gains else Reason.SWAPS_ANYWAY)
    left = (plan.hand & bags.COLOUR[plan.colour]).bit_count() if plan.colour else 0
    return Hint(seat, move, _why_play(plan, view, left), plan.chain[1:], plan.colour, left)


def _why_not_play(move: Move, view: View) -> Reason:
    if isinstance(move, Challenge):
        return Reason.LIKELY_BLUFF
    if view.suspect:
        return Reason.LIKELY_LEGAL
    if not view.playable:
        return Reason.NOTHING_FITS
    if view.rules.seven_zero and all(card.rank in SWAPS for card in view.playable):
        return Reason.KEEPS_HAND
    return Reason.BETTER_LATER if any(card.colour for card in view.playable) else Reason.SAVES_WILD


def _why_play(plan: Plan, view: View, left_in_colour: int) -> Reason:
    first, *then = plan.chain
    if then:
        return Reason.GOES_AGAIN if plan.hand else Reason.GOES_AGAIN_AND_OUT
    if not plan.hand:
        return Reason.GOES_OUT
    if view.penalty:
        return Reason.PASSES_PENALTY
    if plan.bluffs:
        return Reason.BLUFFS
    if first.colour and first.rank not in NUMBERS and view.rivals[0].cards <= _FEW_CARDS:
        return Reason.HOLDS_UP_RIVAL
    if not plan.keeps_turn and Appraiser(view).chance_of_answer(plan) < 0.5:
        return Reason.HARD_TO_ANSWER
    if left_in_colour:
        return Reason.MORE_IN_COLOUR
    if sum(card.colour is not None for card in view.playable) == len(view.playable) == 1:
        return Reason.ONLY_CARD
    return Reason.STRONGEST_HAND
