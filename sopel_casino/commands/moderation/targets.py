"""Whom an operator means by a nick, an account or a mask."""

import re
from typing import NamedTuple

from sopel_casino.commands.context import Context
from sopel_casino.commands.moderation import wording
from sopel_casino.core import masks
from sopel_casino.core.people import Contact, Person
from sopel_casino.core.phrases import Refusal
from sopel_casino.store.bans import Ban
from sopel_casino.store.names import widest_fold

LONGEST = 200
_ACCOUNT = re.compile(r"(?:\$a|account):([^\s!@*?]+)", re.I)
_NICK = re.compile(r"(?:nick:|[@+%~&])?([^\s\d!@*?,.:#$/~-][^\s!@*?,.:#$]*)", re.I)
_NO_CONTACT = Contact(0)


class Target(NamedTuple):
    ban: Ban
    """One that would hold them, with no end yet."""
    person: Person | None = None
    """Who is meant by a name, if they are here or the table remembers them."""


def read(context: Context, channel: str, typed: str) -> Target:
    word, scope = typed.strip("<>\"'").rstrip(",:."), widest_fold(channel)
    if len(word) > LONGEST:
        raise Refusal(wording.not_a_target(typed))
    if account := _ACCOUNT.fullmatch(word):
        person = context.services.host.by_account(channel, account[1])
        absent = Ban(channel=scope, account=account[1])
    elif nick := _NICK.fullmatch(word):
        person = _called(context, channel, nick[1])
        absent = Ban(channel=scope, nick=nick[1])
    elif mask := masks.completed(word):
        return Target(Ban(channel=scope, mask=mask))
    else:
        raise Refusal(wording.not_a_target(typed))
    if person is None:
        return Target(absent)
    mask = masks.fitting(person, context.services.host.members(channel))
    ban = Ban(channel=scope, nick=person.nick, account=person.account or "", mask=mask)
    return Target(ban, person)


def as_logged_in(name: str) -> Person:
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
