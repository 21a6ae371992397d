"""A hand from the deal to the showdown.

A state and a move go in; a new state and its events come out. A choice is only noted, and may be
changed. The new cards are dealt once everyone has chosen, so that nobody draws knowing them.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from sopel_casino.core.phrases import ENGLISH
from sopel_casino.games.events import Event, Left
from sopel_casino.games.game import Step
from sopel_casino.games.outcome import Outcome, Placing, Verdict
from sopel_casino.games.poker import events
from sopel_casino.games.poker.ranking import arranged
from sopel_casino.games.poker.rules import (
    HAND_SIZE,
    Cards,
    DrawStatus,
    Places,
    PokerRules,
    PokerSeat,
    PokerState,
    check,
    turns_into_ace,
    without,
)
from sopel_casino.games.poker_hands import badges_for_showing, hand_name


def deal(rules: PokerRules, fixed: Sequence[bool], deck: Cards) -> Step[PokerState]:
    """Five cards to each seat in turn. A `fixed` seat never draws."""
    seats = []
    for never_draws in fixed:
        cards, deck = deck[:HAND_SIZE], deck[HAND_SIZE:]
        status = DrawStatus.READY if never_draws else DrawStatus.CHOOSING
        seats.append(PokerSeat(arranged(cards), status, never_draws=never_draws))
    state = PokerState(rules, deck, tuple(seats))
    return _advance(state, events.DealtFaceUp(state.seats))


def draw(state: PokerState, seat: int, discards: Places) -> Step[PokerState]:
    """Choose the cards to replace, perhaps for the second time, or raise `Refused`."""
    check(state, seat, discards)
    old = state.seats[seat]
    wild_is_ace = turns_into_ace(without(old.cards, discards))
    chose = events.Chose(seat, len(discards), wild_is_ace, old.status is DrawStatus.READY)
    new = replace(old, status=DrawStatus.READY, discards=discards)
    return _advance(_with(state, seat, new), chose)


def fold(state: PokerState, seat: int) -> Step[PokerState]:
    check(state, seat, None)
    return _advance(_marked(state, seat, DrawStatus.FOLDED), events.Folded(seat))


def leave(state: PokerState, seat: int) -> Step[PokerState]:
    if state.over or not state.seats[seat].in_hand:
        return Step(state, [Left(seat)])
    return _advance(_marked(state, seat, DrawStatus.LEFT), Left(seat))


def time_out(state: PokerState) -> Step[PokerState]:
    """Whoever has not chosen holds all five."""
    silent = state.choosing
    for seat in silent:
        state = _marked(state, seat, DrawStatus.READY)
    return _advance(state, events.TimeRanOut(silent))


def _with(state: PokerState, seat: int, new: PokerSeat) -> PokerState:
    return replace(state, seats=(*state.seats[:seat], new, *state.seats[seat + 1 :]))


def _marked(state: PokerState, seat: int, status: DrawStatus) -> PokerState:
    return _with(state, seat, replace(state.seats[seat], status=status))


def _advance(state: PokerState, cause: Event) -> Step[PokerState]:
    contenders = state.contenders
    if len(contenders) == 1:
        return Step(replace(state, over=True), [cause, events.Unopposed(contenders[0])])
    if state.choosing:
        return Step(state, [cause])
    for seat in contenders:  # in seat order, so that typing first or last changes no card
        state = _refilled(state, seat)
    showdown = events.Showdown({seat: state.seats[seat] for seat in contenders}, winners(state))
    return Step(replace(state, over=True), [cause, showdown])


def _refilled(state: PokerState, seat: int) -> PokerState:
    old = state.seats[seat]
    kept = without(old.cards, old.discards)
    thrown = tuple(old.cards[place] for place in sorted(old.discards))
    drawn, deck = state.deck[: len(thrown)], state.deck[len(thrown) :]
    new = replace(old, cards=arranged(kept + drawn), wild_is_ace=turns_into_ace(kept))
    return replace(_with(state, seat, new), deck=deck, discarded=state.discarded + thrown)


def winners(state: PokerState) -> tuple[int, ...]:
    values = {seat: state.seats[seat].value for seat in state.contenders}
    best = max(values.values())
    return tuple(seat for seat, value in values.items() if value == best)


def leavers(state: PokerState) -> frozenset[int]:
    return frozenset(i for i, seat in enumerate(state.seats) if seat.status is DrawStatus.LEFT)


def outcome(state: PokerState) -> Outcome | None:
    if not state.over:
        return None
    won = winners(state)
    victory = Verdict.WALKOVER if len(leavers(state)) == len(state.seats) - 1 else Verdict.WIN
    placings = []
    for index, seat in enumerate(state.seats):
        shown = seat.in_hand and len(state.contenders) > 1
        placings.append(
            Placing(
                verdict=victory if index in won else Verdict.LOSS,
                showing=ENGLISH.say(hand_name(seat.value)) if shown else "",
                strength=seat.value.strength if shown else 0,
                counts=badges_for_showing(seat.value) if shown else {},
                takes_pot=index in won,
            )
        )
    return Outcome(tuple(placings))
