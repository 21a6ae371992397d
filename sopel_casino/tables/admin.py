"""`!casino merge` and `!casino grant`: corrections to the books, for admins."""

from sopel_casino.chat.people import Request
from sopel_casino.chat.refusal import Refusal
from sopel_casino.options import whole_number
from sopel_casino.store import merging
from sopel_casino.store.bank import Short
from sopel_casino.store.players import Player
from sopel_casino.tables.change import Change
from sopel_casino.tables.records import person_called
from sopel_casino.text import counted, quoted


def merge(change: Change, request: Request) -> None:
    old_name, new_name = _arguments(change, request, "merge <old> <new>")
    old, new = _record(change, request, old_name), _record(change, request, new_name)
    if old.id == new.id:
        # A nick that is logged in now may still have a record from before.
        old = change.players.by_nick(old_name) or old
    if old.id == new.id:
        raise Refusal(f"Both names mean the record of {new.name} already.")
    connection, why = change.connection, ""
    if merging.has_account(connection, old.id) and not merging.has_account(connection, new.id):
        old, new = new, old
        why = " It goes that way round because a nick cannot hold an account's record."
    merging.merge(connection, old.id, new.id, change.now)
    change.afterwards += (change.house.preferences.forget, change.house.pages.refresh_all_soon)
    change.answer(
        request.person, f"The scores and chips of {old.name} now belong to {new.name}.{why}"
    )


def grant(change: Change, request: Request) -> None:
    name, typed = _arguments(change, request, "grant <nick> <n>")
    size = whole_number(typed[1:] if typed[0] in "+-" else typed)
    if not size or size > 10**9:
        raise Refusal(
            f"{quoted(typed)} is not an amount. Use a whole number up to a billion, "
            "like 500, or -500 to take chips back."
        )
    amount = -size if typed.startswith("-") else size
    player = _record(change, request, name)
    try:
        change.bank.grant(player.id, amount, f"granted by {request.person.nick}")
    except Short as short:
        raise Refusal(f"{player.name} has only {counted(short.available, 'chip')}.") from None
    balance = counted(change.bank.wallet(player.id).balance, "chip")
    change.answer(request.person, f"{player.name} is granted {amount:+,} and has {balance}.")


def _arguments(change: Change, request: Request, usage: str) -> tuple[str, str]:
    if not request.is_admin:
        raise Refusal("Only an admin can do that.")
    if len(request.words) < 3:
        raise Refusal(f"Type {change.prefix}casino {usage}.")
    return request.words[1], request.words[2]


def _record(change: Change, request: Request, name: str) -> Player:
    """`nick:alice` and `account:alice` say which is meant where both have a record."""
    players = change.players
    kind, _, bare_name = name.partition(":")
    lookup = {"nick": players.by_nick, "account": players.by_account}.get(kind.lower())
    if lookup and bare_name:
        player = lookup(bare_name)
    elif person := person_called(change, request, request.channel, name):
        player = players.enrol(person.nick, person.account, change.now)
    elif players.by_account(name) and players.by_nick(name):
        raise Refusal(f"Two records have that name. Write nick:{name} or account:{name}.")
    else:
        player = players.named(name)
    if player is None:
        raise Refusal(f"There is no record for {quoted(name)}.")
    return player
