"""Sitting down, and what else people do before the deal.

A lobby closes when its time is up, when it is full, when someone starts it, or when all from the
last hand have answered. Whoever comes later is seated by the series or the game if either takes
latecomers, and otherwise waits on the list for the next game.
"""

from collections.abc import Sequence

from sopel_casino.core.amounts import is_share
from sopel_casino.core.options import whole_number
from sopel_casino.core.people import Person, Request
from sopel_casino.core.phrases import (
    Refusal,
    Text,
    _,
    duration,
    listed,
    ngettext,
    sections,
    sentences,
)
from sopel_casino.core.text import quoted
from sopel_casino.games.fairness import commitment
from sopel_casino.tables import ending, play, seating, stakes, wishes
from sopel_casino.tables.change import Change
from sopel_casino.tables.describing import describe, title
from sopel_casino.tables.seats import Seat
from sopel_casino.tables.table import Phase, Table
from sopel_casino.tables.wishes import HOW_TO_STAKE_ALL

EXTENSION_SECONDS = 30
EXTENSIONS = 2
CUT_BYTES = 24
ONLOOKERS_CUTS = 5
MOST_CUTS = 20
# TRANSLATORS: Cutting adds a player's word to the shuffle.
_CUT_ENOUGH = _("This deck has been cut enough.")
_FREE_FOR_ALL_AS_CHAT = sentences(_("You play for free."), HOW_TO_STAKE_ALL)


def join_as_typed(change: Change, request: Request) -> None:
    table, person = change.table, request.person
    amount = wishes.named_amount(request.words)
    join(change, person, amount)
    if amount or not (table.format.against_house and table.settings["chips"]):
        return
    if is_share(request.word()):
        change.news.tell(person, _FREE_FOR_ALL_AS_CHAT)
    elif len(request.words) == 1:
        change.news.tell(person, _free_for_no_amount(request.word()))


def join(change: Change, person: Person, amount: str = "") -> None:
    table = change.table
    if seat := table.seat_of(person.contact):
        _change_bet(change, seat, person, amount)
        return
    stake = table.series.stake_for(change, person, amount)
    seat = seating.held_by(change, person)
    if seat is not None and not seat.left:
        raise Refusal(seating.same_record(seat.nick))
    if not table.admits_into_hand:
        ending.require_next_hand(change)
    if table.is_under_way and not table.admits_into_hand:
        if not table.series.admit(change, person, stake):
            _put_on_list(change, person, stake)
        return
    if seat is None and len(table.seats) >= table.format.most:
        raise Refusal(seating.table_full(table.format.most))
    seat = seat or seating.seat_person(change, person)
    seat.follow(person)
    seat.left, seat.exit = False, None
    stakes.set_stake(change, seat, seat.stake + stake)
    if not table.is_dealt:
        change.news.say(_joins(table, seat))
        deal_if_ready(change)
        return
    with play.explaining(change, table.number(seat)):
        step = table.game.join(table.state, table.number(seat))
    if stake:
        change.news.lead_with(_pays_in(person.nick, stake))
    play.take(change, step)


def add_computers(change: Change, request: Request) -> None:
    """A number seats that many more. Without one, those who sit already change their level."""
    table, levels = change.table, change.table.game.lobby.computer_levels
    _require_lobby(change, request)
    if not levels:
        raise Refusal(_("The computer takes no seat at {game}.", game=table.game.title))
    free = max(0, table.series.room_for_computers(table))
    asked, number = _read_level_and_number(request, levels)
    level = asked or str(table.settings["ai_level"])
    seated = [seat for seat in table.seats if seat.computer]
    if not free:
        raise Refusal(_("Computers play only in a tournament that fits one table."))
    if number is not None and not 0 < number <= free:
        raise Refusal(_too_many_computers(free))
    if number or not seated:
        newcomers = [seating.seat_computer(change, level) for _ in range(number or 1)]
        change.news.say(_computers_join(table, [seat.nick for seat in newcomers], level))
        deal_if_ready(change)
    elif asked and any(seat.computer != level for seat in seated):
        for seat in seated:
            seat.computer = level
        change.news.say(_changes_level([seat.nick for seat in seated], level))
    else:
        raise Refusal(_computer_seated(str(seated[0].computer)))


def extend(change: Change, request: Request) -> None:
    table = change.table
    _require_lobby(change, request, anyone=True)
    if table.extensions >= EXTENSIONS:
        raise Refusal(_("This lobby has been extended twice already."))
    table.extensions += 1
    table.lobby_seconds += EXTENSION_SECONDS
    waits = _("The deal waits {time} longer.", time=duration(EXTENSION_SECONDS))
    change.news.say(sentences(waits, table.series.invitation(table)))


def cut(change: Change, request: Request) -> None:
    table, person, cuts = change.table, request.person, change.table.round.cuts
    if table.is_dealt or table.keeps_seed:
        raise Refusal(_("The cards are dealt. {prefix}cut works while a lobby is open."))
    if not request.words or len(request.words[0].encode()) > CUT_BYTES:
        raise Refusal(_bad_cut(CUT_BYTES))
    # Onlookers cannot use up the players' say in the shuffle.
    most = MOST_CUTS if table.seat_of(person.contact) else ONLOOKERS_CUTS
    if person.contact not in cuts and len(cuts) >= most:
        raise Refusal(_CUT_ENOUGH)
    cuts[person.contact] = request.words[0]
    change.news.say(_cuts(table, person.nick, request.words[0]))


def deal_early(change: Change, request: Request) -> None:
    table = change.table
    is_alone = [seat.contact for seat in table.people] == [request.person.contact]
    if (
        table.phase is Phase.INTERVAL
        and is_alone
        and table.lobby_seconds == table.rules.next_seconds
    ):
        play.deal(change)
        return
    _require_lobby(change, request)
    is_in_charge = table.opened_by(request.person.contact) or not table.opener
    if not (request.can_moderate or is_in_charge or len(table.people) >= 2):
        raise Refusal(_("Until a second person sits, only the opener can deal early."))
    if is_alone:
        table.from_list = frozenset()
    if not has_enough(table):
        too_few = _("There are not enough players yet.")
        raise Refusal(sentences(too_few, table.series.invitation(table)))
    close_lobby(change)


def deal_or_join(change: Change, request: Request) -> None:
    (join_as_typed if change.table.game.lobby.deal_takes_seat else deal_early)(change, request)


def start(change: Change, request: Request) -> None:
    if request.words:
        advice = "" if change.table.is_under_way else _("{prefix}start with no names deals it.")
        is_seated = change.table.seat_of(request.person.contact) is not None
        raise Refusal(sentences(describe(change.table, to_a_player=is_seated), advice))
    deal_early(change, request)


def _require_lobby(change: Change, request: Request, anyone: bool = False) -> None:
    table, contact = change.table, request.person.contact
    if table.is_under_way:
        raise Refusal(describe(table, to_a_player=table.seat_of(contact) is not None))
    if not (anyone or request.can_moderate or table.opened_by(contact) or table.seat_of(contact)):
        raise Refusal(sentences(_("Take a seat first."), table.series.invitation(table)))


def _change_bet(change: Change, seat: Seat, person: Person, amount: str) -> None:
    if change.table.is_under_way:
        raise Refusal(_("You are in this game already."))
    series = change.table.series
    stake = series.stake_for(change, person, amount, seat.stake) if amount else seat.stake
    if stake == seat.stake:
        raise Refusal(_("You have a seat. Cards come soon, or on {prefix}start."))
    if not seat.stake:  # they may have logged in since they sat down
        seat.player_id = change.books.enrol(person)
    stakes.set_stake(change, seat, stake)
    change.news.say(series.staked(seat))


def _put_on_list(change: Change, person: Person, stake: int) -> None:
    table, seat = change.table, seating.new_seat(change, person)
    others = [other for other in table.queue if not other.is_same_player(seat)]
    if len(others) >= table.format.most:
        raise Refusal(_("The list for the next game is full."))
    stakes.require_cover(change, seat, stake)
    seat.bet = 0 if table.ante else stake
    table.queue = [*others, seat]
    change.news.tell(person, _on_the_list(table, seat))
    if (alone := table.can_give_way) and not others:
        change.news.tell(alone, _could_give_way(person.nick))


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
            raise Refusal(
                _(
                    "{word} is not a level. Pick {levels}.",
                    word=quoted(word),
                    levels=listed(levels, "or"),
                )
            )
    return level, number


def has_enough(table: Table) -> bool:
    fewest = 1 if table.can_deal_to_one else table.format.fewest
    return len(table.people) >= fewest


def deal_if_answered(change: Change) -> bool:
    """A next hand waits only for those who may still answer, or for a lobby that was extended."""
    table = change.table
    is_waiting = table.awaited_back or table.lacks_players or table.extensions
    if is_ready := table.deals_when_ready and not is_waiting:
        close_lobby(change)
    return is_ready


def deal_if_ready(change: Change) -> bool:
    """For when someone has just sat down."""
    table = change.table
    if len(table.seats) < table.format.most:
        return deal_if_answered(change)
    close_lobby(change)
    return True


def time_out(change: Change) -> None:
    """Whoever has waited a day for company is not dealt in against the computer."""
    if change.table.is_slow and len(change.table.seats) < change.table.format.fewest:
        change.news.lead_with(_too_few(change.table))
        ending.abandon(change)
    else:
        close_lobby(change)


def close_lobby(change: Change) -> None:
    """With a game, if enough people are here for one."""
    table = change.table
    if ending.close_if_off(change):
        return
    for seat in table.people:
        if table.misses(seat):
            change.news.say(_("{nick} is not here, and is left out.", nick=seat.nick))
            seating.unseat(change, seat)
    if not has_enough(table):
        change.news.lead_with(_too_few(table))
        ending.give_up_lobby(change)
        return
    if len(table.seats) < table.format.fewest:
        computer = seating.seat_computer(change)
        computer.fills_in = True
        change.news.lead_with(_("{name}, a computer, sits in.", name=computer.nick))
    if table.ante and len(table.people) < max(2, len(table.seats)):
        for seat in table.people:
            stakes.set_stake(change, seat, 0)
        table.ante = 0
        change.news.say(
            _("A pot needs two people and no computer: stakes go back, and this game is free.")
        )
    play.deal(change)


def _too_many_computers(free: int) -> Text:
    return ngettext(
        "There is room for {n} computer.", "There is room for 1 to {n} computers.", free
    )


def _computer_seated(level: str) -> Text:
    # TRANSLATORS: {level} is a typed word: random, simple or expert.
    return _(
        "A computer has a seat already, at the {level} level. {prefix}aijoin 2 seats two more.",
        level=level,
    )


def _bad_cut(most_bytes: int) -> Text:
    return ngettext(
        "Give one word of up to {n} byte, like {prefix}cut banana.",
        "Give one word of up to {n} bytes, like {prefix}cut banana.",
        most_bytes,
    )


def _seats_taken(table: Table) -> Text:
    return ngettext(
        "{taken} of {n} seat", "{taken} of {n} seats", table.format.most, taken=len(table.seats)
    )


def _computers_join(table: Table, names: Sequence[str], level: str) -> Text:
    # TRANSLATORS: {level} is a typed word, such as expert, and {seats} is "3 of 10 seats".
    return ngettext(
        "The computer {names} joins at the {level} level ({seats}).",
        "The computers {names} join at the {level} level ({seats}).",
        len(names),
        names=listed(names),
        level=level,
        seats=_seats_taken(table),
    )


def _joins(table: Table, seat: Seat) -> Text:
    nick, seats = seat.nick, _seats_taken(table)
    if not seat.stake:
        return _("{nick} joins ({seats}).", nick=nick, seats=seats)
    return ngettext(
        "{nick} joins with {n} chip ({seats}).",
        "{nick} joins with {n} chips ({seats}).",
        seat.stake,
        nick=nick,
        seats=seats,
    )


def _free_for_no_amount(word: str) -> Text:
    return _(
        "{word} is not an amount, so you play for free. A bet is a whole number, as in "
        "{prefix}join 50.",
        word=quoted(word),
    )


def _pays_in(nick: str, stake: int) -> Text:
    return ngettext(
        "{nick} pays {n} chip into the pot.",
        "{nick} pays {n} chips into the pot.",
        stake,
        nick=nick,
    )


def _changes_level(names: Sequence[str], level: str) -> Text:
    return ngettext(
        "{names} will play at the {level} level.",
        "{names} will play at the {level} level.",
        len(names),
        names=listed(names),
        level=level,
    )


def _cuts(table: Table, nick: str, word: str) -> Text:
    return sections(
        _("{nick} cuts the deck with {word}.", nick=nick, word=quoted(word)),
        # TRANSLATORS: The fingerprint of the shuffle's random seed.
        _("Seed hash: {hash}", hash=commitment(table.round.seed)),
    )


def _too_few(table: Table) -> Text:
    return _("Not enough players for {game}.", game=title(table))


def _on_the_list(table: Table, seat: Seat) -> Text:
    news = _("The next game has a seat for you.")
    if stake := table.ante or seat.bet:
        news = ngettext(
            "The next game has a seat for you, and will take {n} chip.",
            "The next game has a seat for you, and will take {n} chips.",
            stake,
        )
    # TRANSLATORS: Keep `new`.
    other = _("{prefix}{command} new opens another table.", command=table.game_name)
    has_room = table.takes_place and table.rules.tables_per_channel > 1
    return sentences(news, _("{prefix}leave takes you off the list."), other if has_room else "")


def _could_give_way(nick: str) -> Text:
    return _(
        "{nick} is waiting to play. {prefix}stop ends this game without a loss and seats you both.",
        nick=nick,
    )
