"""`!casino ban`, `unban` and `bans`."""

from math import ceil

from msgspec.structs import replace

from sopel_casino.commands.context import Context, Served
from sopel_casino.commands.moderation import targets, terms, wording
from sopel_casino.commands.moderation.targets import Target
from sopel_casino.core.commands import Command, Rank
from sopel_casino.core.lines import Line
from sopel_casino.core.options import whole_number
from sopel_casino.core.people import Person
from sopel_casino.core.phrases import Refusal, Text, sentences
from sopel_casino.store import bans as stored
from sopel_casino.store.bans import Ban, with_told
from sopel_casino.store.names import widest_fold
from sopel_casino.tables.banning import is_bound

MOST_BANS = 200
PAGE = 10
MOST_TOLD_AT_ONCE = 3
"""Lines are scarce. Anyone else under a mask is told when they first try to play."""


def ban(context: Context) -> None:
    services, channel, words = context.services, _channel(context), context.request.words
    if not words:
        raise Refusal(wording.HOW_TO_BAN)
    target = targets.read(context, channel, words[0])
    seconds = terms.read(words[1:])
    _require_bannable(context, target)
    standing = _standing(context)
    replaced = [old for old in standing if _is_same(old, target.ban)]
    _require_not_own(context, replaced)
    if len(standing) - len(replaced) >= MOST_BANS:
        raise Refusal(wording.list_full(MOST_BANS))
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
    context.confirm(wording.is_banned(new, seconds))
    for person in told:
        text = wording.you_are_banned(channel, seconds)
        text = sentences(text, wording.FINISH_YOUR_GAME if person in playing else "")
        context.confirmations.append(Line(text, person))
    if remarks := sentences(_reach(new, hit), wording.play_on(playing)):
        context.tell(remarks)


def unban(context: Context) -> None:
    services, channel, words = context.services, _channel(context), context.request.words
    if not words:
        raise Refusal(wording.HOW_TO_UNBAN)
    target, standing = targets.read(context, channel, words[0]), _standing(context)
    covering = [old for old in standing if _covers(context, old, target)]
    lifted = [old for old in standing if _is_named(old, target.ban)]
    lifted = lifted or [old for old in covering if old.nick]  # under another nick by now
    left = [old for old in covering if old not in lifted]
    if not lifted:
        raise Refusal(wording.still_under(left[0]) if left else wording.no_such_ban(words[0]))
    _require_not_own(context, lifted)
    stored.lift(context.work.write(), lifted)
    context.work.after_commit.append(services.bans.reload)
    context.confirm(wording.is_lifted(lifted[0]))
    if left:
        context.tell(wording.still_under(left[0]))


def show_bans(context: Context) -> None:
    """Takes a page's number, or else whom to look for."""
    channel, word = _channel(context), context.request.word()
    found, page = context.services.bans.of(channel), whole_number(word or "1")
    if page is None:
        target = targets.read(context, channel, context.request.words[0])
        found = [b for b in found if _is_named(b, target.ban) or _covers(context, b, target)]
        if not found:
            raise Refusal(wording.no_such_ban(context.request.words[0]))
        context.tell(wording.listing(found[:PAGE], len(found), context.now))
    elif found:
        pages = ceil(len(found) / PAGE)
        page = min(max(page, 1), pages)
        listing = wording.listing(found[(page - 1) * PAGE :][:PAGE], len(found), context.now)
        context.tell(sentences(listing, wording.page(page, pages)))
    else:
        context.tell(wording.NO_BANS)


def tell_once(context: Context, channel: str) -> None:
    """Answer a command that a ban has refused."""
    person = context.request.person
    if held_by := context.services.bans.note_refusal(context.work, channel, person):
        seconds = held_by.ends_at and ceil(held_by.ends_at - context.now)
        context.confirmations.append(Line(wording.you_are_banned(channel, seconds), person))


def _channel(context: Context) -> str:
    assert context.request.channel is not None
    return context.request.channel


def _standing(context: Context) -> list[Ban]:
    """From the database, where another bot may have added some."""
    scope = widest_fold(_channel(context))
    every = stored.in_force(context.work.write(), context.now)
    return [old for old in every if old.channel == scope]


def _require_bannable(context: Context, target: Target) -> None:
    host, request, new = context.services.host, context.request, target.ban
    if name := new.nick or new.account:
        if host.fold(name) == host.fold(host.nick):
            raise Refusal(wording.NOT_THE_BOT)
        if host.is_admin(_channel(context), target.person or targets.as_logged_in(name)):
            raise Refusal(wording.is_an_admin(name))
    elif not any(map(str.isalnum, new.mask)):
        raise Refusal(wording.MATCHES_EVERYONE)
    if context.services.bans.covers(new, request.person) and not request.is_admin:
        raise Refusal(wording.WOULD_COVER_YOU)


def _require_not_own(context: Context, bans: list[Ban]) -> None:
    request, covers = context.request, context.services.bans.covers
    if not request.is_admin and any(covers(old, request.person) for old in bans):
        raise Refusal(wording.OWN_BAN)


def _covers(context: Context, old: Ban, target: Target) -> bool:
    name = target.ban.nick or target.ban.account
    person = target.person or (targets.as_logged_in(name) if name else None)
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
    seat = context.table and context.table.seat_of(person.contact)
    return bool(context.table and seat and is_bound(context.table, seat))


def _reach(new: Ban, hit: list[Person]) -> Text:
    """What the operator would not expect."""
    if not (new.nick or new.account):
        return wording.matches([person.nick for person in hit])
    if not new.mask:
        return wording.by_name_only(new.nick) if new.nick else ""
    return "" if new.mask.startswith("*!*@") else wording.shared_host(new.mask)


def _for_operators(name: str) -> Command:
    return Command(name, rank=Rank.OPERATOR, in_channel=True)


BAN = _for_operators("ban")
SUBCOMMANDS: Served = {BAN: ban, _for_operators("unban"): unban, _for_operators("bans"): show_bans}
