"""A state and a move go in; a new state and its events come out."""

from collections.abc import Sequence

from msgspec.structs import replace

from sopel_casino.games.events import Event
from sopel_casino.games.game import Step
from sopel_casino.games.poker import events
from sopel_casino.games.poker.legality import check
from sopel_casino.games.poker.ranking import arranged
from sopel_casino.games.poker.rules import HAND_SIZE, Rules
from sopel_casino.games.poker.settlement import winners
from sopel_casino.games.poker.state import (
    Cards,
    Places,
    Seat,
    State,
    Status,
    turns_into_ace,
    without,
)


def deal(rules: Rules, fixed: Sequence[bool], deck: Cards) -> Step[State]:
    """Five cards to each seat in turn. A `fixed` seat never draws."""
    seats = []
    for never_draws in fixed:
        cards, deck = deck[:HAND_SIZE], deck[HAND_SIZE:]
        seats.append(Seat(arranged(cards), Status.READY if never_draws else Status.CHOOSING))
    state = State(rules, deck, tuple(seats))
    return _advance(state, events.Dealt(state.seats))


def draw(state: State, seat: int, discards: Places) -> Step[State]:
    """Choose the cards to replace, perhaps for the second time, or raise `Refused`."""
    check(state, seat, discards)
    old = state.seats[seat]
    wild_is_ace = turns_into_ace(without(old.cards, discards))
    chose = events.Chose(seat, len(discards), wild_is_ace, old.status is Status.READY)
    new = replace(old, status=Status.READY, discards=discards)
    return _advance(_with(state, seat, new), chose)


def fold(state: State, seat: int) -> Step[State]:
    check(state, seat, None)
    return _advance(_marked(state, seat, Status.FOLDED), events.Folded(seat))


def leave(state: State, seat: int) -> Step[State]:
    if state.over or not state.seats[seat].in_hand:
        return Step(state, [events.Left(seat)])
    return _advance(_marked(state, seat, Status.LEFT), events.Left(seat))


def time_out(state: State) -> Step[State]:
    """Whoever has not chosen holds all five."""
    silent = state.choosing
    for seat in silent:
        state = _marked(state, seat, Status.READY)
    return _advance(state, events.TimedOut(silent))


def _with(state: State, seat: int, new: Seat) -> State:
    return replace(state, seats=(*state.seats[:seat], new, *state.seats[seat + 1 :]))


def _marked(state: State, seat: int, status: Status) -> State:
    return _with(state, seat, replace(state.seats[seat], status=status))


def _advance(state: State, cause: Event) -> Step[State]:
    contenders = state.contenders
    if len(contenders) == 1:
        return Step(replace(state, over=True), [cause, events.Unopposed(contenders[0])])
    if state.choosing:
        return Step(state, [cause])
    for seat in contenders:  # in seat order, so that typing first or last changes no card
        state = _refilled(state, seat)
    showdown = events.Showdown({seat: state.seats[seat] for seat in contenders}, winners(state))
    return Step(replace(state, over=True), [cause, showdown])


def _refilled(state: State, seat: int) -> State:
    old = state.seats[seat]
    kept = without(old.cards, old.discards)
    thrown = tuple(old.cards[place] for place in sorted(old.discards))
    drawn, deck = state.deck[: len(thrown)], state.deck[len(thrown) :]
    new = replace(old, cards=arranged(kept + drawn), wild_is_ace=turns_into_ace(kept))
    return replace(_with(state, seat, new), deck=deck, discarded=state.discarded + thrown)
