"""The commands of other card bots, for players who are used to them."""

from sopel_casino.commands.context import Context, Served
from sopel_casino.core.commands import Command
from sopel_casino.core.phrases import Text, _, joined
from sopel_casino.tables.describing import title_and_price
from sopel_casino.tables.table import Table

MOST_LISTED = 12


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


COMMANDS: Served = {Command("unogames"): list_tables}
