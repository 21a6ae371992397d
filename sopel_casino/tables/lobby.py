"""What people do before the deal, and latecomers after it."""

from sopel_casino.chat.amounts import ALL, names_amount, read_amount
from sopel_casino.chat.people import Person, Request
from sopel_casino.chat.refusal import Refusal
from sopel_casino.phrases import Text
from sopel_casino.tables import dealing, play, seating, stakes
from sopel_casino.tables.draft import Draft
from sopel_casino.tables.model.seats import Seat
from sopel_casino.tables.wording import refusals
from sopel_casino.tables.wording import seating as wording

EXTENSION_SECONDS = 30
EXTENSIONS = 2
CUT_BYTES = 24
ONLOOKERS_CUTS = 5
MOST_CUTS = 20


def join_as_typed(draft: Draft, request: Request) -> None:
    table, person = draft.table, request.person
    if request.bare and table.is_dealt and not table.game.admits(table.state):
        return
    amount = request.word() if names_amount(request.words) else ""
    join(draft, person, amount)
    if amount or not (table.format.against_house and table.settings["chips"]):
        return
    if request.word() == ALL:
        draft.news.tell(person, wording.FREE_FOR_ALL_AS_CHAT)
    elif len(request.words) == 1:
        draft.news.tell(person, wording.free_for_no_amount(request.word()))


def join(draft: Draft, person: Person, amount: str = "") -> None:
    table = draft.table
    if seat := table.seat_of(person.contact):
        _change_bet(draft, seat, person, amount)
        return
    if table.is_dealt and not table.game.admits(table.state):
        raise Refusal(wording.describe(table))
    stake = _stake_for(draft, person, amount)
    seat = seating.held_by(draft, person)
    if seat is not None and not seat.left:
        raise Refusal(refusals.same_record(seat.nick))
    if seat is None and len(table.seats) >= table.format.most:
        raise Refusal(refusals.table_full(table.format.most))
    seat = seat or seating.seat_person(draft, person)
    seat.follow(person)
    seat.left = False
    stakes.set_stake(draft, seat, seat.stake + stake)
    if not table.is_dealt:
        _welcome(draft, wording.joins(table, seat))
        return
    with play.explaining(draft, table.number(seat)):
        step = table.game.join(table.state, table.number(seat))
    if stake:
        draft.news.lead_with(wording.pays_in(person.nick, stake))
    play.take(draft, step)


def add_computer(draft: Draft, request: Request) -> None:
    table, levels = draft.table, draft.table.game.computer_levels
    _require_lobby(draft, request)
    if not levels:
        raise Refusal(refusals.no_computer(table.game))
    level = request.word() or str(table.settings["ai_level"])
    if level not in levels:
        raise Refusal(refusals.no_such_level(level, levels))
    seated = next((seat for seat in table.seats if seat.computer), None)
    if seated is None:
        _welcome(draft, wording.joins(table, seating.seat_computer(draft, level)))
    elif request.words and seated.computer != level:
        seated.computer = level
        draft.news.say(wording.changes_level(seated.nick, level))
    else:
        raise Refusal(refusals.computer_seated(str(seated.computer)))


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
    if table.is_dealt:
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
    _require_lobby(draft, request)
    is_opener = table.opened_by(request.person.contact)
    if not (request.can_moderate or is_opener or len(table.people) >= 2):
        raise Refusal(refusals.ONLY_OPENER_DEALS)
    if not dealing.has_enough(table):
        raise Refusal(refusals.too_few_yet(table))
    dealing.close_lobby(draft)


def deal_or_join(draft: Draft, request: Request) -> None:
    (join_as_typed if draft.table.game.join_verb == request.verb else deal_early)(draft, request)


def start(draft: Draft, request: Request) -> None:
    if request.words:
        raise Refusal(refusals.names_at_open_table(draft.table))
    deal_early(draft, request)


def _require_lobby(draft: Draft, request: Request, anyone: bool = False) -> None:
    table, contact = draft.table, request.person.contact
    if table.is_dealt:
        raise Refusal(wording.describe(table))
    if not (anyone or request.can_moderate or table.opened_by(contact) or table.seat_of(contact)):
        raise Refusal(refusals.not_seated(table))


def _stake_for(draft: Draft, person: Person, amount: str, placed: int = 0) -> int:
    table = draft.table
    if table.format.against_house:
        return stakes.bet(draft, person, amount, placed) if amount else 0
    if amount and read_amount(amount) != table.ante:
        raise Refusal(refusals.wrong_price(table))
    if table.ante:
        stakes.require_wallet(draft, person)
    return table.ante


def _change_bet(draft: Draft, seat: Seat, person: Person, amount: str) -> None:
    if draft.table.is_dealt:
        raise Refusal(refusals.ALREADY_PLAYING)
    stake = _stake_for(draft, person, amount, seat.stake) if amount else seat.stake
    if stake == seat.stake:
        raise Refusal(refusals.ALREADY_SEATED)
    if not seat.stake:  # they may have logged in since they sat down
        seat.player_id = draft.books.enrol(person)
    stakes.set_stake(draft, seat, stake)
    draft.news.say(wording.bets(seat))


def _welcome(draft: Draft, news: Text) -> None:
    draft.news.say(news)
    if len(draft.table.seats) == draft.table.format.most:
        dealing.close_lobby(draft)
