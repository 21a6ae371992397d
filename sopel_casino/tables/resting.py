"""After a hand: who is expected back, and the short lobby that their word opens."""

from sopel_casino.core.phrases import Painted, Refusal, Text, _, duration, listed, sentences
from sopel_casino.core.text import Ink
from sopel_casino.tables import stakes
from sopel_casino.tables.change import Change
from sopel_casino.tables.seats import Exit, Member, Seat
from sopel_casino.tables.table import Cue, Table

_AGAIN = Painted("again", Ink.BOLD)

# TRANSLATORS: {again} is the word to type, "again", in bold.
_HOW_TO_GO_ON = _("Type {again} to play on.", again=_AGAIN)
AUTO_OFF = _("{prefix}auto is off.")


def begin(change: Change) -> None:
    """Clear the table. Those on `!auto` or the waiting list have given their word already."""
    table = change.table
    table.expected, table.stop_votes, table.pausers = [], frozenset(), frozenset()
    table.series, table.left_behind, table.first_result = table.series.afresh(), 0, ""
    _rest(table)
    if not (change.around.is_on(table) and (table.awaited_back or table.queue)):
        for seat in table.expected:
            end_auto(change, seat, AUTO_OFF)
        clear_list(change)
        table.enter(Cue.CLOSE)
        return
    refresh_settings(change)
    for seat in [seat for seat in table.expected if seat.auto]:
        _sit_on_auto(change, seat)
    while table.queue and len(table.seats) < table.format.most:
        seat = table.queue.pop(0)
        if _sit_if_able(change, seat, _("You are off the list for this hand.")):
            table.from_list |= {seat.player_id}
    if not table.seats:
        change.news.prompt_with(_HOW_TO_GO_ON)
        return
    reopen(change)
    if len(table.seats) == table.format.most or not (table.awaited_back or table.lacks_players):
        table.deals_when_ready, table.lobby_seconds = False, table.rules.next_seconds
    change.news.prompt_with(_next_lobby(table))


def fall_back(change: Change) -> None:
    """A lobby for the next hand has failed, but others may still answer. Stakes are back."""
    table = change.table
    for seat in table.seats:
        seat.auto = None
    table.deals_when_ready = False
    _rest(table)


def clear_list(change: Change) -> None:
    for seat in change.table.queue:
        change.news.tell(seat, _("No game follows that one, so you are off the list."))
    change.table.queue = []


def refresh_settings(change: Change) -> None:
    """The house rules stay; what the channel has changed meanwhile counts from now on."""
    table = change.table
    table.settings = {**change.around.settings(table), **table.own_settings}


def sit(change: Change, seat: Seat) -> None:
    """With the stake of the last hand, if it is still allowed and covered."""
    table = change.table
    if stake := table.ante or seat.bet:
        stakes.check_limits(table.rules, stake)
        stakes.set_stake(change, seat, stake)
    table.expected = [other for other in table.expected if not other.is_same_player(seat)]
    table.seats.append(seat)


def reopen(change: Change) -> None:
    """Once the first person sits."""
    table, first = change.table, change.table.seats[0]
    table.enter(Cue.REOPEN)
    table.round, table.extensions, table.deals_when_ready = change.around.new_round(), 0, True
    table.opener = Member(**{name: getattr(first, name) for name in Member.__struct_fields__})
    join_seconds = table.rules.join_seconds
    brief = min(join_seconds, table.game.lobby.again_seconds or join_seconds)
    table.lobby_seconds = table.slow_seconds or brief
    # People who are expected back come before computers.
    room = table.free_chairs - len(table.awaited_back)
    table.seats += [seat for seat in table.expected if seat.computer][: max(0, room)]
    table.expected = [seat for seat in table.expected if not seat.computer]


def end_auto(change: Change, seat: Seat, why: Text) -> None:
    if seat.auto:
        seat.auto = None
        change.news.tell(seat, why)


def _rest(table: Table) -> None:
    """Everyone gets up, and those who stayed to the end are expected back."""
    staying = [seat for seat in table.seats if seat.exit is Exit.KNOCKED_OUT or not seat.left]
    table.expected += [seat.for_next_game() for seat in staying if not seat.fills_in]
    table.seats, table.opener = [], None
    table.seated_ahead = table.from_list = frozenset()
    table.enter(Cue.REST)


def _sit_on_auto(change: Change, seat: Seat) -> None:
    hands, seat.auto = seat.auto.hands if seat.auto else 0, None
    if _sit_if_able(change, seat, _("You sit this hand out, and {prefix}auto is off.")):
        seat.plays_on_for(hands - 1)


def _sit_if_able(change: Change, seat: Seat, otherwise: Text) -> bool:
    table, books = change.table, change.books
    is_seated = any(
        other.is_same_player(seat)
        or books.current(other.player_id) == books.current(seat.player_id)
        for other in table.people
    )
    if table.misses(seat) or is_seated:
        return False
    try:
        sit(change, seat)
    except Refusal as refusal:
        change.news.tell(seat, sentences(otherwise, refusal.text))
        return False
    table.seated_ahead |= {seat.player_id}
    return True


def pass_the_lead(change: Change) -> None:
    """For the next hand of a match or a final, which has a seed of its own."""
    table = change.table
    table.seats, table.round = [*table.seats[1:], table.seats[0]], change.around.new_round()


def count_down(table: Table) -> Text:
    """Begin the usual pause before a hand that follows by itself."""
    table.lobby_seconds = table.rules.next_seconds
    return _("Next hand in {time}.", time=duration(table.lobby_seconds))


def _next_lobby(table: Table) -> Text:
    names = listed(seat.nick for seat in table.people)
    if table.deals_when_ready:
        return sentences(_("In for the next hand: {names}.", names=names), how_to_follow(table))
    return _("Next hand in {time}, with {names}.", time=duration(table.lobby_seconds), names=names)


def how_to_follow(table: Table) -> Text:
    if table.awaited_back:
        return _(
            "Type {again} to play too; cards within {time}.",
            again=_AGAIN,
            time=duration(table.lobby_seconds),
        )
    return _(
        "It takes another player: type {prefix}join within {time}.",
        time=duration(table.lobby_seconds),
    )
