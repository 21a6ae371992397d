"""The commands that open a table."""

import uuid
from typing import Any

from sopel_casino.chat.people import Person, Request
from sopel_casino.chat.refusal import Refusal
from sopel_casino.games.base import Game
from sopel_casino.tables import lobby, stakes
from sopel_casino.tables.change import Change
from sopel_casino.tables.model import Member, Table
from sopel_casino.tables.options import TableSettings
from sopel_casino.text import counted, listed, quoted

SOLO_LOBBY_SECONDS = 5
SOLO_MEMORY_SECONDS = 60


def open_or_join(change: Change, request: Request, game: Game[Any], usual: str) -> None:
    """`usual` is the format that the command stands for when it names none."""
    variant, amount = _read_choices(change, request, game)
    table = change.table
    if table is None:
        _open_lobby(change, request, game, variant, usual, amount)
    elif table.game is game and game.seats_opener and _asks_for(table, variant, usual):
        lobby.join(change, table, request.person, amount)
    elif table.seat_of(request.person.contact):
        raise Refusal(f"You have a seat already, for {table.format.title}.")
    else:
        raise lobby.occupied(change, table)


def deal_to_named(change: Change, request: Request, game: Game[Any], usual: str) -> None:
    """Seat the people whom the request names, and deal at once."""
    table = _new_table(change, request, game, game.choose_format(usual, change.settings))
    host, caller = change.host, request.person
    names = [name for word in request.words for name in word.rstrip(":").split(",") if name]
    with_computer = host.fold(host.nick) in map(host.fold, names)
    found = {
        name: host.by_nick(table.channel, name) or host.by_account(table.channel, name)
        for name in names
        if host.fold(name) != host.fold(host.nick)
    }
    if absent := [quoted(name) for name, person in found.items() if person is None]:
        raise Refusal(f"Nothing started: I do not see {listed(absent[:5])} in {table.channel}.")
    people = {person.contact: person for person in found.values() if person}
    if len(people) + with_computer < 2:
        people = {caller.contact: caller} | people
    if len(people) + with_computer > table.format.most:
        raise Refusal(f"Nothing started: there are only {table.format.most} seats.")
    for person in people.values():
        if lobby.held_by(change, table, person) is None:
            lobby.seat_person(change, table, person).drafted = person.contact != caller.contact
    if with_computer:
        lobby.seat_computer(change, table)
    change.say(f"{caller.nick} starts {table.format.title}.")
    lobby.deal(change, table)


def _asks_for(table: Table, variant: str | None, usual: str) -> bool:
    if variant:
        return variant == table.variant
    # Someone who wants the dealer must not be charged for a duel.
    return not (table.ante and table.game.formats[usual].against_house)


def _read_choices(change: Change, request: Request, game: Game[Any]) -> tuple[str | None, str]:
    variant, amount = None, ""
    words = [word.lower() for word in request.words]
    for place, word in enumerate(words):
        rest = [later for later in words[place:] if later not in game.formats]
        if word in game.formats and variant is None:
            variant = word
        elif stakes.names_amount(rest) and word == rest[0] and not amount:
            amount = word
        elif variant or amount:
            break
        elif word == stakes.ALL and change.settings["chips"]:
            raise Refusal(f"Nothing started. {stakes.ALL_AS_CHAT}")
        else:
            command = change.prefix + game.name
            ways = [command, *(f"{command} {name}" for name in list(game.formats)[1:])]
            if change.settings["chips"]:
                ways.append(f"{command} 50 (for chips)")
            ways.append(f"{command} help")
            raise Refusal(f"I do not know {quoted(word)}. Try {listed(ways, 'or')}.")
    return variant, amount


def _new_table(change: Change, request: Request, game: Game[Any], variant: str) -> Table:
    assert request.channel is not None
    if change.host.is_congested(request.channel):
        raise Refusal("I am still catching up with this channel. Try again in a moment.")
    person, settings = request.person, change.settings
    opener = Member(nick=person.nick, account=person.account)
    opener.follow(person)
    change.table = Table(
        id=uuid.uuid4().hex,
        channel=request.channel,
        game_name=game.name,
        variant=variant,
        settings=dict(settings),
        opener=opener,
        lobby_seconds=TableSettings.of(settings).join_seconds,
        seed=change.house.new_seed(),
        moved_at=change.now,
    )
    return change.table


def _is_playing_alone(change: Change, table: Table, opener: Person) -> bool:
    alone_at = change.house.played_alone.get((change.host.fold(table.channel), opener.contact))
    needs_company = table.ante or (table.format.fewest > 1 and not table.format.computer_fills_in)
    return (
        not needs_company and alone_at is not None and change.now - alone_at <= SOLO_MEMORY_SECONDS
    )


def _open_lobby(
    change: Change, request: Request, game: Game[Any], variant: str | None, usual: str, amount: str
) -> None:
    person = request.person
    table = _new_table(change, request, game, variant or game.choose_format(usual, change.settings))
    stake = stakes.bet(change, table.settings, person, amount) if amount else 0
    if not table.format.against_house:
        table.ante = stake
    if _is_playing_alone(change, table, person):
        table.lobby_seconds = min(table.lobby_seconds, SOLO_LOBBY_SECONDS)
    if game.seats_opener:
        stakes.set_stake(change, table, lobby.seat_person(change, table, person), stake)
    chips = ""
    if stake:
        chips = f" for {counted(stake, 'chip')} each" if table.ante else f" and bets {stake:,}"
    change.say(
        f"{person.nick} opens {table.format.title}{chips}. {lobby.invitation(change, table)}; "
        f"cards in {table.lobby_seconds} s, or {change.prefix}start."
    )
