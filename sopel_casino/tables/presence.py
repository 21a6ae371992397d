"""Keeping seats with their people through nick changes, quits and the bot's own absences."""

from sopel_casino.chat.people import Contact, Person
from sopel_casino.tables import leaving, lobby
from sopel_casino.tables.change import Change
from sopel_casino.tables.model import Member, Seat, Table
from sopel_casino.text import listed

HOLD_SECONDS = 60
SPLIT_SECONDS = 5
"""People who all vanish within this time were cut off together."""


def follow(change: Change, table: Table) -> list[Seat]:
    """Bring nicks up to date and look for the absent. Returns the seats that were reclaimed."""
    reclaimed = [seat for seat in table.people if _follow(change, table, seat)]
    if table.opener:
        _follow(change, table, table.opener)
    for seat in table.seats:
        if seat.computer:
            seat.nick = change.host.nick
    return reclaimed


def welcome_back(change: Change, table: Table) -> None:
    for seat in follow(change, table):
        change.say(f"{seat.nick} is back.")
        if table.is_dealt:
            recap = table.game.recap(table.state, change.scene(table))
            change.relay(table, (say for say in recap if say.seat == table.number(seat)))


def recognise(change: Change, table: Table, person: Person) -> None:
    """Move a seat to the connection that its account now speaks from."""
    if person.account and table.seat_of(person.contact) is None:
        account = change.host.fold(person.account)
        for member in filter(None, (*table.people, table.opener)):
            if member.account and change.host.fold(member.account) == account:
                if isinstance(member, Seat):
                    change.say(f"{member.nick} plays on as {person.nick}.")
                member.follow(person)


def parted(change: Change, table: Table, contact: Contact) -> None:
    if seat := table.seat_of(contact):
        other = seat.account and change.host.by_account(table.channel, seat.account)
        if other and other.contact != contact:
            recognise(change, table, other)
        else:
            leaving.depart(change, table, seat)
    elif table.opened_by(contact):
        table.opener = None


def disconnected(change: Change, table: Table, contact: Contact) -> None:
    if seat := table.seat_of(contact):
        seat.away_since = change.now
        change.say(f"{seat.nick} has lost the connection. The seat is held for {HOLD_SECONDS} s.")


def release_overdue(change: Change, table: Table, now: float) -> None:
    away = [(seat.away_since, seat) for seat in table.people if seat.away_since is not None]
    if table.paused_at or not any(now - since >= HOLD_SECONDS for since, _ in away):
        return
    together = all(now - since >= HOLD_SECONDS - SPLIT_SECONDS for since, _ in away)
    if len(away) == len(table.people) > 1 and together and not table.format.against_house:
        # Taking them out one by one would make a winner of the last seat.
        leaving.call_off(change, table, "Nobody has come back, so the game is closed.")
        return
    for since, seat in away:
        if now - since >= HOLD_SECONDS and change.table is table:
            leaving.depart(change, table, seat)


def resume(change: Change, table: Table, since: float, news: str) -> None:
    """Carry on after a break that was not the players' doing, with fresh clocks."""
    for member in filter(None, (table.opener, *table.seats)):
        member.away_since = None
    follow(change, table)
    if away := [seat.nick for seat in table.people if seat.away_since is not None]:
        news += f" Waiting {HOLD_SECONDS} s for {listed(away)}."
    table.moved_at = change.now
    table.saved_at = 0  # forces a save, which shows that the database takes writes
    change.restarts_clock = True
    if not table.is_dealt:
        change.say(f"{news} {lobby.describe(change, table)}")
    elif table.paused_at is not None:
        change.say(f"{news} The game is still paused; {change.prefix}upause resumes it.")
    else:
        table.started_at += max(0.0, change.now - since)
        change.say(f"{news} Resuming {table.format.title}.")
        change.relay(table, table.game.recap(table.state, change.scene(table)))


def _follow(change: Change, table: Table, member: Member) -> bool:
    """Whether the member has just been found on a new connection."""
    known = member.contact and change.host.locate(table.channel, member.contact)
    person = known or _returned(change, table, member)
    if person:
        member.follow(person)
    elif member.away_since is None:
        member.away_since = change.now
    return bool(person and not known)


def _returned(change: Change, table: Table, member: Member) -> Person | None:
    host = change.host
    person = host.by_account(table.channel, member.account) if member.account else None
    if person is None:
        person = host.by_nick(table.channel, member.nick)
        if person is None or person.userhost != member.userhost:
            return None
        if member.account and person.account:
            return None  # logged in as someone else
    seated_elsewhere = isinstance(member, Seat) and table.seat_of(person.contact)
    return None if seated_elsewhere else person
