"""What people do before the deal, and latecomers after it."""

from collections.abc import Sequence

from sopel_casino.core.amounts import is_share
from sopel_casino.core.options import whole_number
from sopel_casino.core.people import Person, Request
from sopel_casino.core.phrases import Refusal
from sopel_casino.tables import dealing, play, seating, series, stakes, wishes
from sopel_casino.tables.draft import Draft
from sopel_casino.tables.model.lifecycle import Phase
from sopel_casino.tables.model.seats import Seat
from sopel_casino.tables.wording import refusals, sequels, stacks
from sopel_casino.tables.wording import seating as wording

EXTENSION_SECONDS = 30
EXTENSIONS = 2
CUT_BYTES = 24
ONLOOKERS_CUTS = 5
MOST_CUTS = 20


def join_as_typed(draft: Draft, request: Request) -> None:
    table, person = draft.table, request.person
    amount = wishes.named_amount(request.words)
    join(draft, person, amount)
    if amount or not (table.format.against_house and table.settings["chips"]):
        return
    if is_share(request.word()):
        draft.news.tell(person, wording.FREE_FOR_ALL_AS_CHAT)
    elif len(request.words) == 1:
        draft.news.tell(person, wording.free_for_no_amount(request.word()))


def join(draft: Draft, person: Person, amount: str = "") -> None:
    table = draft.table
    if seat := table.seat_of(person.contact):
        _change_bet(draft, seat, person, amount)
        return
    stake = _stake_for(draft, person, amount)
    seat = seating.held_by(draft, person)
    if seat is not None and not seat.left:
        raise Refusal(refusals.same_record(seat.nick))
    if table.is_under_way and series.of(table).admit(draft, person, stake):
        return
    if table.is_under_way and not table.admits_latecomers:
        _put_on_list(draft, person, stake)
        return
    if seat is None and len(table.seats) >= table.format.most:
        raise Refusal(refusals.table_full(table.format.most))
    seat = seat or seating.seat_person(draft, person)
    seat.follow(person)
    seat.left = False
    stakes.set_stake(draft, seat, seat.stake + stake)
    if not table.is_dealt:
        draft.news.say(wording.joins(table, seat))
        dealing.deal_if_ready(draft)
        return
    with play.explaining(draft, table.number(seat)):
        step = table.game.join(table.state, table.number(seat))
    if stake:
        draft.news.lead_with(wording.pays_in(person.nick, stake))
    play.take(draft, step)


def add_computers(draft: Draft, request: Request) -> None:
    """A number seats that many more. Without one, those who sit already change their level."""
    table, levels = draft.table, draft.table.game.computer_levels
    _require_lobby(draft, request)
    if not levels:
        raise Refusal(refusals.no_computer(table.game))
    if table.buy_in:
        raise Refusal(stacks.PEOPLE_ONLY)
    asked, number = _read_level_and_number(request, levels)
    level, free = asked or str(table.settings["ai_level"]), table.format.most - len(table.seats)
    seated = [seat for seat in table.seats if seat.computer]
    if number is not None and not 0 < number <= free:
        raise Refusal(refusals.too_many_computers(free))
    if number or not seated:
        newcomers = [seating.seat_computer(draft, level) for _ in range(number or 1)]
        draft.news.say(wording.computers_join(table, [seat.nick for seat in newcomers], level))
        dealing.deal_if_ready(draft)
    elif asked and any(seat.computer != level for seat in seated):
        for seat in seated:
            seat.computer = level
        draft.news.say(wording.changes_level([seat.nick for seat in seated], level))
    else:
        raise Refusal(refusals.computer_seated(str(seated[0].computer)))


def extend(draft: Draft, request: Request) -> None:
    table = draft.table
    _require_lobby(draft, request, anyone=True)
    if table.extensions >= EXTENSIONS:
        raise Refusal(refusals.EXTENDED_ENOUGH)
    table.extensions += 1
    table.lobby_seconds += EXTENSION_SECONDS
    draft.news.say(wording.extended(table, EXTENSION_SECONDS))


def cut(draft: Draft, request: Request) -> None:
    table, person, cuts = draft.table, request.person, draft.table.round.cuts
    if table.is_dealt or table.keeps_seed:
        raise Refusal(refusals.TOO_LATE_TO_CUT)
    if not request.words or len(request.words[0].encode()) > CUT_BYTES:
        raise Refusal(refusals.bad_cut(CUT_BYTES))
    # Onlookers cannot use up the players' say in the shuffle.
    most = MOST_CUTS if table.seat_of(person.contact) else ONLOOKERS_CUTS
    if person.contact not in cuts and len(cuts) >= most:
        raise Refusal(refusals.CUT_ENOUGH)
    cuts[person.contact] = request.words[0]
    draft.news.say(wording.cuts(table, person.nick, request.words[0]))


def deal_early(draft: Draft, request: Request) -> None:
    table = draft.table
    is_alone = [seat.contact for seat in table.people] == [request.person.contact]
    if (
        table.phase is Phase.INTERVAL
        and is_alone
        and table.lobby_seconds == table.rules.next_seconds
    ):
        dealing.deal(draft)
        return
    _require_lobby(draft, request)
    is_in_charge = table.opened_by(request.person.contact) or not table.opener
    if not (request.can_moderate or is_in_charge or len(table.people) >= 2):
        raise Refusal(refusals.ONLY_OPENER_DEALS)
    if not dealing.has_enough(table):
        raise Refusal(refusals.too_few_yet(table))
    dealing.close_lobby(draft)


def deal_or_join(draft: Draft, request: Request) -> None:
    (join_as_typed if draft.table.game.deal_takes_seat else deal_early)(draft, request)


def start(draft: Draft, request: Request) -> None:
    if request.words:
        raise Refusal(refusals.names_at_open_table(draft.table))
    deal_early(draft, request)


def _require_lobby(draft: Draft, request: Request, anyone: bool = False) -> None:
    table, contact = draft.table, request.person.contact
    if table.is_under_way:
        raise Refusal(wording.describe(table))
    if not (anyone or request.can_moderate or table.opened_by(contact) or table.seat_of(contact)):
        raise Refusal(refusals.not_seated(table))


def _stake_for(draft: Draft, person: Person, amount: str, placed: int = 0) -> int:
    table = draft.table
    if table.buy_in:
        return stakes.buy_in(draft, person, amount or str(table.buy_in), placed)
    if table.format.against_house:
        return stakes.bet(draft, person, amount, placed) if amount else 0
    stakes.require_price(draft, person, amount, placed)
    if table.ante:
        stakes.require_wallet(draft, person)
    return table.ante


def _change_bet(draft: Draft, seat: Seat, person: Person, amount: str) -> None:
    if draft.table.is_under_way:
        raise Refusal(refusals.ALREADY_PLAYING)
    stake = _stake_for(draft, person, amount, seat.stake) if amount else seat.stake
    if stake == seat.stake:
        raise Refusal(refusals.ALREADY_SEATED)
    if not seat.stake:  # they may have logged in since they sat down
        seat.player_id = draft.books.enrol(person)
    stakes.set_stake(draft, seat, stake)
    draft.news.say(wording.bets(draft.table, seat))


def _put_on_list(draft: Draft, person: Person, stake: int) -> None:
    table, seat = draft.table, seating.new_seat(draft, person)
    others = [
        other for other in table.queue if other.key != seat.key and other.contact != seat.contact
    ]
    if len(others) >= table.format.most:
        raise Refusal(refusals.LIST_FULL)
    stakes.require_cover(draft, seat, stake)
    seat.bet = 0 if table.ante else stake
    table.queue = [*others, seat]
    draft.news.tell(person, sequels.on_the_list(table, seat))


def _read_level_and_number(request: Request, levels: Sequence[str]) -> tuple[str, int | None]:
    """In either order. Chat may follow."""
    level, number = "", None
    for word in map(str.lower, request.words):
        if word in levels:
            if level:
                raise Refusal(wishes.either(level, word))
            level = word
        elif whole_number(word) is not None:
            if number is not None:
                raise Refusal(wishes.either(number, word))
            number = whole_number(word)
        elif level:
            break
        else:
            raise Refusal(refusals.no_such_level(word, levels))
    return level, number
