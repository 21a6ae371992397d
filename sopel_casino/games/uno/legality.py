"""The one validator, behind "may I?", "what is playable?" and "do it"."""

from enum import Enum, auto

from sopel_casino.games.events import Illegal
from sopel_casino.games.uno.cards import (
    PENALTIES,
    SWAPS,
    WILD_DRAW_FOUR,
    Card,
    Cards,
    Rank,
    holds_colour,
)
from sopel_casino.games.uno.moves import Call, Catch, Challenge, Draw, Move, NameColour, Pass, Play
from sopel_casino.games.uno.rules import MOST_PLAYERS
from sopel_casino.games.uno.state import State


class Fault(Enum):
    NOT_PLAYING = auto()
    NOT_YOUR_TURN = auto()
    NOT_HELD = auto()
    NO_MATCH = auto()
    HOLDS_COLOUR = auto()
    NOT_THE_DRAWN_CARD = auto()
    NO_TARGET = auto()
    COLOUR_OWED = auto()
    NO_COLOUR_OWED = auto()
    PENALTY_OWED = auto()
    ALREADY_DRAWN = auto()
    NOT_DRAWN = auto()
    CALL_IS_AUTOMATIC = auto()
    ALREADY_CALLED = auto()
    TOO_EARLY_TO_CALL = auto()
    NOTHING_TO_CHALLENGE = auto()
    CALL_JUST_SETTLED = auto()
    CLOSED = auto()
    FULL = auto()
    ALREADY_SEATED = auto()


class IllegalMove(Illegal, frozen=True):
    fault: Fault
    move: Move | None = None
    """None for joining, or for asking a hint."""


def fault_in(state: State, seat: int, move: Move) -> Fault | None:
    """Why the seat may not make this move, or None if it may."""
    if state.ending or not state.seats[seat].playing:
        return Fault.NOT_PLAYING
    match move:
        case Play(card):
            if fault := _turn_fault(state, seat):
                return fault
            if card not in state.seats[seat].hand:
                return Fault.NOT_HELD
            return _card_fault(state, seat, card) or _target_fault(state, seat, move)
        case Draw():
            again = seat == state.turn and state.drawn is not None
            return _turn_fault(state, seat) or (Fault.ALREADY_DRAWN if again else None)
        case Pass():
            return _turn_fault(state, seat) or _pass_fault(state, seat)
        case NameColour():
            return None if seat == state.turn and state.owes_colour else Fault.NO_COLOUR_OWED
        case Call():
            return _call_fault(state, seat)
        case Catch():
            return Fault.NOTHING_TO_CHALLENGE if state.missed_call in (None, seat) else None
        case Challenge():
            attacked = state.attack and penalty_owed(state, seat)
            return None if attacked else Fault.NOTHING_TO_CHALLENGE


def allows(state: State, seat: int, move: Move) -> bool:
    return fault_in(state, seat, move) is None


def playable(state: State, seat: int) -> Cards:
    """The different cards that the seat may play now."""
    if state.ending or _turn_fault(state, seat):
        return ()
    faces = dict.fromkeys(state.seats[seat].hand)
    return tuple([card for card in faces if not _card_fault(state, seat, card)])


def swaps_hands(state: State, seat: int, card: Card) -> bool:
    """Whether the card would move hands. A last card just goes out."""
    is_last = len(state.seats[seat].hand) == 1
    return state.rules.seven_zero and card.rank in SWAPS and not is_last


def needs_target(state: State, seat: int, card: Card) -> bool:
    return swaps_hands(state, seat, card) and card.rank is Rank.SEVEN and len(state.players) > 2


def penalty_owed(state: State, seat: int) -> int:
    return state.penalty if seat == state.turn and not state.owes_colour else 0


def fault_in_joining(state: State, seat: int) -> Fault | None:
    if not state.rules.late_join or state.places or state.ending:
        return Fault.CLOSED
    if seat < len(state.seats):
        return Fault.ALREADY_SEATED if state.seats[seat].playing else None
    if len(state.seats) == MOST_PLAYERS or state.drawable < state.rules.hand_size:
        return Fault.FULL
    return None


def _turn_fault(state: State, seat: int) -> Fault | None:
    if seat != state.turn and seat not in state.open_seats:
        return Fault.NOT_YOUR_TURN
    return Fault.COLOUR_OWED if state.owes_colour else None


def _card_fault(state: State, seat: int, card: Card) -> Fault | None:
    top = state.discards[-1]
    # Whoever jumps in starts afresh: the penalty and the draw were the idler's.
    if seat == state.turn:
        if state.penalty:
            return None if _answers_penalty(state, card) else Fault.PENALTY_OWED
        drawn = state.drawn
        if drawn is not None and state.rules.after_draw == "drawn" and card not in drawn:
            return Fault.NOT_THE_DRAWN_CARD
    if card.colour:
        return None if card.matches(top, state.colour) else Fault.NO_MATCH
    restricted = card == WILD_DRAW_FOUR and state.rules.wild_draw_four == "strict"
    if restricted and holds_colour(state.seats[seat].hand, state.colour):
        return Fault.HOLDS_COLOUR
    return None


def _answers_penalty(state: State, card: Card) -> bool:
    if card.rank is state.top.rank:
        return state.rules.stacks
    mixes = state.rules.mixed_stacking and card.rank in PENALTIES
    return mixes and card.matches(state.top, state.colour)


def _target_fault(state: State, seat: int, move: Play) -> Fault | None:
    if not needs_target(state, seat, move.card):
        return None
    return None if move.target != seat and move.target in state.players else Fault.NO_TARGET


def _pass_fault(state: State, seat: int) -> Fault | None:
    if penalty_owed(state, seat):
        return Fault.PENALTY_OWED
    return None if seat == state.turn and state.drawn is not None else Fault.NOT_DRAWN


def _call_fault(state: State, seat: int) -> Fault | None:
    if state.rules.uno_call == "auto":
        return Fault.CALL_IS_AUTOMATIC
    if len(state.seats[seat].hand) > 2:
        return Fault.TOO_EARLY_TO_CALL
    return Fault.ALREADY_CALLED if state.seats[seat].called else None
