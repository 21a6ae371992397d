"""`!chips`, `!rich`, `!daily`, `!bailout`, `!give` and `!casino grant`."""

from math import ceil

from sopel_casino.commands.chips import wording
from sopel_casino.commands.context import Context, Served
from sopel_casino.commands.players.records import record_meant
from sopel_casino.core.amounts import is_everything, is_share, names_amount, read_amount, read_chips
from sopel_casino.core.commands import Command, Rank
from sopel_casino.core.people import Person
from sopel_casino.core.phrases import Refusal
from sopel_casino.store.bank import LARGEST_GRANT, Bank, Short
from sopel_casino.tables.options import TableSettings
from sopel_casino.tables.wording.refusals import needs_account

RICH_LIST = 10
BAILOUT_BETS = 10
BAILOUT_SECONDS = 4 * 3600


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
        raise Refusal(wording.unknown(name))
    context.answer(wording.has(known, wallet.balance))


def richest(context: Context) -> None:
    with context.work.read() as connection:
        context.answer(wording.richest(Bank(connection, context.now).richest(RICH_LIST)))


def daily(context: Context) -> None:
    person, calendar = context.request.person, context.services.policy.calendar
    if not (amount := context.services.policy.daily_chips):
        raise Refusal(wording.NO_DAILY)
    _require_wallet(context, person)
    player, bank = context.enrol(person), _bank(context)
    if not bank.daily(player.id, calendar.day(context.now).toordinal(), amount):
        raise Refusal(wording.had_daily(calendar.timezone))
    context.confirm(wording.collects(person.nick, amount, bank.wallet(player.id).balance))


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
        raise Refusal(wording.can_still_bet(wallet.balance, min_bet))
    if wallet.balance >= target:
        raise Refusal(wording.above_bailout(wallet.balance, target))
    if at_stake := bank.at_stake(player.id):
        raise Refusal(wording.still_at_stake(at_stake))
    if (wait := wallet.last_bailout + BAILOUT_SECONDS - context.now) > 0:
        raise Refusal(wording.had_bailout(ceil(wait)))
    bank.bail_out(player.id, target - wallet.balance)
    context.confirm(wording.bailed_out(person.nick, target))


def give(context: Context) -> None:
    request, person = context.request, context.request.person
    if len(request.words) < 2 or request.channel is None:
        raise Refusal(wording.HOW_TO_GIVE)
    name = request.words[0].rstrip(":,")
    if is_share(request.word(1)) and not names_amount(request.words[1:]):
        raise Refusal(wording.SHARE_AS_CHAT)
    other = context.services.host.by_nick(request.channel, name)
    if other is None:
        raise Refusal(wording.not_here(name, request.channel))
    _require_wallet(context, person)
    _require_wallet(context, other)
    giver, taker, bank = context.enrol(person), context.enrol(other), _bank(context)
    if giver.id == taker.id:
        raise Refusal(wording.OWN_CHIPS)
    wallet, word = bank.wallet(giver.id), request.word(1)
    amount = wallet.winnings if is_everything(word) else read_amount(word, lambda: wallet.balance)
    if not amount:
        raise Refusal(wording.NOTHING_TO_GIVE if wallet.winnings else wording.only_winnings(0))
    try:
        bank.give(giver.id, taker.id, amount)
    except Short as short:
        raise Refusal(wording.only_winnings(short.available)) from None
    context.confirm(wording.gives(person.nick, other.nick, amount))


def grant(context: Context) -> None:
    request = context.request
    if len(request.words) < 2:
        raise Refusal(wording.HOW_TO_GRANT)
    name, typed = request.words[:2]
    player, bank = record_meant(context, name), _bank(context)
    word = typed[1:] if typed[0] in "+-" else typed
    if is_share(word) and names_amount([word, *request.words[2:]]):
        size: int | None = read_amount(word, lambda: bank.wallet(player.id).balance)
    else:
        size = read_chips(word)
    if not size or size > LARGEST_GRANT:
        raise Refusal(wording.bad_grant(typed))
    amount = -size if typed.startswith("-") else size
    try:
        bank.grant(player.id, amount, f"granted by {request.person.account or request.person.nick}")
    except Short as short:
        raise Refusal(wording.has_only(player.name, short.available)) from None
    context.confirm(wording.granted(player.name, amount, bank.wallet(player.id).balance))


def _bank(context: Context) -> Bank:
    return Bank(context.work.write(), context.now, context.services.policy.opening_chips)


def _require_wallet(context: Context, person: Person) -> None:
    if not context.services.policy.may_use_chips(person):
        raise Refusal(needs_account(person.nick))


COMMANDS: Served = {
    Command("chips"): balance,
    Command("rich"): richest,
    Command("daily"): daily,
    Command("bailout"): bailout,
    Command("give", amounts=True): give,
}
"""Answered only where chips are on."""
SUBCOMMANDS: Served = {Command("grant", rank=Rank.ADMIN, amounts=True): grant}
