"""Keeping each seat with its person, and what happens when that person does not come back.

A seat follows its player through nick changes, and to another connection of the same account.
When they go, or the bot's private lines do not reach them, the seat is held for a minute. Whoever
is not back by then has left, with all that leaving costs.

Unless they have an alibi: in this deal they were kicked, or the channel gained a ban, +i or +k.
The table never works out whom a ban fits, since no guess keeps up with real servers. The game
waits for someone with an alibi, and if they stay away they are excused: their stake goes back,
they take no loss, and nobody wins by their going. Only the source of a KICK line is ever blamed.
"""

from collections.abc import Sequence

from sopel_casino.core.bridged import is_bridged
from sopel_casino.core.messages import Obstacle
from sopel_casino.core.people import Contact, Person
from sopel_casino.core.phrases import Text, _, duration, listed, sentences
from sopel_casino.tables import describing, leaving, play, resting, slow, stakes
from sopel_casino.tables.change import Change
from sopel_casino.tables.clocks import HOLD_SECONDS
from sopel_casino.tables.seating import rename_namesakes, unseat
from sopel_casino.tables.seats import Alibi, Exit, Member, Seat
from sopel_casino.tables.table import Phase, Table

STALE_SECONDS = 600
"""After a longer break, a word given before it must not stake anything."""


# Going and coming back


def parted(change: Change, contact: Contact) -> None:
    """Held as after a quit: `!leave` is the way to leave."""
    table = change.table
    if change.host.locate(table.channel, contact):
        return  # by their open page
    if seat := table.seat_of(contact):
        other = seat.account and change.host.by_account(table.channel, seat.account)
        if other and other.contact != contact:
            recognise(change, other)
        else:
            _goes(change, seat, _("{nick} is out of the channel.", nick=seat.nick))
        return
    if table.opened_by(contact):
        table.opener = None
    table.stop_awaiting(contact)


def disconnected(change: Change, contact: Contact) -> None:
    seat = change.table.seat_of(contact)
    if seat and not change.host.locate(change.table.channel, contact):
        _goes(change, seat, _("{nick} has lost the connection.", nick=seat.nick))


def _goes(change: Change, seat: Seat, how: Text) -> None:
    seat.away = True
    if change.table.is_slow:
        return
    # TRANSLATORS: Their chips stay at the hold'em table while they are away.
    then = held_for(change, seat) if change.table.holds(seat) else _("The stack plays on.")
    change.news.say(sentences(how, then))


def held_for(change: Change, seat: Seat) -> Text:
    if seconds := change.clocks.reach(seat).hold_seconds:
        return _("The seat is held for {time}.", time=duration(seconds))
    return _("The seat is not held again.")


def welcome_back(change: Change) -> None:
    if change.table.is_slow:
        slow.greet(change, _follow_all(change))
        return
    for seat in _follow_all(change):
        if step := change.table.series.back_into_hand(change.table, seat):
            play.take(change, step)
            continue
        change.news.say(_("{nick} is back.", nick=seat.nick))
        if change.table.is_dealt:
            change.repeat_prompt(public=False, to=[seat])


def recognise(change: Change, person: Person) -> None:
    """Move a seat to the connection that its account now speaks from."""
    table, fold = change.table, change.host.fold
    if not person.account or table.seat_of(person.contact):
        return
    for member in table.members:
        if member.account and fold(member.account) == fold(person.account):
            if table.seats_now(member):
                # TRANSLATORS: {other} is their new nick.
                change.news.say(
                    _("{nick} plays on as {other}.", nick=member.nick, other=person.nick)
                )
            member.follow(person)


def resume(change: Change, lost_seconds: float, reason: Text) -> None:
    """Carry on after a break that was not the players' doing."""
    table, news = change.table, change.news
    if table.is_slow:
        table.waits_since += lost_seconds
        _follow_all(change)
        slow.greet(change, [seat for seat in table.awaited if not seat.away])
        return
    for seat in _follow_all(change):
        if step := change.table.series.back_into_hand(change.table, seat):
            table.round.state = step.state  # the repeated prompt brings the cards
    if table.phase is Phase.RESTING:
        return
    if lost_seconds > STALE_SECONDS:
        _forget_words_given(change)
    news.release()  # the prompt tells where those moves led
    news.lead_with(reason)
    if away := [seat.nick for seat in table.people if table.holds(seat)]:
        news.lead_with(
            _("Waiting {time} for {names}.", time=duration(HOLD_SECONDS), names=listed(away))
        )
    if table.phase is Phase.PAUSED:
        news.say(_("The game is still paused; {prefix}upause resumes it."))
    elif table.phase is Phase.PLAYING:
        table.round.started_at += lost_seconds
        news.lead_with(_("Resuming {game}.", game=describing.title(table)))
        change.repeat_prompt()
    else:
        news.say(describing.describe(table, to_a_player=True))


def _forget_words_given(change: Change) -> None:
    table = change.table
    resting.clear_list(change)
    for seat in table.people:
        resting.end_auto(change, seat, resting.AUTO_OFF)
        if seat.player_id in table.seated_ahead and table.phase is Phase.LOBBY:
            unseat(change, seat)


def _follow_all(change: Change) -> list[Seat]:
    """Bring nicks up to date and look for the absent. Returns the seats that were reclaimed."""
    table = change.table
    if table.guest and table.guest.contact:
        shared = change.host.channels_with(table.guest.contact)
        if shared and table.channel not in shared:
            table.channel = shared[0]
    reclaimed = {id(member) for member in table.members if _follow(change, member)}
    rename_namesakes(change)
    return [seat for seat in table.people if id(seat) in reclaimed]


def _follow(change: Change, member: Member) -> bool:
    """Whether the member has just come back."""
    was_away = member.away
    known = member.contact and change.host.locate(change.table.channel, member.contact)
    person = known or _returned(change, member)
    if person is None:
        member.away = True
    else:
        member.follow(person)
    return bool(person and (was_away or not known))


def _returned(change: Change, member: Member) -> Person | None:
    """The same account, or else the same nick at the same address."""
    host, table = change.host, change.table
    person = host.by_account(table.channel, member.account) if member.account else None
    if table.is_slow:
        person = slow.returned(change, member)
        if person is None:
            return None
    elif person is None:
        person = host.recall(table.channel, member)
        if person is None:
            return None
        if member.account and person.account:
            return None  # logged in as someone else
    has_another_seat = (table.seat_of(person.contact) or member) is not member
    return None if table.seats_now(member) and has_another_seat else person


# Alibis


def kicked(change: Change, contact: Contact, by: Person, rivals: Sequence[Seat] = ()) -> None:
    """`rivals` are in the same tournament, at any of its tables."""
    seat, kicker = change.table.seat_of(contact), _player(change, by, rivals)
    if seat and change.table.is_under_way and kicker != seat.player_id:
        seat.alibi = Alibi(kicker)


def restricted(change: Change, by: Person, *, only_bridged: bool = False) -> None:
    """The channel may have been closed to anyone. Nobody makes an alibi for themselves."""
    if change.table.is_under_way:
        own = _player(change, by)
        for seat in change.table.people:
            if seat.player_id != own and (is_bridged(seat) or not only_bridged):
                seat.alibi = seat.alibi or Alibi()


def _player(change: Change, person: Person, rivals: Sequence[Seat] = ()) -> int:
    """The record under which the person sits or sat here, or 0. A shared host proves nothing."""
    for seat in (*change.table.seats, *rivals):
        if seat.computer:
            continue
        if seat.contact == person.contact or change.books.is_same_record(person, seat.player_id):
            return seat.player_id
    return 0


# When the hold is over


def give_up_on(change: Change, overdue: Sequence[Seat], vanished: Sequence[Seat]) -> None:
    """The `vanished` all went at about the time that the `overdue` did, as in a netsplit."""
    table = change.table
    # Taking them out one by one would make a winner of the last.
    if len(vanished) == len(table.people) > 1 and not table.format.against_house:
        change.news.lead_with(_("Nobody has come back, so the game is closed."))
        leaving.call_off(change)
        return
    contenders = table.series.contenders(table)
    if contenders and all(seat in vanished for seat in contenders):
        table.series.void_hand(change)
    for seat in overdue:
        if table.phase is Phase.CLOSED or not table.seats_now(seat):
            continue
        if _is_blameless(change, seat) and not _is_decided(table, seat):
            _excuse(change, seat)
        else:
            leaving.depart(change, seat)


def _is_blameless(change: Change, seat: Seat) -> bool:
    """Shutting out the bot after a look at one's cards is no way to a refund."""
    reach = change.clocks.reach(seat)
    never_played = reach.obstacle is not None and not (seat.moved or reach.has_had_cards)
    is_cut_off = never_played or reach.obstacle is Obstacle.TARGET_LIMIT
    return change.table.is_under_way and (seat.alibi is not None or is_cut_off)


def _is_decided(table: Table, seat: Seat) -> bool:
    """Whether the game is won and only plays on for places, or the seat's hand is played out."""
    game, state = table.game, table.state
    return table.is_dealt and (
        table.winning_end() is not None or game.withdraw(state, table.number(seat)) is None
    )


def _excuse(change: Change, seat: Seat) -> None:
    """A kicker who has a seat goes too, with all that leaving costs."""
    table, news = change.table, change.news
    blamed = seat.alibi.kicker if seat.alibi else 0
    kickers = [other for other in table.seats if blamed and other.player_id == blamed][-1:]
    for kicker in kickers:
        news.lead_with(kicker_forfeits(kicker, seat))
        take_place_from(change, kicker)
    if seat.stake:
        news.lead_with(
            _("{name} still cannot play, so that stake goes back, with no loss.", name=seat.nick)
        )
    else:
        news.lead_with(_("{name} still cannot play, and gets no loss.", name=seat.nick))
    if seat in table.series.contenders(table):
        for kicker in kickers:
            if not kicker.sits_out:
                table.series.charge_kicker(change, kicker, seat)
        table.series.void_hand(change)
    if not table.series.cashes_out:  # a stack goes back when its seat leaves
        stakes.set_stake(change, seat, seat.forfeited)
    seat.exit = Exit.EXCUSED
    going = [*kickers, seat]
    if table.is_dealt:
        table.round.state = table.game.withdraw(table.state, table.number(seat))
    if kickers and table.format.against_house:  # where a leaver's hand would play on, and might win
        leaving.call_off(change, kickers)
    elif _can_go_on_without(table, going):
        leaving.depart_all(change, going)
    else:
        news.lead_with(leaving.TOO_FEW_LEFT)
        for one in going:  # a heat's tournament goes on with whoever still sits
            table.vacate(one)
        leaving.call_off(change, kickers)


def kicker_forfeits(kicker: Seat, victim: Seat) -> Text:
    return _("{nick} has kicked {other}, and forfeits.", nick=kicker.nick, other=victim.nick)


def take_place_from(change: Change, kicker: Seat) -> None:
    """Someone who is knocked out has no seat to lose, but a place and perhaps a prize."""
    if kicker.exit is Exit.KNOCKED_OUT:
        kicker.exit = None
        stakes.forfeit(change, kicker)


def _can_go_on_without(table: Table, going: Sequence[Seat]) -> bool:
    if table.series.is_drop_in:
        return True  # nobody wins such a table, and it closes by itself
    others = [seat for seat in table.seats if not seat.left and seat not in going]
    return len(others) >= table.format.fewest and not all(seat.computer for seat in others)
