"""`again`, `!join`, `!bet` and `!auto`: one word for the next hand."""

from sopel_casino.core.amounts import is_share, names_amount
from sopel_casino.core.options import whole_number
from sopel_casino.core.people import Request
from sopel_casino.core.phrases import Refusal, Text, _, ngettext, sentences
from sopel_casino.tables import attempts, ending, leaving, lobby, resting, seating, stakes, wishes
from sopel_casino.tables.change import Change
from sopel_casino.tables.describing import describe
from sopel_casino.tables.seats import Auto, Seat
from sopel_casino.tables.table import REST_SECONDS, Phase, Table

AUTO_HANDS = 10
MOST_AUTO_HANDS = 50


def again(change: Change, request: Request) -> None:
    table = change.table
    if request.bare and not _is_answer(change, request):
        return
    contact, has_price = request.person.contact, table.ante or table.series.cashes_out
    is_known = table.seat_of(contact) or table.expecting(contact)
    if has_price and not (is_known or table.phase is Phase.RESTING or table.deals_when_ready):
        raise Refusal(describe(table))  # another game has come first, at a price of its own
    _go_on(change, request, "")


def join(change: Change, request: Request) -> None:
    """At a resting table it opens the next lobby, and stakes what it would stake in one."""
    table, person = change.table, request.person
    if table.phase is not Phase.RESTING:
        lobby.join_as_typed(change, request)
        return
    amount = wishes.named_amount(request.words)
    if not table.format.against_house:
        stakes.require_price(change, person, amount)
        amount = ""
    if seat := table.expecting(person.contact):
        seat.bet = 0
    _be_first(change, request, amount)


def bet(change: Change, request: Request) -> None:
    table, word = change.table, request.word()
    if request.bare:
        is_bet = table.format.against_house and len(request.words) == 1 and names_amount([word])
        if not (is_bet and _is_answer(change, request)):
            return
        if is_share(word):
            raise Refusal(attempts.needs_prefix(f"bet {word}"))
    if not table.format.against_house:
        raise Refusal(
            _("Bets are for a game against the dealer. {prefix}again plays this one again.")
        )
    if not (amount := wishes.named_amount(request.words)):
        raise Refusal(_("Name your bet, as in {prefix}bet 30."))
    _go_on(change, request, amount)


def auto(change: Change, request: Request) -> None:
    table, person, word = change.table, request.person, request.word()
    is_late = table.is_under_way
    _require_next_game(table)
    seat = table.seat_of(person.contact) or (None if is_late else table.expecting(person.contact))
    if seat is None:
        raise Refusal(_("{prefix}auto is for someone who has a seat, or has just played."))
    if word in ("off", "stop", "no", "0"):
        seat.auto = None
        if table.phase is Phase.LOBBY and seat.player_id in table.seated_ahead:
            leaving.depart(change, seat)
        else:
            change.news.tell(person, resting.AUTO_OFF)
        return
    hands = AUTO_HANDS if word in ("", "on") else whole_number(word)
    if not hands or hands > MOST_AUTO_HANDS:
        raise Refusal(
            _(
                "Type {prefix}auto, {prefix}auto off, or a number of hands up to {n}.",
                n=MOST_AUTO_HANDS,
            )
        )
    wishes.require_one_number(request.words)
    change.news.tell(person, _auto_on(hands))
    seat.plays_on_for(hands)
    if seat in table.expected:
        seat.plays_on_for(hands - 1)
        table.seated_ahead |= {seat.player_id}
        _go_on(change, request, "")


def _require_next_game(table: Table) -> None:
    if table.series.is_drop_in:
        raise Refusal(
            _(
                "Hands follow by themselves here. {prefix}sitout misses some, and {prefix}back "
                "returns."
            )
        )
    if not table.series.has_next_game:
        raise Refusal(_("A tournament's hands follow by themselves."))


def _is_answer(change: Change, request: Request) -> bool:
    """A line without a prefix may be chat, unless it answers the end of one's own hand."""
    table = change.table
    is_late = table.is_dealt and table.round.seconds(change.now) > REST_SECONDS
    return table.expecting(request.person.contact) is not None and not is_late


def _go_on(change: Change, request: Request, amount: str) -> None:
    table, person = change.table, request.person
    seat = table.seat_of(person.contact)
    if seat:
        _require_next_game(table)
    if seat and table.is_under_way:
        ending.require_next_hand(change)
        seat.auto = seat.auto or Auto(1)
        if amount:
            seat.auto = Auto(seat.auto.hands, stakes.bet(change, person, amount))
        change.news.tell(person, _in_for_next(table, seat))
    elif table.phase is Phase.RESTING:
        _be_first(change, request, amount)
    elif (seat := table.expecting(person.contact)) and table.is_under_way:
        lobby.join(change, person, amount or str(seat.bet or ""))  # too late for this hand
    elif seat:
        _sit_again(change, request, seat, amount)
        if not _deal_if_ready(change, seat, amount):
            change.news.say("")
    else:
        lobby.join(change, person, amount)


def _be_first(change: Change, request: Request, amount: str) -> None:
    table, person = change.table, request.person
    if not change.around.is_on(table):
        return
    resting.refresh_settings(change)
    seat = table.expecting(person.contact) or seating.new_seat(change, person)
    _sit_again(change, request, seat, amount)
    resting.reopen(change)
    if not _deal_if_ready(change, seat, amount):
        change.news.say(resting.how_to_follow(table))


def _deal_if_ready(change: Change, seat: Seat, amount: str) -> bool:
    """The next line begins with who is in, unless it is a deal and they have no bet to show."""
    shows_bet = bool(amount or seat.bet)
    if shows_bet:
        change.news.lead_with(_is_in(seat))
    has_dealt = lobby.deal_if_ready(change)
    if not (has_dealt or shows_bet):
        change.news.lead_with(_is_in(seat))
    return has_dealt


def _sit_again(change: Change, request: Request, seat: Seat, amount: str) -> None:
    table, person = change.table, request.person
    if len(table.seats) >= table.format.most:
        raise Refusal(seating.table_full(table.format.most))
    if other := seating.held_by(change, person):
        raise Refusal(seating.same_record(other.nick))
    if amount:
        seat.bet = stakes.bet(change, person, amount)
    elif table.ante or seat.bet:
        stakes.require_wallet(change, person)
    if person.account or not seat.account:  # the record may have gone to an account since
        seat.player_id = change.books.enrol(person)
    resting.sit(change, seat)


def _is_in(seat: Seat) -> Text:
    if seat.stake:
        return ngettext(
            "{nick} is in for {n} chip.", "{nick} is in for {n} chips.", seat.stake, nick=seat.nick
        )
    # TRANSLATORS: They will play the next hand.
    return _("{nick} is in.", nick=seat.nick)


def _in_for_next(table: Table, seat: Seat) -> Text:
    news = _("You are in for the next game.")
    if stake := table.ante or seat.next_bet:
        news = ngettext(
            "You are in for the next game, for {n} chip.",
            "You are in for the next game, for {n} chips.",
            stake,
        )
    hands = seat.auto.hands if seat.auto else 0
    more = ngettext(
        "That holds for {n} hand on {prefix}auto.",
        "That holds for all {n} hands on {prefix}auto.",
        hands,
    )
    return sentences(news, more if hands > 1 else "", _("{prefix}auto off takes that back."))


def _auto_on(hands: int) -> Text:
    return ngettext(
        "You are in for the next hand. {prefix}auto off ends that.",
        "You are in for the next {n} hands. {prefix}auto off ends that.",
        hands,
    )
