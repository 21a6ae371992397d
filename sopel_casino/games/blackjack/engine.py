"""A round from the deal to the payout.

A state and a move go in; a new state and its events come out. After each move `_advance` gives the
turn to the first seat with an open hand, and when there is none the dealer plays. An offer of
insurance comes before all turns, and everyone answers it at once. A duel has no dealer, and its
hands stay face down. `outcome` then says who won and what it pays.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from sopel_casino.games.blackjack import events
from sopel_casino.games.blackjack.rules import (
    BLACKJACK,
    DEALER_STANDS_ON,
    INSURANCE_MOVES,
    INSURANCE_PAYS,
    POINTS,
    BlackjackMove,
    BlackjackRules,
    BlackjackSeat,
    BlackjackState,
    Hand,
    HandStatus,
    check,
    count,
    insurable,
)
from sopel_casino.games.blackjack.scores import BUSTS, HANDS_WON, NATURALS, PUSHES, badges_for
from sopel_casino.games.cards import Card
from sopel_casino.games.events import Event, Left, TimedOut
from sopel_casino.games.game import Step
from sopel_casino.games.outcome import Outcome, Placing, Verdict
from sopel_casino.games.scores import HANDS_PLAYED

Cards = tuple[Card, ...]


class ShoeEmpty(Exception):
    """Only part of a shoe was supplied. No round can use up a whole one."""


def deal(
    rules: BlackjackRules, stakes: Sequence[int], shoe: Cards, wallets: Sequence[int | None] = ()
) -> Step[BlackjackState]:
    """Two cards to each seat in turn, then the dealer's up card and hole card.

    `wallets` decide who is offered insurance.
    """
    seats = []
    happened: list[Event] = [events.DealtFaceDown()] if rules.duel else []
    for seat, stake in enumerate(stakes):
        cards, shoe = _take(shoe, 2)
        hand = Hand(cards) if rules.duel else _face_up(cards)
        seats.append(BlackjackSeat((hand,), stake))
        happened.append(
            events.Received(seat, hand) if rules.duel else events.HandsChanged(seat, (hand,))
        )
    cards, shoe = _take(shoe, 0 if rules.duel else 2)
    state = BlackjackState(rules, shoe, Hand(cards), tuple(seats))
    if offered := insurable(state, wallets):
        return Step(replace(state, offered=offered), happened)
    if state.dealer.natural:
        return _end(state, happened)
    return _advance(state, happened)


def play(
    state: BlackjackState, seat: int, move: BlackjackMove, wallet: int | None = None
) -> Step[BlackjackState]:
    """Make the move, or raise `Refused`."""
    check(state, seat, move, wallet)
    if state.offered:
        return _answer_offer(state, seat, move, wallet)
    hand, shoe = state.hand, state.shoe
    if state.rules.duel:
        return _play_face_down(state, seat, move)
    played: tuple[Hand, ...]
    if move is BlackjackMove.STAND:
        played = (replace(hand, status=HandStatus.DONE),)
    elif move is BlackjackMove.HIT:
        drawn, shoe = _take(shoe, 1)
        played = (_face_up(hand.cards + drawn, hand.from_split),)
    elif move is BlackjackMove.DOUBLE:
        drawn, shoe = _take(shoe, 1)
        played = (Hand(hand.cards + drawn, HandStatus.DOUBLED, hand.from_split),)
    elif move is BlackjackMove.SPLIT:
        drawn, shoe = _take(shoe, 2)
        played = tuple(map(_split_hand, hand.cards, drawn))
    else:
        played = (replace(hand, status=HandStatus.SURRENDERED),)
    state = _decided(state, seat, played, shoe)
    return _advance(state, [events.HandsChanged(seat, state.seats[seat].hands)])


def time_out(state: BlackjackState) -> Step[BlackjackState]:
    """Whoever is on turn stands on all of their hands. An offer of insurance lapses."""
    if state.offered:
        return _peek(state, [])
    seat = state.acting
    assert seat is not None
    if state.hand.total >= BLACKJACK:  # a duellist with nothing left to decide was not idle
        return play(state, seat, BlackjackMove.STAND)
    return _stand_all(state, seat, TimedOut(seat))


def leave(state: BlackjackState, seat: int) -> Step[BlackjackState]:
    """The seat's hands stand against the dealer. A duel is conceded."""
    if state.is_over:
        return Step(state, [Left(seat)])
    if state.offered:
        state = replace(state, seats=_with(state, seat, _stood(state.seats[seat])))
        return _close_offer(state, seat, [Left(seat)])
    if state.rules.duel:
        state = replace(state, seats=_with(state, seat, replace(state.seats[seat], conceded=True)))
    return _stand_all(state, seat, Left(seat))


def withdraw(state: BlackjackState, seat: int) -> BlackjackState | None:
    """Take the seat's cards and bets off the table, unless its hands are all played."""
    if state.seats[seat].playing is None:
        return None
    return replace(state, seats=_with(state, seat, BlackjackSeat(hands=())))


def _answer_offer(
    state: BlackjackState, seat: int, move: BlackjackMove, wallet: int | None
) -> Step[BlackjackState]:
    """Any other move declines. A stand is made at once, the rest if the seat is then on turn."""
    if move is BlackjackMove.STAND:
        stood = _stood(state.seats[seat])
        state = replace(state, seats=_with(state, seat, stood))
        return _close_offer(state, seat, [events.HandsChanged(seat, stood.hands)])
    if move is BlackjackMove.INSURE:
        old = state.seats[seat]
        state = replace(
            state, seats=_with(state, seat, replace(old, insurance=old.insurance_price))
        )
    answered = _close_offer(state, seat, [])
    if answered.state.offered:
        return Step(answered.state, [events.Answered(seat, move is BlackjackMove.INSURE)])
    if move in INSURANCE_MOVES or answered.state.acting != seat:
        return answered
    played = play(answered.state, seat, move, wallet)
    return Step(played.state, [*answered.events, *played.events])


def _close_offer(state: BlackjackState, seat: int, happened: list[Event]) -> Step[BlackjackState]:
    if others := tuple(other for other in state.offered if other != seat):
        return Step(replace(state, offered=others), happened)
    return _peek(state, happened)


def _peek(state: BlackjackState, happened: list[Event]) -> Step[BlackjackState]:
    state = replace(state, offered=(), decisions=state.decisions + 1)
    peeked = events.Peeked(tuple(seat.insurance for seat in state.seats), state.dealer.natural)
    return (_end if peeked.natural else _advance)(state, [*happened, peeked])


def _play_face_down(state: BlackjackState, seat: int, move: BlackjackMove) -> Step[BlackjackState]:
    # 21 or a bust does not pass the turn at once, because that would give the hand away.
    hand = state.hand
    if move is BlackjackMove.HIT and hand.total < BLACKJACK:
        drawn, shoe = _take(state.shoe, 1)
        hand = Hand(hand.cards + drawn)
        return _advance(_decided(state, seat, (hand,), shoe), [events.Received(seat, hand)])
    state = _decided(state, seat, (replace(hand, status=HandStatus.DONE),), state.shoe)
    return _advance(state, [events.StoodFaceDown(seat, len(hand.cards))])


def _take(shoe: Cards, number: int) -> tuple[Cards, Cards]:
    if len(shoe) < number:
        raise ShoeEmpty
    return shoe[:number], shoe[number:]


def _face_up(cards: Cards, from_split: bool = False) -> Hand:
    return Hand(
        cards, HandStatus.OPEN if count(cards)[0] < BLACKJACK else HandStatus.DONE, from_split
    )


def _split_hand(kept: Card, drawn: Card) -> Hand:
    if POINTS[kept] == 1:
        return Hand((kept, drawn), HandStatus.DONE, from_split=True)
    return _face_up((kept, drawn), from_split=True)


def _decided(
    state: BlackjackState, seat: int, played: tuple[Hand, ...], shoe: Cards
) -> BlackjackState:
    """The state with `played` in place of the hand that was being played."""
    old = state.seats[seat]
    index = old.playing or 0
    new = replace(old, hands=old.hands[:index] + played + old.hands[index + 1 :])
    return replace(state, seats=_with(state, seat, new), shoe=shoe, decisions=state.decisions + 1)


def _with(state: BlackjackState, seat: int, new: BlackjackSeat) -> tuple[BlackjackSeat, ...]:
    return (*state.seats[:seat], new, *state.seats[seat + 1 :])


def _stood(seat: BlackjackSeat) -> BlackjackSeat:
    if seat.playing is None:
        return seat
    hands = tuple(
        replace(hand, status=HandStatus.DONE) if hand.status is HandStatus.OPEN else hand
        for hand in seat.hands
    )
    return replace(seat, hands=hands)


def _stand_all(state: BlackjackState, seat: int, cause: Event) -> Step[BlackjackState]:
    old = state.seats[seat]
    new = _stood(old)
    happened = [cause]
    if new != old and not state.rules.duel:
        happened.append(events.HandsChanged(seat, new.hands))
    decisions = state.decisions + (seat == state.acting)
    return _advance(replace(state, seats=_with(state, seat, new), decisions=decisions), happened)


def _advance(state: BlackjackState, happened: list[Event]) -> Step[BlackjackState]:
    if state.rules.duel and (len(state.contenders) == 1 or not any(map(_can_improve, state.seats))):
        return _end(state, happened)
    for index, seat in enumerate(state.seats):
        if seat.playing is not None:
            return Step(replace(state, acting=index), happened)
    return _end(_dealer_plays(state), happened)


def _can_improve(duellist: BlackjackSeat) -> bool:
    return duellist.playing is not None and duellist.hands[0].total < BLACKJACK


def _dealer_plays(state: BlackjackState) -> BlackjackState:
    if not any(_contests(hand) for seat in state.seats for hand in seat.hands):
        return state
    cards, shoe = state.dealer.cards, state.shoe
    while _dealer_hits(cards, state.rules):
        drawn, shoe = _take(shoe, 1)
        cards += drawn
    return replace(state, dealer=Hand(cards), shoe=shoe)


def _contests(hand: Hand) -> bool:
    """Whether the hand's result depends on the dealer's total."""
    return not (hand.status is HandStatus.SURRENDERED or hand.bust or hand.natural)


def _dealer_hits(cards: Cards, rules: BlackjackRules) -> bool:
    total, soft = count(cards)
    if total == DEALER_STANDS_ON:
        return soft and rules.dealer_hits_soft_17
    return total < DEALER_STANDS_ON


def _end(state: BlackjackState, happened: list[Event]) -> Step[BlackjackState]:
    state = replace(state, seats=tuple(map(_stood, state.seats)), acting=None)
    return Step(state, [*happened, events.RoundEnded(state.seats, state.dealer)])


def half_bets_won(hand: Hand, dealer: Hand) -> int:
    """The hand's gain in halves of the opening bet, which keeps 3:2 and surrender whole."""
    if hand.status is HandStatus.SURRENDERED:
        return -1
    if dealer.natural:
        return 0 if hand.natural else -2
    if hand.natural:
        return 3
    total, to_beat = hand.total, dealer.total
    if total > BLACKJACK or total < to_beat <= BLACKJACK:
        return -2 * hand.bets
    return 0 if total == to_beat else 2 * hand.bets


def chips_won(seat: BlackjackSeat, dealer: Hand) -> int:
    """The net gain of the seat's hands, without its insurance."""
    return seat.stake * sum(half_bets_won(hand, dealer) for hand in seat.hands) // 2


def against_dealer(seat: BlackjackSeat, dealer: Hand) -> Placing:
    """Insurance is a bet apart: it changes the payout, and never the verdict."""
    insured = seat.insurance * (1 + INSURANCE_PAYS) if dealer.natural else 0
    gains = [half_bets_won(hand, dealer) for hand in seat.hands]
    return Placing(
        verdict=Verdict.by_gain(sum(gains)),
        counts=_counts(seat.hands, gains),
        payout=seat.on_hands + chips_won(seat, dealer) + insured,
    )


def dealer_wins(seats: Sequence[BlackjackSeat], dealer: Hand) -> bool:
    """Whether the dealer beat every hand that was played out, and there was one."""
    played = [h for seat in seats for h in seat.hands if h.status is not HandStatus.SURRENDERED]
    return bool(played) and all(half_bets_won(hand, dealer) < 0 for hand in played)


def duel_winners(seats: Sequence[BlackjackSeat]) -> list[int]:
    """Nobody, if all who stayed are bust. The last one left wins with any hand."""
    totals = {index: seat.hands[0].total for index, seat in enumerate(seats) if not seat.conceded}
    if len(totals) == 1:
        return list(totals)
    best = max((total for total in totals.values() if total <= BLACKJACK), default=None)
    return [index for index, total in totals.items() if total == best]


def outcome(state: BlackjackState) -> Outcome | None:
    if not state.is_over:
        return None
    if not state.rules.duel:
        return Outcome(tuple(against_dealer(seat, state.dealer) for seat in state.seats))
    winners = duel_winners(state.seats)
    victory = Verdict.WALKOVER if len(state.contenders) == 1 else Verdict.WIN
    placings = []
    for index, seat in enumerate(state.seats):
        otherwise = Verdict.LOSS if winners or seat.conceded else Verdict.PUSH
        placings.append(_duel_placing(seat.hands[0], victory if index in winners else otherwise))
    return Outcome(tuple(placings))


def _duel_placing(hand: Hand, verdict: Verdict) -> Placing:
    gain = {Verdict.LOSS: -1, Verdict.PUSH: 0}.get(verdict, 1)
    return Placing(
        verdict=verdict,
        counts=_counts([hand], [gain]),
        takes_pot=verdict is not Verdict.LOSS,
    )


def _counts(hands: Sequence[Hand], gains: Sequence[int]) -> dict[str, int]:
    return {
        HANDS_PLAYED: len(hands),
        HANDS_WON.key: sum(gain > 0 for gain in gains),
        PUSHES.key: gains.count(0),
        BUSTS.key: sum(hand.bust for hand in hands),
        NATURALS.key: sum(hand.natural for hand in hands),
        **badges_for([hand for hand, gain in zip(hands, gains, strict=True) if gain > 0]),
    }
