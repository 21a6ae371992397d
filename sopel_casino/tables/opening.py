"""A new table, from the words after the command that opens it."""

from typing import Any, NamedTuple

from sopel_casino.chat.amounts import ALL, names_amount
from sopel_casino.chat.people import Person, Request
from sopel_casino.chat.refusal import Refusal
from sopel_casino.games.game import Game
from sopel_casino.options import Values
from sopel_casino.tables import dealing, lobby, seating, stakes
from sopel_casino.tables.draft import Draft
from sopel_casino.tables.model.round import Round
from sopel_casino.tables.model.seats import Member
from sopel_casino.tables.model.table import Table
from sopel_casino.tables.options import TableSettings
from sopel_casino.tables.wording import refusals
from sopel_casino.tables.wording import seating as wording

SOLO_LOBBY_SECONDS = 5
SOLO_MEMORY_SECONDS = 60


class Wish(NamedTuple):
    """The game that someone asks for."""

    game: Game[Any]
    usual: str
    """The format that the command stands for when it names none."""
    variant: str | None = None
    amount: str = ""


def read_wish(request: Request, game: Game[Any], usual: str, settings: Values) -> Wish:
    variant, amount = None, ""
    words = [word.lower() for word in request.words]
    for place, word in enumerate(words):
        rest = [later for later in words[place:] if later not in game.formats]
        if word in game.formats and variant is None:
            variant = word
        elif names_amount(rest) and word == rest[0] and not amount:
            amount = word
        elif variant or amount:
            break
        elif word == ALL and settings["chips"]:
            raise Refusal(refusals.ALL_AS_CHAT)
        else:
            raise Refusal(refusals.unknown_choice(word, game, chips=bool(settings["chips"])))
    return Wish(game, usual, variant, amount)


def new_table(channel: str, person: Person, wish: Wish, settings: Values, deal: Round) -> Table:
    opener = Member(nick=person.nick)
    opener.follow(person)
    return Table(
        id=deal.id,
        channel=channel,
        game_name=wish.game.name,
        variant=wish.variant or wish.game.choose_format(wish.usual, settings),
        settings=dict(settings),
        round=deal,
        opener=opener,
        lobby_seconds=TableSettings.of(settings).join_seconds,
    )


def open_lobby(draft: Draft, person: Person, wish: Wish, *, has_played_alone: bool) -> None:
    table, form = draft.table, draft.table.format
    stake = stakes.bet(draft, person, wish.amount) if wish.amount else 0
    if not form.against_house:
        table.ante = stake
    needs_company = table.ante or (form.fewest > 1 and not form.computer_fills_in)
    if has_played_alone and not needs_company:
        table.lobby_seconds = min(table.lobby_seconds, SOLO_LOBBY_SECONDS)
    if table.game.seats_opener:
        stakes.set_stake(draft, seating.seat_person(draft, person), stake)
    draft.news.say(wording.opens(table, person.nick, stake))


def join_if_wished(draft: Draft, person: Person, wish: Wish) -> None:
    """Someone typed an opening command at a table that is open already."""
    table = draft.table
    if table.game is wish.game and wish.game.seats_opener and _fits(table, wish):
        lobby.join(draft, person, wish.amount)
    elif table.seat_of(person.contact):
        raise Refusal(refusals.seated_for_another(table))
    else:
        raise Refusal(wording.describe(table))


def deal_to_named(draft: Draft, request: Request) -> None:
    """Seat the people whom the request names, and deal at once."""
    table, host, caller = draft.table, draft.host, request.person
    names = [name for word in request.words for name in word.rstrip(":").split(",") if name]
    with_computer = host.fold(host.nick) in map(host.fold, names)
    found = {
        name: host.by_nick(table.channel, name) or host.by_account(table.channel, name)
        for name in names
        if host.fold(name) != host.fold(host.nick)
    }
    if absent := [name for name, person in found.items() if person is None]:
        raise Refusal(refusals.not_in_channel(absent, table.channel))
    people = {person.contact: person for person in found.values() if person}
    if len(people) + with_computer < 2:
        people = {caller.contact: caller} | people
    if len(people) + with_computer > table.format.most:
        raise Refusal(refusals.too_many_named(table.format.most))
    for person in people.values():
        if seating.held_by(draft, person) is None:
            seating.seat_person(draft, person).drafted = person.contact != caller.contact
    if with_computer:
        seating.seat_computer(draft)
    draft.news.say(wording.starts(table, caller.nick))
    dealing.close_lobby(draft)


def _fits(table: Table, wish: Wish) -> bool:
    if wish.variant:
        return wish.variant == table.variant
    # Someone who wants the dealer must not be charged for a duel.
    return not (table.ante and table.game.formats[wish.usual].against_house)
