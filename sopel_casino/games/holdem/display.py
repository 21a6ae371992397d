"""Hold'em as data: what one reader sees, and the moves open to them."""

from collections.abc import Iterator

from sopel_casino.core.phrases import Text, _, pgettext
from sopel_casino.games.cards import face_up
from sopel_casino.games.holdem.rules import State, choices, is_still_to_move, may_show
from sopel_casino.games.holdem.view import view_of
from sopel_casino.games.holdem.wording import held, highest_first
from sopel_casino.games.view import Amounts, HandView, Offer, SeatView, TableView

# TRANSLATORS: Sizes of a bet.
_PARTS_OF_POT = ((_("Half the pot"), 0.5), (pgettext("button", "Pot"), 1.0))
_CHECK = pgettext("button", "Check")
_CHECK_OR_FOLD = _("Check or fold")


def table_view(state: State, reader: int | None) -> TableView:
    return TableView(
        reader=reader,
        seats=tuple(_seat(state, seat, reader) for seat in range(len(state.seats))),
        board=HandView(face_up(state.board)),
        pot=state.pot,
        notes=(_("Blinds: {small}/{big}", small=state.blinds.small, big=state.blinds.big),),
        on_turn=() if state.turn is None else (state.turn,),
        offers=() if reader is None else tuple(_offers(state, reader)),
    )


def _seat(state: State, index: int, reader: int | None) -> SeatView:
    seat = state.seats[index]
    if seat.shown or index == reader:
        made = held(seat.cards, state.board) if state.board else ""
        hand = HandView(face_up(highest_first(seat.cards)), note=made)
    else:
        hand = HandView(hidden=len(seat.cards) if seat.contends else 0)
    notes: list[Text] = []
    if index == state.button and not state.dead_button:
        # TRANSLATORS: The dealer's position in hold'em.
        notes.append(pgettext("seat", "button"))
    if seat.all_in and not state.over:
        notes.append(pgettext("seat", "all in"))
    if seat.away:
        notes.append(pgettext("seat", "sitting out"))
    if index == reader and (seat.will_fold or seat.will_pay is not None):
        notes.append(_CHECK_OR_FOLD if seat.will_fold else _call(seat.will_pay or 0))
    bet = 0 if state.over else seat.bet
    return SeatView(
        hands=(hand,), is_in=seat.contends, stack=seat.stack, bet=bet, notes=tuple(notes)
    )


def _offers(state: State, index: int) -> Iterator[Offer]:
    seat = state.seats[index]
    if may_show(state, index):
        yield Offer("show", _("Show your cards"))
    if state.over or not seat.contends or seat.all_in:
        return
    open_, is_early = choices(state, index), index != state.turn
    is_free = is_early and not open_.to_call
    yield Offer(
        "fold", _CHECK_OR_FOLD if is_free else pgettext("button", "Fold"), is_early=is_early
    )
    if is_still_to_move(state, index):
        yield Offer("call" if open_.to_call else "check", _call(open_.to_call), is_early=is_early)
    if is_early or open_.no_raise is not None:
        return
    view = view_of(state, index)
    sizes = ((label, round(view.part_of_pot(part))) for label, part in _PARTS_OF_POT)
    usual = tuple((label, size) for label, size in sizes if open_.least <= size < open_.most)
    amounts = Amounts(open_.least, open_.most, usual)
    if state.price:
        yield Offer("raise", pgettext("button", "Raise to"), amounts=amounts)
    else:
        yield Offer("bet", pgettext("button", "Bet"), amounts=amounts)
    yield Offer("allin", pgettext("button", "All in"))


def _call(chips: int) -> Text:
    return pgettext("button", "Call {n}", n=chips) if chips else _CHECK
