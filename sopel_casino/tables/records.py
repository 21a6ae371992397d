"""Which stored record a typed name means."""

from sqlalchemy.engine import Connection

from sopel_casino.chat.people import Person, Request
from sopel_casino.store.players import Player, Players
from sopel_casino.tables.change import Change


def person_called(
    change: Change, request: Request, channel: str | None, name: str
) -> Person | None:
    host = change.host
    if host.fold(name) == host.fold(request.person.nick):
        return request.person
    return host.by_nick(channel, name) if channel else None


def record_called(
    change: Change, request: Request, channel: str | None, connection: Connection, name: str
) -> Player | None:
    """Someone who is here is who they are now, whoever else has used their nick."""
    players = Players(connection, change.host.fold)
    person = person_called(change, request, channel, name)
    return players.find(person.nick, person.account) if person else players.named(name)
