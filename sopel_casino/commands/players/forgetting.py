"""`!casino forget`."""

from collections.abc import Iterator

from sqlalchemy.engine import Connection

from sopel_casino.commands.context import Context, Served
from sopel_casino.commands.players.records import record_meant
from sopel_casino.core.commands import Command, Rank
from sopel_casino.core.phrases import Refusal, Text, _, ngettext, sentences
from sopel_casino.store import saved
from sopel_casino.store.bank import Bank
from sopel_casino.store.forgetting import Traces
from sopel_casino.store.players import Player
from sopel_casino.tables.model import saving
from sopel_casino.tables.model.lifecycle import Phase
from sopel_casino.tables.model.table import Table

_CONFIRM = "confirm"


def forget(context: Context) -> None:
    services, request = context.services, context.request
    if not request.words:
        raise Refusal(_("Type {prefix}casino forget <nick>."))
    typed, connection = request.words[0], context.work.write()
    player = record_meant(context, typed)
    traces = Traces(connection, player.id, _present_nicks(context, player))
    tables = list(_tables_with(connection, traces))
    for table in tables:
        if table.phase is not Phase.RESTING:
            raise Refusal(_still_at(table, player))
    if request.word(1) != _CONFIRM:
        raise Refusal(
            # TRANSLATORS: Keep `casino forget` and `confirm`.
            _(
                "This erases {name} for good, in every channel: names, scores, chips, choices and "
                "bans. To go ahead, type {prefix}casino forget {typed} confirm",
                name=player.name,
                typed=typed,
            )
        )
    for table in tables:
        saved.delete_table(connection, table.id)
    lifted = traces.erase(Bank(connection, context.now))
    context.note_correction()
    context.work.after_commit.append(services.reload)
    has_namesake = any(map(services.players(connection).named, traces.names.folded))
    context.confirm(
        sentences(
            _("The record is erased."),
            ngettext("{n} ban went with it.", "{n} bans went with it.", lifted) if lifted else "",
            _("Another record has one of its names, and was left alone.") if has_namesake else "",
        )
    )


def _present_nicks(context: Context, player: Player) -> Iterator[str]:
    """No table tells which nick an account is using."""
    host, players = context.services.host, context.services.players(context.work.write())
    for channel in host.channels_with(context.request.person.contact):
        person = host.by_account(channel, player.name)
        if person and players.find(person.nick, person.account) == player:
            yield person.nick


def _tables_with(connection: Connection, traces: Traces) -> Iterator[Table]:
    """Those of every bot. One that cannot be read is deleted by its own bot."""
    for row in saved.of_every_bot(connection):
        try:
            table = saving.decode(row.body, row.format)
        except (ValueError, LookupError):
            continue
        table.id, names = row.id, traces.names
        members = (*table.members, *(seat for seat in table.seats if not seat.computer))
        if (
            traces.ids & table.players
            or names.in_proof(table.round.proof)
            or any(word in names for word in table.round.cuts.values())
            or any(member.nick in names or (member.account or "") in names for member in members)
        ):
            yield table


def _still_at(table: Table, player: Player) -> Text:
    if table.guest:
        return _("{name} is at a private table. Try again when it has closed.", name=player.name)
    return _(
        "The table in {channel} still needs the name of {name}. Try again when it has closed.",
        channel=table.channel,
        name=player.name,
    )


SUBCOMMANDS: Served = {Command("forget", rank=Rank.ADMIN, logs_words=False): forget}
