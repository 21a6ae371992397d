"""`!chips`, `!rich`, `!daily`, `!bailout`, `!give` and `!casino grant`.

A `WalletUser` decides what the person may do with the wallet; these read the words and answer.
"""

from sopel_casino.commands.context import Context, Served
from sopel_casino.commands.corrections import record_meant
from sopel_casino.commands.naming import spell_out
from sopel_casino.commands.wallets import WalletUser, no_more_handouts
from sopel_casino.core.amounts import is_everything, is_share, names_amount, read_amount, read_chips
from sopel_casino.core.commands import Access, Command
from sopel_casino.core.people import Person
from sopel_casino.core.phrases import Refusal, Text, _, joined, ngettext, sentences
from sopel_casino.core.text import quoted, unhighlighted
from sopel_casino.store import hiding
from sopel_casino.store.bank import LARGEST_GRANT, Short
from sopel_casino.store.scores import summaries
from sopel_casino.tables.options import TableSettings
from sopel_casino.tables.stakes import needs_account

RICH_LIST = 10


def balance(context: Context) -> None:
    spell_out(context)
    request, services = context.request, context.services
    name = request.words[0].rstrip(":,") if request.words else request.person.nick
    person = context.person_called(name, request.channel)
    if person:
        _require_wallet(context, person)
    with context.work.read() as connection:
        player = context.record_called(request.channel, connection, name)
        if person:
            user = WalletUser(services, connection, context.now, person, player.id if player else 0)
            name, chips, must_wait = person.nick, user.wallet.balance, user.must_wait_to_open()
        elif player:
            bank = services.bank(connection, context.now)
            name, chips, must_wait = player.name, bank.wallet(player.id).balance, False
        else:
            raise Refusal(_("I know nobody called {name}.", name=quoted(name)))
        is_hidden = bool(player and hiding.reasons(connection, player.id))
    has = ngettext("{nick} has {n} chip.", "{nick} has {n} chips.", chips, nick=name)
    if person == request.person and (is_hidden or must_wait):
        why = no_more_handouts(request.person) if must_wait else ""
        context.tell(sentences(has, why), is_secret=is_hidden)
    else:
        context.answer(_("The chips of {nick} are hidden.", nick=name) if is_hidden else has)


def richest(context: Context) -> None:
    """Of those on this channel's boards; in private, on those of the asker's channels."""
    request, host = context.request, context.services.host
    channels = [request.channel] if request.channel else host.channels_with(request.person.contact)
    with context.work.read() as connection:
        bank = context.services.bank(connection, context.now)
        rows = bank.richest(RICH_LIST, summaries.players_in(channels))
    if not rows:
        context.answer(_("Nobody here has played for chips yet. Try {prefix}blackjack 50."))
        return
    amounts = [chips for _name, chips in rows]
    ranked = (
        _("{rank}. {name} {n}", rank=amounts.index(chips) + 1, name=unhighlighted(name), n=chips)
        for name, chips in rows
    )
    context.answer(_("Richest: {players}", players=joined(" · ", ranked)))


def daily(context: Context) -> None:
    person = context.request.person
    user = _wallet_user(context, person)
    user.collect_daily()
    context.confirm(
        ngettext(
            "{nick} collects {n} chip and has {balance}.",
            "{nick} collects {n} chips and has {balance}.",
            context.services.policy.daily_chips,
            nick=person.nick,
            balance=user.wallet.balance,
        )
    )


def bailout(context: Context) -> None:
    person = context.request.person
    user = _wallet_user(context, person)
    user.bail_out(TableSettings.of(context.settings()).min_bet)
    context.confirm(
        ngettext(
            "{nick} is bailed out and has {n} chip.",
            "{nick} is bailed out and has {n} chips.",
            user.wallet.balance,
            nick=person.nick,
        )
    )


def give(context: Context) -> None:
    spell_out(context)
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
    giver, taker = _wallet_user(context, person), _wallet_user(context, other)
    if giver.player == taker.player:
        raise Refusal(_("Those chips are yours already."))
    wallet, word = giver.wallet, request.word(1)
    amount = wallet.winnings if is_everything(word) else read_amount(word, lambda: wallet.balance)
    giver.give(taker, amount)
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
    spell_out(context)
    request = context.request
    if len(request.words) < 2:
        raise Refusal(_("Type {prefix}casino grant <nick> <n>."))
    name, typed = request.words[:2]
    player = record_meant(context, name)
    bank = context.services.bank(context.work.write(), context.now)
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


def _wallet_user(context: Context, person: Person) -> WalletUser:
    _require_wallet(context, person)
    player = context.enrol(person)
    return WalletUser(context.services, context.work.write(), context.now, person, player.id)


def _require_wallet(context: Context, person: Person) -> None:
    if not context.services.policy.may_use_chips(person):
        raise Refusal(needs_account(person.nick))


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
SUBCOMMANDS: Served = {Command("grant", access=Access.ADMIN, amounts=True): grant}
