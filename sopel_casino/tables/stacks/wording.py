"""Tables with stacks."""

from collections.abc import Sequence

from sopel_casino.core.phrases import Painted, Text, _, duration, joined, listed, ngettext
from sopel_casino.core.text import Ink, unhighlighted
from sopel_casino.games.game import Stacks
from sopel_casino.games.stacks import Stack
from sopel_casino.tables.table import Table

TABLE_CLOSES: Text = _("The table closes.")
HAND_VOID: Text = _("The hand is void.")
STACKS_BACK: Text = _("Stacks go back to their wallets.")
ONLY_COMPUTERS_LEFT: Text = _("Only computers are left, so the tournament ends.")

STILL_IN_HAND = _("Your last hand is still being played. Join again when it is over.")
ALREADY_OUT = _("You are sitting out. {prefix}back deals you in again.")
NOT_OUT = _("You are not sitting out.")
NOT_IN_HAND = _("You are not in this hand.")
REBUY_FIRST = _("You have no chips on the table. {prefix}rebuy brings you back.")
NO_REBUYS = _("Chips can be added only at a cash table.")
HOW_TO_REBUY = _("Name the chips to add, as in {prefix}rebuy 200.")
NO_AUTO = _(
    "Hands follow by themselves here. {prefix}sitout misses some, and {prefix}back returns."
)
OWN_BLINDS = _("Nothing started: a tournament has its own blinds, which rise.")
LEAVE_INSTEAD = _("This table plays on while two want to. {prefix}leave cashes you out.")
PEOPLE_ONLY = _("A cash table is for people only.")


def needs_buy_in(command: str) -> Text:
    return _("Nothing started. Name your buy-in, as in {prefix}{command} 500.", command=command)


def is_free(command: str) -> Text:
    return _(
        "Nothing started: a free table takes no chips. {prefix}{command} 500 opens one for chips.",
        command=command,
    )


def outside_buy_ins(least: int, most: int, *, adding: bool) -> Text:
    if least > most:
        return _("No amount fits both these blinds and this channel's limits.")
    if adding:
        return ngettext(
            "You can add {least} to {n} chip.",
            "You can add {least} to {n} chips.",
            most,
            least=least,
        )
    return ngettext(
        "You can bring {least} to {n} chip to this table.",
        "You can bring {least} to {n} chips to this table.",
        most,
        least=least,
    )


def stacks(table: Table) -> Text:
    by_name = (_stack(table, player) for player in table.session.players)
    return _("Stacks: {stacks}", stacks=joined(", ", by_name))


def _stack(table: Table, player: Stack) -> Text:
    name = unhighlighted(table.seat_for(player.key).nick)
    if player.out_since is not None:
        return _("{name} {n} (sitting out)", name=name, n=player.chips)
    return _("{name} {n}", name=name, n=player.chips)


def short_handed(table: Table, seconds: int) -> Text:
    if table.guest:
        return _("You are sitting out. I wait {time} for {prefix}back.", time=duration(seconds))
    if table.format.stacks is Stacks.TOURNAMENT:
        return _("Nobody is here to play. I wait {time} for {prefix}back.", time=duration(seconds))
    if table.format.stacks is Stacks.CASH:
        return _(
            "Too few to deal. I wait {time} for {prefix}back, {prefix}rebuy or {prefix}join.",
            time=duration(seconds),
        )
    return _(
        "Too few to deal. I wait {time} for {prefix}back or {prefix}join.", time=duration(seconds)
    )


def sits_down(nick: str, chips: int) -> Text:
    return ngettext(
        "{nick} joins for the next hand with {n} chip.",
        "{nick} joins for the next hand with {n} chips.",
        chips,
        nick=nick,
    )


def makes_room(name: str) -> Text:
    # TRANSLATORS: A computer player gives its seat to a person.
    return _("{name} makes room.", name=name)


def adds(nick: str, chips: int) -> Text:
    return ngettext(
        "{nick} adds {n} chip for the next hand.",
        "{nick} adds {n} chips for the next hand.",
        chips,
        nick=nick,
    )


def sits_out(nick: str) -> Text:
    return _("{nick} sits out from the next hand; {prefix}back returns.", nick=nick)


def is_back(nick: str) -> Text:
    return _("{nick} is back.", nick=nick)


def leaves(nick: str) -> Text:
    return _("{nick} leaves the table.", nick=nick)


def cashes_out(nick: str, stack: int, balance: int) -> Text:
    # TRANSLATORS: {n} chips go back to their wallet, which then holds {balance}.
    return _("{nick} cashes out {n} and has {balance}.", nick=nick, n=stack, balance=balance)


def out_of_chips(nick: str) -> Text:
    return _("{nick} is out of chips; {prefix}rebuy plays on.", nick=nick)


def takes_fresh_stack(nick: str, chips: int) -> Text:
    # TRANSLATORS: A new stack of {n} chips, at a free table.
    return _("{nick} takes a fresh {n}.", nick=nick, n=chips)


def knocked_out(nicks: Sequence[str]) -> Text:
    if len(nicks) > 1:
        return _("{names} are knocked out.", names=listed(nicks))
    return _("{nick} is knocked out.", nick=nicks[0])


def blinds_rise(blinds: str) -> Text:
    # TRANSLATORS: {blinds} is "20/40".
    return _("The blinds rise to {blinds}.", blinds=blinds)


def wins_tournament(nick: str) -> Text:
    return Painted(_("{nick} wins the tournament!", nick=nick), Ink.BOLD)
