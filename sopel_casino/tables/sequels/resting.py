"""After a hand: who is expected back, and the short lobby that their word opens."""

from collections.abc import Sequence

from sopel_casino.core.phrases import Refusal, Text, sentences
from sopel_casino.tables import stakes
from sopel_casino.tables.draft import Draft
from sopel_casino.tables.model.lifecycle import Cue
from sopel_casino.tables.model.seats import Member, Seat
from sopel_casino.tables.model.series import OnRequest, Stacked
from sopel_casino.tables.wording import sequels


def begin(draft: Draft) -> None:
    """Clear the table. Those on `!auto` or the waiting list have given their word already."""
    table = draft.table
    table.expected = _carried_over(table.seats)
    table.seats, table.left_behind, table.opener, table.first_result = [], 0, None, ""
    if isinstance(table.series, Stacked):
        table.series = OnRequest()  # the next deal opens a session of its own
    table.enter(Cue.REST)
    if not (draft.venue.is_on(table) and (table.awaited_back or table.queue)):
        for seat in table.expected:
            end_auto(draft, seat, sequels.AUTO_OFF)
        clear_list(draft)
        table.enter(Cue.CLOSE)
        return
    refresh_settings(draft)
    for seat in [seat for seat in table.expected if seat.auto]:
        _sit_on_auto(draft, seat)
    while table.queue and len(table.seats) < table.format.most:
        _sit_if_able(draft, table.queue.pop(0), sequels.OFF_THE_LIST)
    if not table.seats:
        draft.news.prompt_with(sequels.HOW_TO_GO_ON)
        return
    reopen(draft)
    if len(table.seats) == table.format.most or not (table.awaited_back or table.lacks_players):
        table.deals_when_ready, table.lobby_seconds = False, table.rules.next_seconds
    draft.news.prompt_with(sequels.next_lobby(table))


def fall_back(draft: Draft) -> None:
    """A lobby for the next hand has failed, but others may still answer. Stakes are back."""
    table = draft.table
    for seat in table.seats:
        seat.auto = 0
    table.expected += _carried_over(table.seats)
    table.seats, table.opener, table.deals_when_ready = [], None, False
    table.enter(Cue.REST)


def clear_list(draft: Draft) -> None:
    for seat in draft.table.queue:
        draft.news.tell(seat, sequels.NO_NEXT_GAME)
    draft.table.queue = []


def refresh_settings(draft: Draft) -> None:
    """The house rules stay; what the channel has changed meanwhile counts from now on."""
    table = draft.table
    table.settings = {**draft.venue.settings(table), **table.own_settings}


def sit(draft: Draft, seat: Seat) -> None:
    """With the stake of the last hand, if it is still allowed and covered."""
    table = draft.table
    if stake := table.ante or seat.bet:
        stakes.check_limits(table, stake)
        stakes.set_stake(draft, seat, stake)
    table.expected = [
        other for other in table.expected if other.key != seat.key and other.contact != seat.contact
    ]
    table.seats.append(seat)


def reopen(draft: Draft) -> None:
    """Once the first person sits."""
    table, first = draft.table, draft.table.seats[0]
    table.enter(Cue.REOPEN)
    table.round, table.extensions, table.deals_when_ready = draft.venue.new_round(), 0, True
    table.opener = Member(**{name: getattr(first, name) for name in Member.__struct_fields__})
    join_seconds = table.rules.join_seconds
    table.lobby_seconds = min(join_seconds, table.game.again_seconds or join_seconds)
    # People who are expected back come before computers.
    room = table.format.most - len(table.seats) - len(table.awaited_back)
    table.seats += [seat for seat in table.expected if seat.computer][: max(0, room)]
    table.expected = [seat for seat in table.expected if not seat.computer]


def end_auto(draft: Draft, seat: Seat, why: Text) -> None:
    if seat.auto:
        seat.auto = 0
        draft.news.tell(seat, why)


def _carried_over(seats: Sequence[Seat]) -> list[Seat]:
    staying = [s for s in seats if (s.knocked_out or not s.left) and not s.fills_in]
    fresh = [Seat(**{name: getattr(seat, name) for name in Seat.CARRIED_OVER}) for seat in staying]
    for old, new in zip(staying, fresh, strict=True):
        new.bet = (old.auto and old.next_bet) or old.bet
    return fresh


def _sit_on_auto(draft: Draft, seat: Seat) -> None:
    hands, seat.auto = seat.auto, 0
    if _sit_if_able(draft, seat, sequels.AUTO_ENDED):
        seat.auto = hands - 1


def _sit_if_able(draft: Draft, seat: Seat, otherwise: Text) -> bool:
    table, books = draft.table, draft.books
    is_seated = any(
        other.contact == seat.contact
        or books.current(other.player_id) == books.current(seat.player_id)
        for other in table.people
    )
    if seat.away or is_seated:
        return False
    try:
        sit(draft, seat)
    except Refusal as refusal:
        draft.news.tell(seat, sentences(otherwise, refusal.text))
        return False
    seat.sat_on_auto = True
    return True
