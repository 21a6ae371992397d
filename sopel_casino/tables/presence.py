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
from typing import Any

from sopel_casino.core.messages import Obstacle
from sopel_casino.core.people import Contact, Person
from sopel_casino.core.phrases import Text, _, listed, sentences
from sopel_casino.games.game import Stacks, Step
from sopel_casino.tables import ending, leaving, play, series, stakes
from sopel_casino.tables.clocks import HOLD_SECONDS
from sopel_casino.tables.draft import Draft
from sopel_casino.tables.model.lifecycle import Phase
from sopel_casino.tables.model.seats import Member, Seat
from sopel_casino.tables.model.table import Table
from sopel_casino.tables.seating import unseat
from sopel_casino.tables.sequels import resting
from sopel_casino.tables.wording import seating, sequels

STALE_SECONDS = 600
"""After a longer break, a word given before it must not stake anything."""


# Going and coming back


def parted(draft: Draft, contact: Contact) -> None:
    """Held as after a quit: `!leave` is the way to leave."""
    table = draft.table
    if seat := table.seat_of(contact):
        other = seat.account and draft.host.by_account(table.channel, seat.account)
        if other and other.contact != contact:
            recognise(draft, other)
        else:
            _goes(draft, seat, _("{nick} is out of the channel.", nick=seat.nick))
        return
    if table.opened_by(contact):
        table.opener = None
    table.stop_awaiting(contact)


def disconnected(draft: Draft, contact: Contact) -> None:
    if seat := draft.table.seat_of(contact):
        _goes(draft, seat, _("{nick} has lost the connection.", nick=seat.nick))


def _goes(draft: Draft, seat: Seat, how: Text) -> None:
    seat.away = True
    # TRANSLATORS: Their chips stay at the hold'em table while they are away.
    then = held_for(draft, seat) if draft.table.holds(seat) else _("The stack plays on.")
    draft.news.say(sentences(how, then))


def held_for(draft: Draft, seat: Seat) -> Text:
    if seconds := draft.clocks.reach(seat).hold_seconds:
        return _("The seat is held for {n} s.", n=seconds)
    return _("The seat is not held again.")


def welcome_back(draft: Draft) -> None:
    for seat in draft.table.people:
        seat.is_excused = False  # back under `late_join`
    for seat in _follow_all(draft):
        if step := _back_into_hand(draft, seat):
            play.take(draft, step)
            continue
        draft.news.say(_("{nick} is back.", nick=seat.nick))
        if draft.table.is_dealt:
            draft.repeat_prompt(public=False, to=[seat])


def recognise(draft: Draft, person: Person) -> None:
    """Move a seat to the connection that its account now speaks from."""
    table, fold = draft.table, draft.host.fold
    if not person.account or table.seat_of(person.contact):
        return
    for member in table.members:
        if member.account and fold(member.account) == fold(person.account):
            if table.seats_now(member):
                # TRANSLATORS: {other} is their new nick.
                draft.news.say(
                    _("{nick} plays on as {other}.", nick=member.nick, other=person.nick)
                )
            member.follow(person)


def resume(draft: Draft, lost_seconds: float, reason: Text) -> None:
    """Carry on after a break that was not the players' doing."""
    table, news = draft.table, draft.news
    for seat in _follow_all(draft):
        if step := _back_into_hand(draft, seat):
            table.round.state = step.state  # the repeated prompt brings the cards
    if table.phase is Phase.RESTING:
        return
    if lost_seconds > STALE_SECONDS:
        _forget_words_given(draft)
    news.release()  # the prompt tells where those moves led
    news.lead_with(reason)
    if away := [seat.nick for seat in table.people if table.holds(seat)]:
        news.lead_with(_("Waiting {n} s for {names}.", n=HOLD_SECONDS, names=listed(away)))
    if table.phase is Phase.PAUSED:
        news.say(_("The game is still paused; {prefix}upause resumes it."))
    elif table.phase is Phase.PLAYING:
        table.round.started_at += lost_seconds
        news.lead_with(_("Resuming {game}.", game=seating.title(table)))
        draft.repeat_prompt()
    else:
        news.say(seating.describe(table, to_a_player=True))


def _back_into_hand(draft: Draft, seat: Seat) -> Step[Any] | None:
    """If the running hand has been playing itself for them only because they were away."""
    table = draft.table
    if not (table.format.stacks and table.is_dealt) or seat.sits_out:
        return None
    if table.session.player(seat.key).out_since is not None:
        return None
    return table.stacked_game.come_back(table.state, table.number(seat))


def _forget_words_given(draft: Draft) -> None:
    table = draft.table
    resting.clear_list(draft)
    for seat in table.people:
        resting.end_auto(draft, seat, sequels.AUTO_OFF)
        if seat.sat_on_auto and table.phase is Phase.LOBBY:
            unseat(draft, seat)


def _follow_all(draft: Draft) -> list[Seat]:
    """Bring nicks up to date and look for the absent. Returns the seats that were reclaimed."""
    table = draft.table
    if table.guest and table.guest.contact:
        shared = draft.host.channels_with(table.guest.contact)
        if shared and table.channel not in shared:
            table.channel = shared[0]
    reclaimed = {id(member) for member in table.members if _follow(draft, member)}
    for seat in table.seats:
        if seat.computer:
            seat.nick = draft.host.nick + seat.suffix
    return [seat for seat in table.people if id(seat) in reclaimed]


def _follow(draft: Draft, member: Member) -> bool:
    """Whether the member has just come back."""
    was_away = member.away
    known = member.contact and draft.host.locate(draft.table.channel, member.contact)
    person = known or _returned(draft, member)
    if person is None:
        member.away = True
    else:
        member.follow(person)
    return bool(person and (was_away or not known))


def _returned(draft: Draft, member: Member) -> Person | None:
    """The same account, or else the same nick at the same address."""
    host, table = draft.host, draft.table
    person = host.by_account(table.channel, member.account) if member.account else None
    if person is None:
        person = host.by_nick(table.channel, member.nick)
        if person is None or person.userhost != member.userhost:
            return None
        if member.account and person.account:
            return None  # logged in as someone else
    return None if table.seats_now(member) and table.seat_of(person.contact) else person


# Alibis


def kicked(draft: Draft, contact: Contact, by: Person) -> None:
    seat, kicker = draft.table.seat_of(contact), _player(draft, by)
    if seat and draft.table.is_under_way and kicker != seat.player_id:
        seat.has_alibi, seat.kicked_by = True, kicker


def restricted(draft: Draft, by: Person) -> None:
    """The channel may have been closed to anyone. Nobody makes an alibi for themselves."""
    if draft.table.is_under_way:
        own = _player(draft, by)
        for seat in draft.table.people:
            seat.has_alibi |= seat.player_id != own


def _player(draft: Draft, person: Person) -> int:
    """The record under which the person sits or sat here, or 0. A shared host proves nothing."""
    for seat in draft.table.seats:
        if seat.computer:
            continue
        if seat.contact == person.contact or draft.books.is_same_record(person, seat.player_id):
            return seat.player_id
    return 0


# When the hold is over


def give_up_on(draft: Draft, overdue: Sequence[Seat], vanished: Sequence[Seat]) -> None:
    """The `vanished` all went at about the time that the `overdue` did, as in a netsplit."""
    table = draft.table
    # Taking them out one by one would make a winner of the last.
    if len(vanished) == len(table.people) > 1 and not table.format.against_house:
        draft.news.lead_with(_("Nobody has come back, so the game is closed."))
        leaving.call_off(draft)
        return
    contenders = _contenders(table)
    if contenders and all(seat in vanished for seat in contenders):
        series.of(table).void_hand(draft)
    for seat in overdue:
        if table.phase is Phase.CLOSED or not table.seats_now(seat):
            continue
        if _is_blameless(draft, seat) and not _is_decided(table):
            _excuse(draft, seat)
        else:
            leaving.depart(draft, seat)


def _is_blameless(draft: Draft, seat: Seat) -> bool:
    """Shutting out the bot after a look at one's cards is no way to a refund."""
    reach = draft.clocks.reach(seat)
    never_played = reach.obstacle is not None and not (seat.moved or reach.has_had_cards)
    is_cut_off = never_played or reach.obstacle is Obstacle.TARGET_LIMIT
    return draft.table.is_under_way and (seat.has_alibi or is_cut_off)


def _is_decided(table: Table) -> bool:
    """Whether the game is won, and only plays on for places. An excuse would rob the winner."""
    return table.is_dealt and table.game.cut_short(table.state) is not None


def _excuse(draft: Draft, seat: Seat) -> None:
    """A kicker who has a seat goes too, with all that leaving costs."""
    table, news = draft.table, draft.news
    kickers = [s for s in table.seats if seat.kicked_by and s.player_id == seat.kicked_by][-1:]
    for kicker in kickers:
        news.lead_with(
            _("{nick} has kicked {other}, and forfeits.", nick=kicker.nick, other=seat.nick)
        )
    if seat.stake:
        news.lead_with(
            _("{name} still cannot play, so that stake goes back, with no loss.", name=seat.nick)
        )
    else:
        news.lead_with(_("{name} still cannot play, and gets no loss.", name=seat.nick))
    if seat in _contenders(table):
        for kicker in kickers:
            _charge(draft, kicker, seat)
        series.of(table).void_hand(draft)
    if not table.buy_in:  # a stack goes back when its seat leaves
        stakes.set_stake(draft, seat, 0)
    seat.is_excused = True
    going = [*kickers, seat]
    if _can_go_on_without(table, going):
        leaving.depart_all(draft, going)
    else:
        news.lead_with(leaving.TOO_FEW_LEFT)
        leaving.call_off(draft, kickers)


def _can_go_on_without(table: Table, going: Sequence[Seat]) -> bool:
    if table.format.stacks in (Stacks.FREE, Stacks.CASH):
        return True  # nobody wins such a table, and it closes by itself
    others = [seat for seat in table.seats if not seat.left and seat not in going]
    return len(others) >= table.format.fewest and not all(seat.computer for seat in others)


def _contenders(table: Table) -> list[Seat]:
    """Those who can still win the running hand, at a table with stacks."""
    if not (table.is_dealt and table.format.stacks):
        return []
    return [table.seats[number] for number in table.stacked_game.contenders(table.state)]


def _charge(draft: Draft, kicker: Seat, victim: Seat) -> None:
    """The hand is about to be void, except for the kicker, who has lost it."""
    table = draft.table
    if kicker.sits_out:
        return
    ending.score_walkouts(draft, [kicker])
    if table.buy_in:
        bet = table.stacked_game.put_in(table.state, table.number(kicker))
        session = table.session.hand_over(kicker.key, {victim.key: bet})
        table.keep_session(session.leave(kicker.key)[0])
        table.vacate(kicker)
        if bet:
            draft.news.lead_with(
                _(
                    "What {name} had bet, {n}, goes to {names}.",
                    name=kicker.nick,
                    n=bet,
                    names=victim.nick,
                )
            )
