"""`!chips`, `!rich`, `!daily`, `!bailout`, `!give` and `!casino grant`.

Each checks what the person may do, and then has the `Bank` move the chips.
"""

from collections.abc import Sequence
from math import ceil

from sopel_casino.commands.context import Context, Served
from sopel_casino.commands.corrections import record_meant
from sopel_casino.core.amounts import is_everything, is_share, names_amount, read_amount, read_chips
from sopel_casino.core.commands import Command, Rank
from sopel_casino.core.people import Person
from sopel_casino.core.phrases import Refusal, Text, _, duration, joined, ngettext
from sopel_casino.core.text import quoted, unhighlighted
from sopel_casino.store.bank import LARGEST_GRANT, Bank, Short
from sopel_casino.tables.options import TableSettings
from sopel_casino.tables.stakes import needs_account

RICH_LIST = 10
BAILOUT_BETS = 10
BAILOUT_SECONDS = 4 * 3600

_NOTHING_TO_GIVE = _("That comes to less than one chip.")


def balance(context: Context) -> None:
    request = context.request
    name = request.words[0].rstrip(":,") if request.words else request.person.nick
    person = context.person_called(name, request.channel)
    if person:
        _require_wallet(context, person)
    with context.work.read() as connection:
        player = context.record_called(request.channel, connection, name)
        bank = Bank(connection, context.now, context.services.policy.opening_chips)
        wallet = bank.wallet(player.id) if player else bank.unopened
    known = person.nick if person else player and player.name
    if not known:
        raise Refusal(_("I know nobody called {name}.", name=quoted(name)))
    context.answer(
        ngettext("{nick} has {n} chip.", "{nick} has {n} chips.", wallet.balance, nick=known)
    )


def richest(context: Context) -> None:
    with context.work.read() as connection:
        context.answer(_richest(Bank(connection, context.now).richest(RICH_LIST)))


def daily(context: Context) -> None:
    person, calendar = context.request.person, context.services.policy.calendar
    if not (amount := context.services.policy.daily_chips):
        raise Refusal(_("This casino hands out no daily chips."))
    _require_wallet(context, person)
    player, bank = context.enrol(person), _bank(context)
    if not bank.daily(player.id, calendar.day(context.now).toordinal(), amount):
        raise Refusal(
            _("You have had today's chips. More come at midnight ({zone}).", zone=calendar.timezone)
        )
    context.confirm(
        ngettext(
            "{nick} collects {n} chip and has {balance}.",
            "{nick} collects {n} chips and has {balance}.",
            amount,
            nick=person.nick,
            balance=bank.wallet(player.id).balance,
        )
    )


def bailout(context: Context) -> None:
    person = context.request.person
    _require_wallet(context, person)
    min_bet = TableSettings.of(context.settings()).min_bet
    # Chips are good in every channel, so one channel's operator must not decide how many are made.
    bots_own = TableSettings.of(context.services.preferences.defaults).min_bet
    target = BAILOUT_BETS * min(min_bet, bots_own)
    player, bank = context.enrol(person), _bank(context)
    wallet = bank.wallet(player.id)
    if wallet.balance >= min_bet:
        raise Refusal(
            # TRANSLATORS: A bailout is a few free chips for someone who is broke.
            ngettext(
                "A bailout is for a wallet below the smallest bet, {least}, and you have {n} chip.",
                "A bailout is for a wallet below the smallest bet, {least}, and you have {n} "
                "chips.",
                wallet.balance,
                least=min_bet,
            )
        )
    if wallet.balance >= target:
        raise Refusal(
            ngettext(
                "A bailout lifts a wallet to {target} and no higher, and you have {n} chip.",
                "A bailout lifts a wallet to {target} and no higher, and you have {n} chips.",
                wallet.balance,
                target=target,
            )
        )
    if at_stake := bank.at_stake(player.id):
        raise Refusal(
            ngettext(
                "You still have {n} chip at stake. Ask again when that is settled.",
                "You still have {n} chips at stake. Ask again when those are settled.",
                at_stake,
            )
        )
    if (wait := wallet.last_bailout + BAILOUT_SECONDS - context.now) > 0:
        raise Refusal(
            _(
                "You get one bailout in four hours. Your next is due in {time}.",
                time=duration(ceil(wait)),
            )
        )
    bank.bail_out(player.id, target - wallet.balance)
    context.confirm(
        ngettext(
            "{nick} is bailed out and has {n} chip.",
            "{nick} is bailed out and has {n} chips.",
            target,
            nick=person.nick,
        )
    )


def give(context: Context) -> None:
    request, person = context.request, context.request.person
    if len(request.words) < 2 or request.channel is None:
        raise Refusal(_("Type {prefix}give <nick> <amount> in a channel that you share."))
    name = request.words[0].rstrip(":,")
    if is_share(request.word(1)) and not names_amount(request.words[1:]):
        raise Refusal(_("Nothing was given. To give a share of your chips, end the line with it."))
    other = context.services.host.by_nick(request.channel, name)
    if other is None:
        raise Refusal(
            _(
                "I do not see a player called {name} in {channel}.",
                name=quoted(name),
                channel=request.channel,
            )
        )
    _require_wallet(context, person)
    _require_wallet(context, other)
    giver, taker, bank = context.enrol(person), context.enrol(other), _bank(context)
    if giver.id == taker.id:
        raise Refusal(_("Those chips are yours already."))
    wallet, word = bank.wallet(giver.id), request.word(1)
    amount = wallet.winnings if is_everything(word) else read_amount(word, lambda: wallet.balance)
    if not amount:
        raise Refusal(_NOTHING_TO_GIVE if wallet.winnings else _only_winnings(0))
    try:
        bank.give(giver.id, taker.id, amount)
    except Short as short:
        raise Refusal(_only_winnings(short.available)) from None
    context.confirm(
        ngettext(
            "{nick} gives {other} {n} chip.",
            "{nick} gives {other} {n} chips.",
            amount,
            nick=person.nick,
            other=other.nick,
        )
    )


def grant(context: Context) -> None:
    request = context.request
    if len(request.words) < 2:
        raise Refusal(_("Type {prefix}casino grant <nick> <n>."))
    name, typed = request.words[:2]
    player, bank = record_meant(context, name), _bank(context)
    word = typed[1:] if typed[0] in "+-" else typed
    if is_share(word) and names_amount([word, *request.words[2:]]):
        size: int | None = read_amount(word, lambda: bank.wallet(player.id).balance)
    else:
        size = read_chips(word)
    if not size or size > LARGEST_GRANT:
        raise Refusal(
            _(
                "{word} is not an amount. Use a whole number up to a billion, like 500, or -500 to "
                "take chips back.",
                word=quoted(typed),
            )
        )
    amount = -size if typed.startswith("-") else size
    try:
        bank.grant(player.id, amount, f"granted by {request.person.account or request.person.nick}")
    except Short as short:
        raise Refusal(
            ngettext(
                "{nick} has only {n} chip.",
                "{nick} has only {n} chips.",
                short.available,
                nick=player.name,
            )
        ) from None
    context.confirm(_granted(player.name, amount, bank.wallet(player.id).balance))


def _bank(context: Context) -> Bank:
    return Bank(context.work.write(), context.now, context.services.policy.opening_chips)


def _require_wallet(context: Context, person: Person) -> None:
    if not context.services.policy.may_use_chips(person):
        raise Refusal(needs_account(person.nick))


def _richest(rows: Sequence[tuple[str, int]]) -> Text:
    if not rows:
        return _("Nobody has used their chips yet. Try {prefix}blackjack 50.")
    amounts = [chips for _name, chips in rows]
    ranked = (
        _("{rank}. {name} {n}", rank=amounts.index(chips) + 1, name=unhighlighted(name), n=chips)
        for name, chips in rows
    )
    return _("Richest: {players}", players=joined(" · ", ranked))


def _only_winnings(chips: int) -> Text:
    return ngettext(
        "You can give only your winnings, what you hold beyond all you were granted: {n} chip.",
        "You can give only your winnings, what you hold beyond all you were granted: {n} chips.",
        chips,
    )


def _granted(nick: str, amount: int, balance: int) -> Text:
    # TRANSLATORS: {sign}{amount} is "+500" or "-500".
    return ngettext(
        "{nick} is granted {sign}{amount} and has {n} chip.",
        "{nick} is granted {sign}{amount} and has {n} chips.",
        balance,
        nick=nick,
        sign="-" if amount < 0 else "+",
        amount=abs(amount),
    )


COMMANDS: Served = {
    Command("chips"): balance,
    Command("rich"): richest,
    Command("daily"): daily,
    Command("bailout"): bailout,
    Command("give", amounts=True): give,
}
"""Answered only where chips are on."""
SUBCOMMANDS: Served = {Command("grant", rank=Rank.ADMIN, amounts=True): grant}
