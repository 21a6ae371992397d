"""Blackjack as data: what one reader sees, and the moves open to them."""

from sopel_casino.core.phrases import pgettext
from sopel_casino.games.blackjack.rules import (
    BlackjackMove,
    BlackjackState,
    Hand,
    legal_moves,
    spell,
)
from sopel_casino.games.blackjack.wording import worth
from sopel_casino.games.cards import face_up
from sopel_casino.games.view import HandView, Offer, SeatView, TableView

_LABELS = {
    BlackjackMove.HIT: pgettext("button", "Hit"),
    BlackjackMove.STAND: pgettext("button", "Stand"),
    BlackjackMove.DOUBLE: pgettext("button", "Double"),
    BlackjackMove.SPLIT: pgettext("button", "Split"),
    BlackjackMove.SURRENDER: pgettext("button", "Surrender"),
    BlackjackMove.INSURE: pgettext("button", "Insure"),
    BlackjackMove.DECLINE: pgettext("button", "No insurance"),
}


def table_view(state: BlackjackState, reader: int | None, wallet: int | None) -> TableView:
    moves = [] if reader is None else legal_moves(state, reader, wallet)
    return TableView(
        reader=reader,
        seats=tuple(_seat(state, seat, reader) for seat in range(len(state.seats))),
        board=_dealer(state),
        on_turn=state.offered if state.acting is None else (state.acting,),
        offers=tuple(Offer(spell(move), _LABELS[move]) for move in moves),
    )


def _seat(state: BlackjackState, index: int, reader: int | None) -> SeatView:
    seat = state.seats[index]
    if not state.rules.duel or index == reader or (state.is_over and not seat.conceded):
        in_play = seat.playing if index == state.acting and len(seat.hands) > 1 else None
        hands = [_open(hand, place == in_play) for place, hand in enumerate(seat.hands)]
    else:
        hands = [HandView(hidden=len(seat.hands[0].cards))]
    return SeatView(hands=tuple(hands), is_in=not seat.conceded, bet=seat.staked)


def _dealer(state: BlackjackState) -> HandView:
    if state.rules.duel:
        return HandView()
    if state.is_over:
        return _open(state.dealer)
    return HandView(face_up(state.dealer.cards[:1]), hidden=1)


def _open(hand: Hand, is_in_play: bool = False) -> HandView:
    return HandView(face_up(hand.cards), note=worth(hand), is_in_play=is_in_play)
