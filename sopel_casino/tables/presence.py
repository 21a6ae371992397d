"""Keeping seats with their people through nick changes, quits and the bot's own absences."""

from typing import Any

from sopel_casino.core.people import Contact, Person
from sopel_casino.core.phrases import Text
from sopel_casino.games.game import Step
from sopel_casino.tables import play
from sopel_casino.tables.draft import Draft
from sopel_casino.tables.exits import shutting_out
from sopel_casino.tables.model.lifecycle import Phase
from sopel_casino.tables.model.seats import Member, Seat
from sopel_casino.tables.seating import unseat
from sopel_casino.tables.sequels import resting
from sopel_casino.tables.timing.clocks import HOLD_SECONDS
from sopel_casino.tables.wording import absence, seating, sequels

STALE_SECONDS = 600
"""After a longer break, a word given before it must not stake anything."""


def welcome_back(draft: Draft) -> None:
    for seat in draft.table.people:
        seat.is_excused = False  # back under `late_join`
    for seat in _follow_all(draft):
        if step := _back_into_hand(draft, seat):
            play.take(draft, step)
            continue
        draft.news.say(absence.is_back(seat.nick))
        if draft.table.is_dealt:
            draft.repeat_prompt(public=False, to=[seat])


def recognise(draft: Draft, person: Person) -> None:
    """Move a seat to the connection that its account now speaks from."""
    table, fold = draft.table, draft.host.fold
    if person.account and table.seat_of(person.contact) is None:
        for member in table.members:
            if member.account and fold(member.account) == fold(person.account):
                if any(member is seat for seat in table.people):
                    draft.news.say(absence.plays_on_as(member.nick, person.nick))
                member.follow(person)


def parted(draft: Draft, contact: Contact) -> None:
    """Held as after a quit: `!leave` is the way to leave."""
    table = draft.table
    if seat := table.seat_of(contact):
        other = seat.account and draft.host.by_account(table.channel, seat.account)
        if other and other.contact != contact:
            recognise(draft, other)
            return
        seat.away = True
        draft.news.say(absence.left_channel(seat.nick, _hold_for(draft, seat)))
        return
    if table.opened_by(contact):
        table.opener = None
    table.stop_awaiting(contact)


def disconnected(draft: Draft, contact: Contact) -> None:
    if seat := draft.table.seat_of(contact):
        seat.away = True
        draft.news.say(absence.lost_connection(seat.nick, _hold_for(draft, seat)))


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
        news.lead_with(absence.waiting_for(away, HOLD_SECONDS))
    if table.phase is Phase.PAUSED:
        news.say(absence.STILL_PAUSED)
    elif table.phase is Phase.PLAYING:
        table.round.started_at += lost_seconds
        news.lead_with(absence.resuming(table))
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


def _hold_for(draft: Draft, seat: Seat) -> int | None:
    return draft.clocks.reach(seat).hold_seconds if draft.table.holds(seat) else None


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


def kicked(draft: Draft, contact: Contact, by: Person) -> None:
    seat, kicker = draft.table.seat_of(contact), shutting_out.player_behind(draft, by)
    if seat and draft.table.is_under_way and kicker != seat.player_id:
        seat.has_alibi, seat.kicked_by = True, kicker


def restricted(draft: Draft, by: Person) -> None:
    if draft.table.is_under_way:
        own = shutting_out.player_behind(draft, by)
        for seat in draft.table.people:
            seat.has_alibi |= seat.player_id != own


def _returned(draft: Draft, member: Member) -> Person | None:
    host, table = draft.host, draft.table
    person = host.by_account(table.channel, member.account) if member.account else None
    if person is None:
        person = host.by_nick(table.channel, member.nick)
        if person is None or person.userhost != member.userhost:
            return None
        if member.account and person.account:
            return None  # logged in as someone else
    seated_elsewhere = any(member is seat for seat in table.people) and table.seat_of(
        person.contact
    )
    return None if seated_elsewhere else person
