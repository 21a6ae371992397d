"""`again`, `!join`, `!bet` and `!auto`: one word for the next hand."""

from sopel_casino.core.options import whole_number
from sopel_casino.core.people import Request
from sopel_casino.core.phrases import Refusal
from sopel_casino.games.game import Stacks
from sopel_casino.tables import dealing, leaving, lobby, seating, stakes, wishes
from sopel_casino.tables.draft import Draft
from sopel_casino.tables.model.lifecycle import Phase
from sopel_casino.tables.model.seats import Seat
from sopel_casino.tables.model.table import REST_SECONDS
from sopel_casino.tables.sequels import resting
from sopel_casino.tables.wording import refusals, sequels, stacks
from sopel_casino.tables.wording.seating import describe

AUTO_HANDS = 10
MOST_AUTO_HANDS = 50


def again(draft: Draft, request: Request) -> None:
    table = draft.table
    # As a bare word it may be chat, unless it answers the end of one's own hand.
    is_answer = table.expecting(request.person.contact) and not (
        table.is_dealt and table.round.seconds(draft.now) > REST_SECONDS
    )
    if request.bare and not is_answer:
        return
    contact, price = request.person.contact, table.ante or table.buy_in
    is_known = table.seat_of(contact) or table.expecting(contact)
    if price and not (is_known or table.phase is Phase.RESTING or table.deals_when_ready):
        raise Refusal(describe(table))  # another game has come first, at a price of its own
    _go_on(draft, request, "")


def join(draft: Draft, request: Request) -> None:
    """At a resting table it opens the next lobby, and stakes what it would stake in one."""
    table, person = draft.table, request.person
    if table.phase is not Phase.RESTING:
        lobby.join_as_typed(draft, request)
        return
    amount = wishes.named_amount(request.words)
    if not table.format.against_house:
        stakes.require_price(draft, person, amount)
        amount = ""
    if seat := table.expecting(person.contact):
        seat.bet = 0
    _be_first(draft, request, amount)


def bet(draft: Draft, request: Request) -> None:
    table = draft.table
    if not table.format.against_house:
        raise Refusal(refusals.NO_BETS_HERE)
    if not (amount := wishes.named_amount(request.words)):
        raise Refusal(refusals.HOW_TO_BET)
    _go_on(draft, request, amount)


def auto(draft: Draft, request: Request) -> None:
    table, person, word = draft.table, request.person, request.word()
    is_late = table.is_under_way
    if table.format.stacks in (Stacks.FREE, Stacks.CASH):
        raise Refusal(stacks.NO_AUTO)
    seat = table.seat_of(person.contact) or (None if is_late else table.expecting(person.contact))
    if seat is None:
        raise Refusal(refusals.AUTO_NEEDS_SEAT)
    if word in ("off", "stop", "no", "0"):
        seat.auto = seat.next_bet = 0
        if table.phase is Phase.LOBBY and seat.sat_on_auto:
            leaving.depart(draft, seat)
        else:
            draft.news.tell(person, sequels.AUTO_OFF)
        return
    hands = AUTO_HANDS if word in ("", "on") else whole_number(word)
    if not hands or hands > MOST_AUTO_HANDS:
        raise Refusal(refusals.bad_auto(MOST_AUTO_HANDS))
    wishes.require_one_number(request.words)
    draft.news.tell(person, sequels.auto_on(hands))
    seat.auto = hands
    if seat in table.expected:
        seat.auto, seat.sat_on_auto = hands - 1, True
        _go_on(draft, request, "")


def _go_on(draft: Draft, request: Request, amount: str) -> None:
    table, person = draft.table, request.person
    seat = table.seat_of(person.contact)
    if seat and table.format.stacks in (Stacks.FREE, Stacks.CASH):
        raise Refusal(stacks.NO_AUTO)
    if seat and table.is_under_way:
        if amount:
            seat.next_bet = stakes.bet(draft, person, amount)
        seat.auto = seat.auto or 1
        draft.news.tell(person, sequels.in_for_next(table, seat))
    elif table.phase is Phase.RESTING:
        _be_first(draft, request, amount)
    elif (seat := table.expecting(person.contact)) and table.is_under_way:
        lobby.join(draft, person, amount or str(seat.bet or ""))  # too late for this hand
    elif seat:
        _sit_again(draft, request, seat, amount)
        if not _deal_if_ready(draft, seat, amount):
            draft.news.say("")
    else:
        lobby.join(draft, person, amount)


def _be_first(draft: Draft, request: Request, amount: str) -> None:
    table, person = draft.table, request.person
    if not draft.venue.is_on(table):
        return
    resting.refresh_settings(draft)
    seat = table.expecting(person.contact) or seating.new_seat(draft, person)
    _sit_again(draft, request, seat, amount)
    resting.reopen(draft)
    if not _deal_if_ready(draft, seat, amount):
        draft.news.say(sequels.how_to_follow(table))


def _deal_if_ready(draft: Draft, seat: Seat, amount: str) -> bool:
    """The next line begins with who is in, unless it is a deal for the same stake as before."""
    if amount:
        draft.news.lead_with(sequels.is_in(seat))
    has_dealt = dealing.deal_if_ready(draft)
    if not (has_dealt or amount):
        draft.news.lead_with(sequels.is_in(seat))
    return has_dealt


def _sit_again(draft: Draft, request: Request, seat: Seat, amount: str) -> None:
    table, person = draft.table, request.person
    if len(table.seats) >= table.format.most:
        raise Refusal(refusals.table_full(table.format.most))
    if other := seating.held_by(draft, person):
        raise Refusal(refusals.same_record(other.nick))
    if amount:
        seat.bet = stakes.bet(draft, person, amount)
    elif table.ante or seat.bet:
        stakes.require_wallet(draft, person)
    if person.account:  # they may have logged in since
        seat.player_id = draft.books.enrol(person)
    resting.sit(draft, seat)
