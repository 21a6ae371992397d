"""Slow games: quiet tables with hours or days for a turn, which are played by private message.

Nobody's seat is held or lost for being away. Instead the turn has a deadline on the wall clock,
which is saved with the table and moves on by any time that the bot was gone.

In that time anyone may take an absent player's nick, so a nick alone brings no cards. The seat goes
back only to its account or, if it has none, to its record at the record's home address. Each
stranger is looked up once in five minutes, so a waiting table costs few queries.
"""

from collections.abc import Sequence
from itertools import product

from sopel_casino.core.people import Person
from sopel_casino.core.phrases import _, duration, sections, sentences
from sopel_casino.tables.change import Change
from sopel_casino.tables.clocks import Lookout
from sopel_casino.tables.seats import Member, Seat

WARNING_SECONDS = 3600
_LOOKOUT_SECONDS = 300
"""A merge or a login can give a record other names."""


def seconds_waited(change: Change) -> float:
    return max(0.0, change.now - change.table.waits_since)


def returned(change: Change, member: Member) -> Person | None:
    host, channel = change.host, change.table.channel
    if member.account:
        return host.by_account(channel, member.account)
    if person := host.recall(channel, member):
        return person
    return _at_home(change, member) if isinstance(member, Seat) else None


def _at_home(change: Change, seat: Seat) -> Person | None:
    host, channel, lookouts = change.host, change.table.channel, change.clocks.lookouts
    key = seat.player_id, seat.contact
    if key not in lookouts or change.now - lookouts[key].since >= _LOOKOUT_SECONDS:
        lookouts[key] = Lookout({seat.nick, *change.books.names_of(seat.player_id)}, change.now)
    lookout = lookouts[key]
    for name, find in product(sorted(lookout.names), (host.by_nick, host.by_account)):
        person = find(channel, name)
        if person and person not in lookout.strangers:
            if person.account:
                change.books.enrol(person)  # a first login takes its record along
            if change.books.is_owner(person, seat.player_id):
                return person
            lookout.strangers.add(person)
    return None


def greet(change: Change, back: Sequence[Seat]) -> None:
    """Those who have just been seen again get their prompt, or the result that they missed."""
    table, news = change.table, change.news
    left = table.waiting().seconds - seconds_waited(change)
    for seat in back:
        seat.alibi = None  # whatever was done to the channel, it has let them in
        change.clocks.lookouts.clear()
        if seat in table.awaited and left > warning_seconds(table.waiting().seconds):
            change.repeat_prompt(public=False, to=[seat])
            text = sections(news.lines[-1].text, _("{time} left.", time=duration(left)))
            news.lines[-1] = news.lines[-1]._replace(text=text)
    for seat in table.expected:
        if not seat.away and (story := table.unheard.get(seat.player_id)):
            news.tell(seat, sentences(*story))
            table.unheard = {k: v for k, v in table.unheard.items() if k != seat.player_id}


def warning_seconds(turn_seconds: int) -> int:
    return min(WARNING_SECONDS, turn_seconds // 3)


def shut_out(change: Change) -> list[Seat]:
    """Of those whose time is up: who may have been kept from the channel, or from their cards."""
    return [
        seat
        for seat in change.table.awaited
        if (seat.away and seat.alibi) or (change.clocks.reach(seat).obstacle and not seat.moved)
    ]
