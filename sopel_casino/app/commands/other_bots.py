"""The commands of other card bots, for players who are used to them."""

from typing import NamedTuple

from msgspec.structs import replace

from sopel_casino.core.commands import Command
from sopel_casino.core.people import Request
from sopel_casino.core.phrases import Text, _, joined
from sopel_casino.services.context import Context, Served
from sopel_casino.tables.model.table import Table
from sopel_casino.tables.wording.seating import title_and_price

MOST_LISTED = 12


class _StandsFor(NamedTuple):
    verb: str
    words: tuple[str, ...]
    takes: int = 0
    """How many of the typed words follow. The rest are chat."""


SHORTHANDS = {
    Command("games", _("List the games.")): _StandsFor("casino", ("help",)),
    Command("unotop", _("Show the best of all time by UNO points.")): _StandsFor(
        "utop", ("alltime", "points")
    ),
    Command(
        "unocolor",
        _("Turn the colours of your cards on or off."),
        aliases=("unocolour", "unocolors", "unocolours"),
        examples=("off",),
    ): _StandsFor("casino", ("me", "colour"), takes=1),
}


def expand(command: Command, request: Request) -> Request:
    verb, words, takes = SHORTHANDS[command]
    return replace(request, verb=verb, words=(*words, *request.words[:takes]))


def list_tables(context: Context) -> None:
    """In private, and only admins hear of channels that they are not in."""
    request, host = context.request, context.services.host
    if not context.services.preferences.games_on(request.channel):
        return
    tables = [
        _where(table)
        for table in context.all_tables
        if table.audience
        and (request.is_admin or host.locate(table.channel, request.person.contact))
    ]
    if not tables:
        context.tell(_("I see no open table in your channels."))
    elif len(tables) <= MOST_LISTED:
        context.tell(_("Open tables: {tables}", tables=joined(" · ", tables)))
    else:
        first = joined(" · ", tables[:MOST_LISTED])
        context.tell(_("Open tables, {n} in all: {tables} ...", n=len(tables), tables=first))


def _where(table: Table) -> Text:
    game = title_and_price(table)
    if table.is_under_way:
        return _("{channel} is playing {game}", channel=table.channel, game=game)
    return _("{channel} is waiting to deal {game}", channel=table.channel, game=game)


COMMANDS: Served = {Command("unogames", _("List the open tables, in private.")): list_tables}
