"""Which record an admin means by a name."""

from sopel_casino.commands.context import Context
from sopel_casino.core.phrases import Refusal, _
from sopel_casino.core.text import quoted
from sopel_casino.store.players import Player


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
