"""`!chips`, `!rich`, `!daily` and `!give`."""

from sopel_casino.chat.people import Request
from sopel_casino.chat.refusal import Refusal
from sopel_casino.store.bank import DAILY_CHIPS, Bank, Short, Wallet
from sopel_casino.tables import stakes
from sopel_casino.tables.change import Change
from sopel_casino.tables.records import person_called, record_called
from sopel_casino.text import counted, quoted, unhighlighted

RICH_LIST = 10


def balance(change: Change, request: Request) -> None:
    name = request.words[0].rstrip(":,") if request.words else request.person.nick
    person = person_called(change, request, request.channel, name)
    if person:
        stakes.require_wallet(change, person)
    with change.house.database.read() as connection:
        player = record_called(change, request, request.channel, connection, name)
        wallet = Bank(connection, change.now).wallet(player.id) if player else Wallet()
    known = person.nick if person else player and player.name
    if not known:
        raise Refusal(f"I know nobody called {quoted(name)}.")
    change.answer(request.person, f"{known} has {counted(wallet.balance, 'chip')}.")


def richest(change: Change, request: Request) -> None:
    with change.house.database.read() as connection:
        rows = Bank(connection, change.now).richest(RICH_LIST)
    amounts = [amount for _, amount in rows]
    ranked = (f"{amounts.index(n) + 1}. {unhighlighted(name)} {n:,}" for name, n in rows)
    empty = f"Nobody has used their chips yet. Try {change.prefix}blackjack 50."
    change.answer(request.person, f"Richest: {' · '.join(ranked)}" if rows else empty)


def daily(change: Change, request: Request) -> None:
    person, calendar = request.person, change.house.policy.calendar
    stakes.require_wallet(change, person)
    player = change.players.enrol(person.nick, person.account, change.now)
    if not change.bank.daily(player.id, calendar.day(change.now).toordinal()):
        raise Refusal(f"You have had today's chips. More come at midnight ({calendar.timezone}).")
    total = change.bank.wallet(player.id).balance
    change.answer(person, f"{person.nick} collects {DAILY_CHIPS} chips and has {total:,}.")


def give(change: Change, request: Request) -> None:
    person = request.person
    if len(request.words) < 2 or request.channel is None:
        raise Refusal(f"Type {change.prefix}give <nick> <amount> in a channel that you share.")
    name = request.words[0].rstrip(":,")
    amount = stakes.read_amount(request.word(1))
    other = change.host.by_nick(request.channel, name)
    if other is None:
        raise Refusal(f"I do not see a player called {quoted(name)} in {request.channel}.")
    stakes.require_wallet(change, person)
    stakes.require_wallet(change, other)
    giver, taker = (change.players.enrol(p.nick, p.account, change.now) for p in (person, other))
    if giver.id == taker.id:
        raise Refusal("Those chips are yours already.")
    amount = amount or change.bank.wallet(giver.id).winnings or 1
    try:
        change.bank.give(giver.id, taker.id, amount)
    except Short as short:
        raise Refusal(
            "You can give only your winnings, what you hold beyond all you were granted: "
            f"{counted(short.available, 'chip')}."
        ) from None
    change.say(f"{person.nick} gives {other.nick} {counted(amount, 'chip')}.")
