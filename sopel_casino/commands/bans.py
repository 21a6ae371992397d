"""`!casino ban`, `unban` and `bans`: keeping people from a channel's tables.

What an operator types is read into a `Target`, a ban that would hold that person or mask, and a
term. A ban on a person has their nick, their account and the widest mask that spares the others.
"""

import re
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from sopel_casino.commands.context import Context, Served
from sopel_casino.commands.naming import spell_out
from sopel_casino.core import masks
from sopel_casino.core.commands import for_operators
from sopel_casino.core.durations import YEAR, read_duration
from sopel_casino.core.messages import Line
from sopel_casino.core.options import whole_number
from sopel_casino.core.people import Contact, Person
from sopel_casino.core.phrases import (
    Refusal,
    Text,
    _,
    duration,
    joined,
    listed,
    ngettext,
    sentences,
)
from sopel_casino.core.text import quoted
from sopel_casino.store import bans as stored
from sopel_casino.store.bans import Ban, with_told
from sopel_casino.store.names import widest_fold
from sopel_casino.tables.banning import is_bound

MOST_BANS = 200
PAGE = 10
MOST_TOLD_AT_ONCE = 3
"""Lines are scarce. Anyone else under a mask is told when they first try to play."""

_LONGEST_TARGET = 200
_ACCOUNT = re.compile(r"(?:\$a|account):([^\s!@*?]+)", re.I)
_NICK = re.compile(r"(?:nick:|[@+%~&])?([^\s\d!@*?,.:#$/~-][^\s!@*?,.:#$]*)", re.I)
_NO_CONTACT = Contact(0)

LONGEST_YEARS = 10
_FOR_GOOD = re.compile(r"(?:for ?)?(?:ever|good)\b|perm(?:a|anent|anently)?\b|until lifted\b")

_MOST_NAMED = 8
_FINISH_YOUR_GAME = _("You can finish what you are playing.")


class Target(NamedTuple):
    ban: Ban
    """One that would hold them, with no end yet."""
    person: Person | None = None
    """Who is meant by a name, if they are here or the table remembers them."""


def ban(context: Context) -> None:
    _spell_out(context)
    services, channel, words = context.services, context.channel, context.request.words
    if not words:
        raise Refusal(
            # TRANSLATORS: Keep `1h`.
            _("Type {prefix}casino ban <nick or mask>, and if it should end, a time like 1h.")
        )
    target = _target(context, words[0])
    seconds = read_term(words[1:])
    _require_bannable(context, target)
    standing = _standing(context)
    replaced = [old for old in standing if _is_same(old, target.ban)]
    _require_not_own(context, replaced)
    if len(standing) - len(replaced) >= MOST_BANS:
        raise Refusal(
            ngettext(
                "A channel can have {n} ban at most. Lift one first.",
                "A channel can have {n} bans at most. Lift one first.",
                MOST_BANS,
            )
        )
    new = replace(target.ban, ends_at=seconds and ceil(context.now + seconds))
    for old in replaced:
        new = replace(new, account=new.account or old.account, mask=new.mask or old.mask)
    hit = [
        person
        for person in services.host.members(channel)
        if services.bans.covers(new, person) and not services.host.is_admin(channel, person)
    ]
    playing = [person for person in hit if _has_game_to_finish(context, person)]
    told = [*playing, *(person for person in hit if person not in playing)][:MOST_TOLD_AT_ONCE]
    stored.lift(context.work.write(), replaced)
    stored.add(context.work.write(), with_told(new, told), context.now)
    context.work.after_commit.append(services.bans.reload)
    context.confirm(_is_banned(new, seconds))
    for person in told:
        text = _you_are_banned(channel, seconds)
        text = sentences(text, _FINISH_YOUR_GAME if person in playing else "")
        context.confirmations.append(Line(text, person))
    if remarks := sentences(_reach(new, hit), _play_on(playing)):
        context.tell(remarks)


def unban(context: Context) -> None:
    _spell_out(context)
    services, words = context.services, context.request.words
    if not words:
        raise Refusal(
            _("Type {prefix}casino unban <nick or mask>. {prefix}casino bans lists them.")
        )
    target, standing = _target(context, words[0]), _standing(context)
    covering = [old for old in standing if _covers(context, old, target)]
    lifted = [old for old in standing if _is_named(old, target.ban)]
    lifted = lifted or [old for old in covering if old.nick]  # under another nick by now
    left = [old for old in covering if old not in lifted]
    if not lifted:
        raise Refusal(_still_under(left[0]) if left else _no_such_ban(words[0]))
    _require_not_own(context, lifted)
    stored.lift(context.work.write(), lifted)
    context.work.after_commit.append(services.bans.reload)
    context.confirm(_("The ban on {name} is lifted.", name=_name(lifted[0])))
    if left:
        context.tell(_still_under(left[0]))


def show_bans(context: Context) -> None:
    """Takes a page's number, or else whom to look for."""
    if not context.request.word().isdigit():
        _spell_out(context)
    channel, word = context.channel, context.request.word()
    found, page = context.services.bans.of(channel), whole_number(word or "1")
    if page is None:
        target = _target(context, context.request.words[0])
        found = [b for b in found if _is_named(b, target.ban) or _covers(context, b, target)]
        if not found:
            raise Refusal(_no_such_ban(context.request.words[0]))
        context.tell(_listing(found[:PAGE], len(found), context.now))
    elif found:
        pages = ceil(len(found) / PAGE)
        page = min(max(page, 1), pages)
        listing = _listing(found[(page - 1) * PAGE :][:PAGE], len(found), context.now)
        context.tell(sentences(listing, _page(page, pages)))
    else:
        context.tell(_("Nobody is banned from the tables here."))


def tell_once(context: Context, channel: str) -> None:
    """Answer a command that a ban has refused."""
    person = context.request.person
    if held_by := context.services.bans.note_refusal(context.work, channel, person):
        seconds = held_by.ends_at and ceil(held_by.ends_at - context.now)
        context.confirmations.append(Line(_you_are_banned(channel, seconds), person))


def _spell_out(context: Context) -> None:
    spell_out(context, also=_banned_nicks(context))


def _banned_nicks(context: Context) -> list[str]:
    return [old.nick for old in context.services.bans.of(context.channel)]


def _is_bridged_nick(context: Context, word: str) -> bool:
    """Else a word with a slash is a cloak."""
    if "/" not in word:
        return False
    with context.work.read() as connection:
        has_record = context.services.players(connection).by_nick(word)
    is_here = context.services.host.by_nick(context.channel, word)
    return bool(has_record or is_here or word in _banned_nicks(context))


def _standing(context: Context) -> list[Ban]:
    """From the database, where another bot may have added some."""
    scope = widest_fold(context.channel)
    every = stored.in_force(context.work.write(), context.now)
    return [old for old in every if old.channel == scope]


def _require_bannable(context: Context, target: Target) -> None:
    host, request, new = context.services.host, context.request, target.ban
    if name := new.nick or new.account:
        if host.fold(name) == host.fold(host.nick):
            raise Refusal(_("I cannot ban myself. {prefix}casino off closes the tables here."))
        if host.is_admin(context.channel, target.person or _as_logged_in(name)):
            raise Refusal(_("{name} is an admin, and no ban holds against an admin.", name=name))
    elif not any(map(str.isalnum, new.mask)):
        raise Refusal(_("That mask matches everyone. {prefix}casino off closes the tables here."))
    if context.services.bans.covers(new, request.person) and not request.is_admin:
        raise Refusal(_("Nobody was banned, because that ban would fall on you too."))


def _require_not_own(context: Context, bans: list[Ban]) -> None:
    request, covers = context.request, context.services.bans.covers
    if not request.is_admin and any(covers(old, request.person) for old in bans):
        raise Refusal(
            _("That ban falls on you, so it takes another operator or an admin to change it.")
        )


def _covers(context: Context, old: Ban, target: Target) -> bool:
    name = target.ban.nick or target.ban.account
    person = target.person or (_as_logged_in(name) if name else None)
    return person is not None and context.services.bans.covers(old, person)


def _is_same(old: Ban, new: Ban) -> bool:
    """Two people who had the same nick on different hosts keep a ban each."""
    if _equal(old.account, new.account):
        return True
    if old.mask and new.mask:
        return _equal(old.mask, new.mask) and bool(old.nick) == bool(new.nick)
    return _equal(old.nick, new.nick)


def _is_named(old: Ban, wanted: Ban) -> bool:
    if not (wanted.nick or wanted.account):
        return _equal(old.mask, wanted.mask)
    return _equal(old.nick, wanted.nick) or _equal(old.account, wanted.account or wanted.nick)


def _equal(one: str, other: str) -> bool:
    return bool(one) and widest_fold(one) == widest_fold(other)


def _has_game_to_finish(context: Context, person: Person) -> bool:
    seats = ((table, table.seat_of(person.contact)) for table in context.tables_here())
    return any(seat and is_bound(table, seat) for table, seat in seats)


def _reach(new: Ban, hit: list[Person]) -> Text:
    """What the operator would not expect."""
    if not (new.nick or new.account):
        return _matches([person.nick for person in hit])
    if new.mask and not new.mask.startswith("*!*@"):
        return _("Others use that host too, so the ban follows only {mask}.", mask=new.mask)
    if new.nick and not new.mask:
        return _(
            "I do not see {name} here, so the ban gets their host when they show up.", name=new.nick
        )
    return ""


def _target(context: Context, typed: str) -> Target:
    channel = context.channel
    word, scope = typed.strip("<>\"'").rstrip(",:."), widest_fold(channel)
    unclear = _("{word} is neither a nick nor a mask like *!*@example.org.", word=quoted(typed))
    if len(word) > _LONGEST_TARGET:
        raise Refusal(unclear)
    if account := _ACCOUNT.fullmatch(word):
        person = context.services.host.by_account(channel, account[1])
        absent = Ban(channel=scope, account=account[1])
    elif _is_bridged_nick(context, word):
        person = _called(context, channel, word)
        absent = Ban(channel=scope, nick=word)
    elif nick := _NICK.fullmatch(word):
        person = _called(context, channel, nick[1])
        absent = Ban(channel=scope, nick=nick[1])
    elif mask := masks.completed(word):
        return Target(Ban(channel=scope, mask=mask))
    else:
        raise Refusal(unclear)
    if person is None:
        return Target(absent)
    mask = masks.fitting(person, context.services.host.members(channel))
    ban = Ban(channel=scope, nick=person.nick, account=person.account or "", mask=mask)
    return Target(ban, person)


def _as_logged_in(name: str) -> Person:
    """Someone absent, with all the rights that the name could have."""
    return Person(_NO_CONTACT, name, name, "")


def _called(context: Context, channel: str, name: str) -> Person | None:
    """A troll has often just quit or been kicked, and then the table still knows their host."""
    host = context.services.host
    if person := host.by_nick(channel, name) or host.by_account(channel, name):
        return person
    for table in context.all_tables:
        for member in (*table.seats, *table.members):
            is_here = host.fold(table.channel) == host.fold(channel)
            if is_here and member.userhost and host.fold(member.nick) == host.fold(name):
                contact = member.contact or _NO_CONTACT
                return Person(contact, member.nick, member.account, member.userhost)
    return None


def read_term(words: Sequence[str]) -> int | None:
    """Seconds, or None for a ban that lasts until it is lifted. A reason may follow a time."""
    typed = " ".join(words)
    if not typed or _FOR_GOOD.match(typed.lower()):
        return None
    seconds = read_duration(typed.lower().removeprefix("for ").lstrip("[(+"))
    if not seconds:
        raise Refusal(
            # TRANSLATORS: Keep `30m` `1h30m` `2d` `1w`.
            _(
                "Nobody was banned: {word} is not a time like 30m, 1h30m, 2d or 1w. With no time, "
                "a ban lasts until it is lifted.",
                word=quoted(typed),
            )
        )
    if seconds > LONGEST_YEARS * YEAR:
        raise Refusal(
            # TRANSLATORS: The length of a ban.
            ngettext(
                "A time is at most {n} year. With no time, a ban lasts until it is lifted.",
                "A time is at most {n} years. With no time, a ban lasts until it is lifted.",
                LONGEST_YEARS,
            )
        )
    return seconds


def _is_banned(ban: Ban, seconds: int | None) -> Text:
    if seconds is None:
        return _("{name} is banned from the tables here until that is lifted.", name=_name(ban))
    return _(
        "{name} is banned from the tables here for {time}.", name=_name(ban), time=duration(seconds)
    )


def _you_are_banned(channel: str, seconds: int | None) -> Text:
    if seconds is None:
        return _(
            "You are banned from the tables in {channel} until an operator lifts that.",
            channel=channel,
        )
    return _(
        "You are banned from the tables in {channel} for {time}.",
        channel=channel,
        time=duration(seconds),
    )


def _matches(nicks: Sequence[str]) -> Text:
    if not nicks:
        # TRANSLATORS: "It" is the ban.
        return _("It matches nobody who is here now.")
    if len(nicks) <= _MOST_NAMED:
        return _("Here it matches {names}.", names=listed(nicks))
    return ngettext("Here it matches {n} person.", "Here it matches {n} people.", len(nicks))


def _play_on(people: Sequence[Person]) -> Text:
    if not people:
        return ""
    return _(
        "A ban takes nobody out of play, so it waits for the end of the hand, match or "
        "tournament for {names}.",
        names=listed(person.nick for person in people),
    )


def _still_under(ban: Ban) -> Text:
    # TRANSLATORS: One person, who was to be unbanned.
    return _(
        "They fall under the ban on {name}. {prefix}casino unban {name} lifts that.",
        name=_name(ban),
    )


def _no_such_ban(typed: str) -> Text:
    return _("There is no ban on {word} here. {prefix}casino bans lists them.", word=quoted(typed))


def _listing(bans: Sequence[Ban], total: int, now: float) -> Text:
    entries = joined(" · ", (_entry(ban, now) for ban in bans))
    return ngettext("{n} ban: {bans}.", "{n} bans: {bans}.", total, bans=entries)


def _page(number: int, pages: int) -> Text:
    if pages == 1:
        return ""
    return _(
        "This is page {number} of {pages}; {prefix}casino bans takes a page or a nick.",
        number=number,
        pages=pages,
    )


def _entry(ban: Ban, now: float) -> Text:
    name, *also = _handles(ban)
    who = f"{name} ({', '.join(also)})" if also else name
    if ban.ends_at is None:
        return _("{name} until lifted", name=who)
    # TRANSLATORS: In a list of bans. {time} is "2 d 4 h".
    return _("{name} for another {time}", name=who, time=duration(ban.ends_at - now))


def _name(ban: Ban) -> str:
    return _handles(ban)[0]


def _handles(ban: Ban) -> list[str]:
    """`unban` takes any of them."""
    return list(filter(None, (ban.nick, ban.account and f"$a:{ban.account}", ban.mask)))


BAN = for_operators("ban")
SUBCOMMANDS: Served = {BAN: ban, for_operators("unban"): unban, for_operators("bans"): show_bans}
