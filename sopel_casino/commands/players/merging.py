"""`!casino merge`."""

from sopel_casino.commands.context import Context, Served
from sopel_casino.commands.players.records import record_meant
from sopel_casino.core.commands import Command, Rank
from sopel_casino.core.phrases import Refusal, Text, _, sentences
from sopel_casino.store import players as merging


def merge(context: Context) -> None:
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
    if merging.has_account(connection, old.id) and not merging.has_account(connection, new.id):
        old, new = new, old
        why = _("It goes that way round because a nick cannot hold an account's record.")
    merging.merge(connection, old.id, new.id, context.now)
    context.note_correction()
    news = _("The scores and chips of {old} now belong to {new}.", old=old.name, new=new.name)
    context.confirm(sentences(news, why))


SUBCOMMANDS: Served = {Command("merge", rank=Rank.ADMIN): merge}
