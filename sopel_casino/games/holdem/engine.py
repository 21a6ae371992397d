"""A hand from the blinds to the last pot.

Each public function copies the state, changes the copy, and returns it with what happened. After
every move `_move_on` runs ahead to the next real decision: it deals streets, and acts for seats
that have left, sit out or moved early. When no decision remains, bets that nobody matched go back,
hands are shown or mucked, and each pot goes to the best hand among those who paid into it.
"""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from sopel_casino.games.events import Event, Refused
from sopel_casino.games.game import Step
from sopel_casino.games.holdem import events, rules
from sopel_casino.games.holdem.events import Awarded, HandEnded, Returned, Shown
from sopel_casino.games.holdem.ranking import strength
from sopel_casino.games.holdem.rules import (
    CALL,
    CHECK,
    FOLD,
    Action,
    HoldemSeat,
    Move,
    State,
    Verb,
)


def start(dealt: State) -> Step[State]:
    """Post the blinds of a state that holds only seats and cards."""
    hand = dealt.copy()
    small, big = hand.blind_seats
    posted = (
        0 if small is None else _pay(hand.seats[small], hand.blinds.small),
        _pay(hand.seats[big], hand.blinds.big),
    )
    hand.price = hand.full_raise = hand.blinds.big  # even if the big blind is short
    last = big
    for index, seat in enumerate(hand.seats):
        _pay(seat, seat.straddle)
        if seat.bet > hand.price:
            hand.price, last = seat.bet, index
    return Step(hand, [*holdings(hand), events.BlindsPosted(*posted), *_move_on(hand, last)])


def holdings(state: State) -> list[Event]:
    return [
        events.HoleCards(index, seat.cards, state.board)
        for index, seat in enumerate(state.seats)
        if seat.contends and not (seat.computer or seat.left or seat.away)
    ]


def play(state: State, index: int, move: Move) -> Step[State]:
    rules.require_legal(state, index, move)
    hand = state.copy()
    hand.seats[index].timeouts = 0
    return Step(hand, [_act(hand, index, move), *_move_on(hand, index)])


def move_early(state: State, index: int, move: Move) -> Step[State]:
    """Note a move for the seat's turn. A check or a call lapses if the price changes first."""
    rules.require_stake(state, index)
    to_call = rules.choices(state, index).to_call
    if move is not FOLD and not rules.is_still_to_move(state, index):
        rules.require_turn(state, index)
    if move is CHECK and to_call:
        raise Refused(rules.MustPay(to_call))
    hand = state.copy()
    seat = hand.seats[index]
    seat.will_fold, seat.will_pay = (True, None) if move is FOLD else (False, to_call)
    return Step(hand, [events.MoveWaits(index, seat.will_pay)])


def time_out(state: State) -> Step[State]:
    hand, index = state.copy(), state.turn
    assert index is not None
    seat = hand.seats[index]
    seat.timeouts += 1
    happened: list[Event] = [_act(hand, index, check_or_fold(hand, seat), timed_out=True)]
    if seat.away:
        happened.append(events.SatOut(index))
    return Step(hand, [*happened, *_move_on(hand, index)])


def come_back(state: State, index: int) -> Step[State]:
    hand = state.copy()
    seat = hand.seats[index]
    seat.timeouts = 0
    cards = [events.HoleCards(index, seat.cards, hand.board)] if seat.contends else []
    return Step(hand, [events.CameBack(index), *cards])


def leave(state: State, index: int) -> Step[State]:
    if state.turn is None or state.seats[index].left:
        return Step(state, [])
    hand = state.copy()
    seat = hand.seats[index]
    seat.left, seat.left_after = True, len(hand.actions)
    happened: list[Event] = [events.LeftHand(index, seat.can_bet, plays_on=seat.contends)]
    if state.turn == index or len(hand.contenders) == 1:
        happened += _move_on(hand, state.turn - 1)
    return Step(hand, happened)


def show(state: State, index: int) -> Step[State]:
    if not rules.may_show(state, index):
        raise Refused(rules.NothingToShow())
    hand = state.copy()
    seat = hand.seats[index]
    seat.shown = True
    hand.mucked = tuple(other for other in hand.mucked if other != index)
    return Step(hand, [Shown(index, seat.cards, strength(seat.cards + state.board))])


def _pay(seat: HoldemSeat, amount: int) -> int:
    amount = min(amount, seat.stack)
    seat.stack -= amount
    seat.bet += amount
    seat.paid += amount
    return amount


def check_or_fold(state: State, seat: HoldemSeat) -> Move:
    return CHECK if seat.bet == state.price else FOLD


def _act(hand: State, index: int, move: Move, *, timed_out: bool = False) -> Event:
    seat, verb, price, pot = hand.seats[index], move.verb, hand.price, hand.pot
    if verb is Verb.RAISE:
        hand.full_raise = max(hand.full_raise, move.to - price)
        hand.price = move.to
    elif verb is Verb.CALL and seat.bet == price:
        verb = Verb.CHECK
    seat.folded = verb is Verb.FOLD
    added = 0 if seat.folded else _pay(seat, hand.price - seat.bet)
    seat.acted_at, seat.will_fold, seat.will_pay = hand.price, False, None
    hand.actions.append(Action(index, verb, hand.showing, price, seat.bet, added, pot))
    return events.Acted(hand.actions[-1], seat.all_in, timed_out)


def _move_on(hand: State, last: int) -> Iterator[Event]:
    """Up to the next decision that someone has to make, or to the end."""
    while sum(not seat.folded for seat in hand.seats) > 1:
        index = _next_to_act(hand, last)
        if len(hand.contenders) == 1 and (index is None or not hand.seats[index].left):
            break
        if index is None:
            if hand.showing == 5 or sum(seat.can_bet for seat in hand.seats) < 2:
                break
            yield _next_street(hand)
            last = hand.button
            continue
        seat, last = hand.seats[index], index
        if seat.left:
            _act(hand, index, FOLD)  # announced with the leaving
        elif seat.will_pay is not None and seat.will_pay == rules.choices(hand, index).to_call:
            yield _act(hand, index, CALL)
        elif seat.will_fold or seat.away:
            yield _act(hand, index, check_or_fold(hand, seat))
        else:
            hand.turn, seat.will_pay = index, None
            if hand.showing and seat.acted_at is None and not seat.computer:
                yield events.HoleCards(index, seat.cards, hand.board, prompts=True)
            return
    yield from _finish(hand)


def _next_to_act(state: State, last: int) -> int | None:
    able = [index for index, seat in enumerate(state.seats) if seat.can_bet]
    if len(able) == 1:  # nobody is left to bet against, so only an all-in needs an answer
        highest = max(seat.bet for seat in state.seats if not seat.folded)
        return able[0] if state.seats[able[0]].bet < highest else None
    due = [index for index in able if state.seats[index].acted_at != state.price]
    return next((index for index in due if index > last), due[0]) if due else None


def _next_street(hand: State) -> Event:
    hand.showing = max(3, hand.showing + 1)
    hand.price, hand.full_raise = 0, hand.blinds.big
    for seat in hand.seats:
        seat.bet, seat.acted_at, seat.will_pay = 0, None, None
    return events.BoardDealt(hand.board, tuple(hand.contenders))


def _finish(hand: State) -> Iterator[Event]:
    hand.turn = None
    contenders = hand.contenders
    leavers = [i for i, seat in enumerate(hand.seats) if not seat.folded and i not in contenders]
    if len(contenders) == 1:
        hand.mucked = ()
        for index in leavers:
            hand.seats[index].folded = True
    else:
        hand.mucked += tuple(leavers)
    yield from return_unmatched(hand)
    if len(contenders) > 1 and hand.showing < 5:
        yield from _run_out(hand)
    yield from award(hand)


def _run_out(hand: State) -> Iterator[Event]:
    """Nobody can bet any more, so the hands are turned up before the rest of the board."""
    hands = {index: hand.seats[index].cards for index in hand.contenders}
    if hands.keys() & hand.mucked or not all(hands.values()):  # a replayed file may not have them
        hands = {}
    else:
        yield events.TurnedUp(hands, hand.board)
    while hand.showing < 5:
        hand.showing = max(3, hand.showing + 1)
        yield events.RanOut(hand.board, hands)


class Pot(Struct, frozen=True):
    amount: int
    seats: tuple[int, ...]
    """Those that can win it."""


def pots(seats: Sequence[HoldemSeat]) -> list[Pot]:
    """The main pot first. A seat can win from each other as much as it started with."""
    live = {index: seat.started_with for index, seat in enumerate(seats) if not seat.folded}
    found, below = [], 0
    for level in sorted(set(live.values())):
        up_to = sum(seat.ante + min(seat.paid, level) for seat in seats)
        if up_to > below:
            found.append(Pot(up_to - below, tuple(i for i in live if live[i] >= level)))
        below = up_to
    return found


def return_unmatched(hand: State) -> Iterator[Event]:
    second_most = sorted(seat.paid for seat in hand.seats)[-2]
    # A leaver cannot take a bet back, unless it is more than anyone could have called.
    covered = max(seat.started_with for seat in hand.seats if not seat.folded)
    for index, seat in enumerate(hand.seats):
        excess = seat.paid - (covered if seat.folded else second_most)
        if excess > 0:
            seat.paid -= excess
            seat.stack += excess
            yield Returned(index, excess)


def _showdown(hand: State, live: Sequence[int]) -> Iterator[Shown | events.Mucked]:
    """The river's last raiser shows first. A hand that is beaten by then is mucked, unless someone
    is all in."""
    raisers = [act.seat for act in hand.actions if act.verb is Verb.RAISE and act.board == 5]
    first = raisers[-1] if raisers else 0
    all_show, best = any(hand.seats[index].all_in for index in live), 0
    for index in sorted(live, key=lambda index: index < first):
        seat = hand.seats[index]
        if seat.cards and index not in hand.mucked:
            made = strength(seat.cards + hand.board)
            seat.shown |= all_show or made >= best
            best = max(best, made)
            if seat.shown:
                yield Shown(index, seat.cards, made)
                continue
            hand.mucked += (index,)
        if not seat.left:
            yield events.Mucked(index)


def award(hand: State) -> Iterator[Event]:
    live = [index for index, seat in enumerate(hand.seats) if not seat.folded]
    showdown = list(_showdown(hand, live)) if len(live) > 1 else []
    yield from showdown
    # A mucked hand loses to any that is shown, and to any that is mucked later.
    strengths = dict.fromkeys(live, 0)
    strengths |= {index: order - len(hand.mucked) for order, index in enumerate(hand.mucked)}
    strengths |= {each.player: each.strength for each in showdown if isinstance(each, Shown)}
    found = pots(hand.seats)
    for number, pot in enumerate(found):
        best, *beaten = sorted({strengths[index] for index in pot.seats}, reverse=True)
        winners = [index for index in pot.seats if strengths[index] == best]
        share, odd = divmod(pot.amount, len(winners))
        shares = {index: share + (place < odd) for place, index in enumerate(winners)}
        for index, amount in shares.items():
            hand.seats[index].stack += amount
            hand.seats[index].won += amount
        contested = max(best, 0) if len(pot.seats) > 1 else 0
        yield Awarded(number, len(found), shares, contested, max([0, *beaten]))
    yield HandEnded(tuple(seat.stack for seat in hand.seats))
