"""Draw poker as data: every hand, since all lie face up, and the draws open to the reader."""

from collections.abc import Iterator

from sopel_casino.core.phrases import _, ngettext, pgettext
from sopel_casino.games.cards import face_up
from sopel_casino.games.poker.rules import PokerSeat, PokerState, fault_in, legal_draws, spell
from sopel_casino.games.poker.wording import choice_of
from sopel_casino.games.poker_hands import hand_name
from sopel_casino.games.view import HandView, Offer, SeatView, TableView


def table_view(state: PokerState, reader: int | None) -> TableView:
    return TableView(
        reader=reader,
        seats=tuple(map(_seat, state.seats)),
        on_turn=() if state.over else state.choosing,
        offers=() if reader is None else tuple(_offers(state, reader)),
    )


def _seat(seat: PokerSeat) -> SeatView:
    hand, choice = HandView(face_up(seat.cards), note=hand_name(seat.value)), choice_of(seat)
    return SeatView(hands=(hand,), is_in=seat.in_hand, notes=(choice,) if choice else ())


def _offers(state: PokerState, seat: int) -> Iterator[Offer]:
    held = face_up(state.seats[seat].cards)
    for draw in legal_draws(state, seat):
        swap = ngettext("Swap {n} card", "Swap {n} cards", len(draw))
        thrown = tuple(held[place].name for place in sorted(draw))
        yield Offer(spell(draw), swap if draw else _("Hold all five"), thrown)
    if fault_in(state, seat, None) is None:
        yield Offer("fold", pgettext("button", "Fold"))
