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
    IllegalUnoMove,
    Play,
    UnoFault,
    UnoMove,
    UnoState,
    allows,
    needs_target,
    swaps_hands,
)
from sopel_casino.games.uno.view import UnoView, view_from

_FEW_CARDS = 2


class UnoReason(Enum):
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


class UnoHint(SeatEvent, frozen=True):
    move: UnoMove
    reason: UnoReason
    then: Cards = ()
    """The cards to play next, before anyone else has a turn."""
    colour: Colour | None = None
    """In force after the move."""
    left_in_colour: int = 0


def hint(state: UnoState, seat: int) -> UnoHint:
    if allows(state, seat, Catch()):
        return UnoHint(seat, Catch(), UnoReason.CALL_MISSED)
    if state.missed_call == seat:
        return UnoHint(seat, Call(), UnoReason.CALL_OWED)
    if state.ending or seat not in state.open_seats:
        fault = UnoFault.NOT_YOUR_TURN if state.seats[seat].playing else UnoFault.NOT_PLAYING
        raise Refused(IllegalUnoMove(fault))
    view = view_from(state, seat)
    plan = best_plan(view)
    move = move_for(view, plan)
    if not (plan and plan.chain):
        return UnoHint(seat, move, _why_not_play(move, view))
    if isinstance(move, Play):
        kept = view.cards_after(move)
        move = replace(
            move,
            call=view.rules.uno_call == "manual" and kept == 1,
            target=move.target if needs_target(state, seat, move.card) else None,
        )
        if swaps_hands(state, seat, move.card):
            gains = kept < len(view.hand) - 1
            return UnoHint(
                seat, move, UnoReason.SWAPS_FOR_FEWER if gains else UnoReason.SWAPS_ANYWAY
            )
    left = (plan.hand & bags.COLOUR[plan.colour]).bit_count() if plan.colour else 0
    return UnoHint(seat, move, _why_play(plan, view, left), plan.chain[1:], plan.colour, left)


def _why_not_play(move: UnoMove, view: UnoView) -> UnoReason:
    if isinstance(move, Challenge):
        return UnoReason.LIKELY_BLUFF
    if view.suspect:
        return UnoReason.LIKELY_LEGAL
    if not view.playable:
        return UnoReason.NOTHING_FITS
    if view.rules.seven_zero and all(card.rank in SWAPS for card in view.playable):
        return UnoReason.KEEPS_HAND
    return (
        UnoReason.BETTER_LATER
        if any(card.colour for card in view.playable)
        else UnoReason.SAVES_WILD
    )


def _why_play(plan: Plan, view: UnoView, left_in_colour: int) -> UnoReason:
    first, *then = plan.chain
    if then:
        return UnoReason.GOES_AGAIN if plan.hand else UnoReason.GOES_AGAIN_AND_OUT
    if not plan.hand:
        return UnoReason.GOES_OUT
    if view.penalty:
        return UnoReason.PASSES_PENALTY
    if plan.bluffs:
        return UnoReason.BLUFFS
    if first.colour and first.rank not in NUMBERS and view.rivals[0].cards <= _FEW_CARDS:
        return UnoReason.HOLDS_UP_RIVAL
    if not plan.keeps_turn and Appraiser(view).chance_of_answer(plan) < 0.5:
        return UnoReason.HARD_TO_ANSWER
    if left_in_colour:
        return UnoReason.MORE_IN_COLOUR
    if sum(card.colour is not None for card in view.playable) == len(view.playable) == 1:
        return UnoReason.ONLY_CARD
    return UnoReason.STRONGEST_HAND
