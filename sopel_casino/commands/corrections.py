"""`!casino hide`, `unhide`, `forget` and `merge`: what an admin can do to a record.

All hold in every channel. `record_meant` decides which record a typed name stands for.
"""

from collections.abc import Iterator

from sqlalchemy.engine import Connection

from sopel_casino.commands.context import Context, Served
from sopel_casino.commands.naming import spell_out
from sopel_casino.core.commands import Access, Command
from sopel_casino.core.phrases import Refusal, Text, _, ngettext, sentences
from sopel_casino.core.text import quoted
from sopel_casino.store import hiding, saved
from sopel_casino.store import players as stored_players
from sopel_casino.store.forgetting import Traces
from sopel_casino.store.hiding import HidingReason
from sopel_casino.store.players import Player
from sopel_casino.tables import saving
from sopel_casino.tables.table import Phase, Table

_CONFIRM = "confirm"


def record_meant(context: Context, name: str) -> Player:
    """`nick:alice` and `account:alice` say which is meant where both have a record."""
    players = context.services.players(context.work.write())
    kind, _colon, bare_name = name.partition(":")
    lookup = {"nick": players.by_nick, "account": players.by_account}.get(kind.lower())
    if lookup and bare_name:
        player = lookup(bare_name)
    elif person := context.person_called(name, context.request.channel):
        player = context.enrol(person)
    elif players.by_account(name) and players.by_nick(name):
        raise Refusal(
            # TRANSLATORS: Keep `nick:{name}` `account:{name}`.
            _("Two records have that name. Write nick:{name} or account:{name}.", name=name)
        )
    else:
        player = players.named(name)
    if player is None:
        # TRANSLATORS: A record is a player's scores and wallet, not a best score.
        raise Refusal(_("There is no record for {name}.", name=quoted(name)))
    return player


def hide(context: Context) -> None:
    spell_out(context)
    if not context.request.words:
        raise Refusal(_("Type {prefix}casino hide <nick>."))
    player = record_meant(context, context.request.words[0])
    if HidingReason.ADMIN in set_hidden(context, player.id, HidingReason.ADMIN, is_hidden=True):
        raise Refusal(_("The scores of {name} are hidden already.", name=player.name))
    context.confirm(
        _("The scores of {name} are now hidden from all boards and records.", name=player.name)
    )


def unhide(context: Context) -> None:
    spell_out(context)
    if not context.request.words:
        raise Refusal(_("Type {prefix}casino unhide <nick>."))
    player = record_meant(context, context.request.words[0])
    before = set_hidden(context, player.id, HidingReason.ADMIN, is_hidden=False)
    own_wish = _(
        "{name} has chosen to be hidden, and can end that with {prefix}casino me unhide.",
        name=player.name,
    )
    if not before:
        raise Refusal(_("The scores of {name} are not hidden.", name=player.name))
    if HidingReason.ADMIN not in before:
        raise Refusal(own_wish)
    if HidingReason.OWN_WISH in before:
        context.confirm(sentences(_("No admin hides {name} any more.", name=player.name), own_wish))
    else:
        context.confirm(_("The scores of {name} are back on the boards.", name=player.name))


def set_hidden(
    context: Context, player: int, reason: HidingReason, *, is_hidden: bool
) -> set[HidingReason]:
    """Returns the reasons that there were."""
    connection = context.work.write()
    before = hiding.reasons(connection, player)
    if is_hidden:
        hiding.hide(connection, player, reason)
    else:
        hiding.unhide(connection, player, reason)
    if is_hidden != (reason in before):
        context.note_correction()
    return before


def forget(context: Context) -> None:
    spell_out(context)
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
    lifted = traces.erase(services.bank(connection, context.now))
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


def merge(context: Context) -> None:
    spell_out(context)
    spell_out(context, place=1)
    services, names = context.services, context.request.words[:2]
    if len(names) < 2:
        raise Refusal(_("Type {prefix}casino merge <old> <new>."))
    old, new = (record_meant(context, name) for name in names)
    connection = context.work.write()
    if old.id == new.id:
        # A nick that is logged in now may still have a record from before.
        old = services.players(connection).by_nick(names[0]) or old
    if old.id == new.id:
        raise Refusal(_("Both names mean the record of {name} already.", name=new.name))
    why: Text = ""
    if stored_players.has_account(connection, old.id) and not stored_players.has_account(
        connection, new.id
    ):
        old, new = new, old
        why = _("It goes that way round because a nick cannot hold an account's record.")
    stored_players.merge(connection, old.id, new.id, context.now)
    context.note_correction()
    news = _("The scores and chips of {old} now belong to {new}.", old=old.name, new=new.name)
    context.confirm(sentences(news, why))


SUBCOMMANDS: Served = {
    Command("hide", access=Access.ADMIN): hide,
    Command("unhide", access=Access.ADMIN): unhide,
    Command("forget", access=Access.ADMIN, logs_words=False): forget,
    Command("merge", access=Access.ADMIN): merge,
}
