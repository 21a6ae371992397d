"""A hand from the blinds to the last pot."""

from collections.abc import Iterator

from sopel_casino.games.events import Event, Refused
from sopel_casino.games.game import Step
from sopel_casino.games.holdem import events, legality, pots
from sopel_casino.games.holdem.ranking import strength
from sopel_casino.games.holdem.state import (
    CHECK,
    FOLD,
    Action,
    Move,
    Seat,
    State,
    Verb,
    blind_seats,
)


def start(dealt: State) -> Step[State]:
    """Post the blinds of a state that holds only seats and cards."""
    draft = dealt.draft()
    small, big = blind_seats(len(draft.seats))
    posted = _pay(draft.seats[small], draft.blinds.small), _pay(draft.seats[big], draft.blinds.big)
    draft.price = draft.full_raise = draft.blinds.big  # even if the big blind is short
    return Step(draft, [*holdings(draft), events.Dealt(*posted), *_move_on(draft, big)])


def holdings(state: State) -> list[Event]:
    return [
        events.Holding(index, seat.cards, state.board)
        for index, seat in enumerate(state.seats)
        if seat.contends and not (seat.computer or seat.left or seat.away)
    ]


def play(state: State, index: int, move: Move) -> Step[State]:
    legality.require_legal(state, index, move)
    draft = state.draft()
    draft.seats[index].timeouts = 0
    return Step(draft, [_act(draft, index, move), *_move_on(draft, index)])


def fold_later(state: State, index: int) -> Step[State]:
    legality.require_stake(state, index)
    draft = state.draft()
    draft.seats[index].will_fold = True
    return Step(draft, [events.FoldWaits(index)])


def time_out(state: State) -> Step[State]:
    draft, index = state.draft(), state.turn
    assert index is not None
    seat = draft.seats[index]
    seat.timeouts += 1
    happened: list[Event] = [_act(draft, index, _check_or_fold(draft, seat), timed_out=True)]
    if seat.away:
        happened.append(events.SatOut(index))
    return Step(draft, [*happened, *_move_on(draft, index)])


def come_back(state: State, index: int) -> Step[State]:
    draft = state.draft()
    seat = draft.seats[index]
    seat.timeouts = 0
    cards = [events.Holding(index, seat.cards, draft.board)] if seat.contends else []
    return Step(draft, [events.CameBack(index), *cards])


def leave(state: State, index: int) -> Step[State]:
    if state.turn is None or state.seats[index].left:
        return Step(state, [])
    draft = state.draft()
    seat = draft.seats[index]
    seat.left, seat.left_after = True, len(draft.actions)
    happened: list[Event] = [events.Left(index, seat.can_bet, plays_on=seat.contends)]
    if state.turn == index or len(draft.contenders) == 1:
        happened += _move_on(draft, state.turn - 1)
    return Step(draft, happened)


def show(state: State, index: int) -> Step[State]:
    seat = state.seats[index]
    if not state.over or not seat.won or seat.shown:
        raise Refused(legality.NothingToShow())
    draft = state.draft()
    draft.seats[index].shown = True
    return Step(draft, [events.Shown(index, seat.cards, strength(seat.cards + state.board))])


def _pay(seat: Seat, amount: int) -> int:
    amount = min(amount, seat.stack)
    seat.stack -= amount
    seat.bet += amount
    seat.paid += amount
    return amount


def _check_or_fold(state: State, seat: Seat) -> Move:
    return CHECK if seat.bet == state.price else FOLD


def _act(draft: State, index: int, move: Move, *, timed_out: bool = False) -> Event:
    seat, verb, price, pot = draft.seats[index], move.verb, draft.price, draft.pot
    if verb is Verb.RAISE:
        draft.full_raise = max(draft.full_raise, move.to - price)
        draft.price = move.to
    elif verb is Verb.CALL and seat.bet == price:
        verb = Verb.CHECK
    seat.folded = verb is Verb.FOLD
    added = 0 if seat.folded else _pay(seat, draft.price - seat.bet)
    seat.acted_at = draft.price
    draft.actions.append(Action(index, verb, draft.showing, price, seat.bet, added, pot))
    return events.Acted(draft.actions[-1], seat.all_in, timed_out)


def _move_on(draft: State, last: int) -> Iterator[Event]:
    """Up to the next decision that someone has to make, or to the end."""
    while sum(not seat.folded for seat in draft.seats) > 1:
        index = _next_to_act(draft, last)
        if len(draft.contenders) == 1 and (index is None or not draft.seats[index].left):
            break
        if index is None:
            if draft.showing == 5 or sum(seat.can_bet for seat in draft.seats) < 2:
                break
            yield _next_street(draft)
            last = draft.button
            continue
        seat, last = draft.seats[index], index
        if seat.left:
            _act(draft, index, FOLD)  # announced with the leaving
        elif seat.will_fold:
            yield _act(draft, index, FOLD)
        elif seat.away:
            yield _act(draft, index, _check_or_fold(draft, seat))
        else:
            draft.turn = index
            if draft.showing and seat.acted_at is None and not seat.computer:
                yield events.Holding(index, seat.cards, draft.board, prompts=True)
            return
    yield from _finish(draft)


def _next_to_act(state: State, last: int) -> int | None:
    able = [index for index, seat in enumerate(state.seats) if seat.can_bet]
    if len(able) == 1:  # nobody is left to bet against, so only an all-in needs an answer
        highest = max(seat.bet for seat in state.seats if not seat.folded)
        return able[0] if state.seats[able[0]].bet < highest else None
    due = [index for index in able if state.seats[index].acted_at != state.price]
    return next((index for index in due if index > last), due[0]) if due else None


def _next_street(draft: State) -> Event:
    draft.showing = max(3, draft.showing + 1)
    draft.price, draft.full_raise = 0, draft.blinds.big
    for seat in draft.seats:
        seat.bet, seat.acted_at = 0, None
    return events.BoardDealt(draft.board)


def _finish(draft: State) -> Iterator[Event]:
    draft.turn = None
    contenders = draft.contenders
    leavers = [i for i, seat in enumerate(draft.seats) if not seat.folded and i not in contenders]
    if len(contenders) == 1:
        draft.mucked = ()
        for index in leavers:
            draft.seats[index].folded = True
    else:
        draft.mucked += tuple(leavers)
    yield from pots.return_unmatched(draft)
    if len(contenders) > 1 and draft.showing < 5:
        draft.showing = 5
        yield events.BoardDealt(draft.board)
    yield from pots.award(draft)
