"""A new table: with a lobby, between named people, or in private."""

from sopel_casino.core.options import Values
from sopel_casino.core.people import Person, Request
from sopel_casino.core.phrases import Refusal
from sopel_casino.tables import dealing, lobby, seating, stakes
from sopel_casino.tables.draft import Draft
from sopel_casino.tables.model.round import Round
from sopel_casino.tables.model.seats import Member
from sopel_casino.tables.model.series import Match, OnRequest
from sopel_casino.tables.model.table import Table
from sopel_casino.tables.options import TableSettings
from sopel_casino.tables.wishes import Wish
from sopel_casino.tables.wording import refusals
from sopel_casino.tables.wording import seating as wording

SOLO_LOBBY_SECONDS = 5


def new_table(channel: str, person: Person, wish: Wish, settings: Values, deal: Round) -> Table:
    opener = Member(nick=person.nick)
    opener.follow(person)
    return Table(
        id=deal.id,
        channel=channel,
        game_name=wish.game.name,
        variant=wish.variant or wish.game.choose_format(wish.implied, settings),
        settings={**settings, **wish.settings},
        own_settings=dict(wish.settings),
        series=Match(wish.target) if wish.target else OnRequest(),
        round=deal,
        opener=opener,
        lobby_seconds=TableSettings.of(settings).join_seconds,
    )


def open_lobby(draft: Draft, person: Person, wish: Wish, *, has_played_alone: bool) -> None:
    table, stake = draft.table, stakes.opening_stake(draft, person, wish.amount)
    if has_played_alone and not table.needs_company:
        table.lobby_seconds = min(table.lobby_seconds, SOLO_LOBBY_SECONDS)
    if table.game.seats_opener:
        stakes.set_stake(draft, seating.seat_person(draft, person), stake)
    draft.is_opening = True
    draft.news.say(wording.opens(table, person.nick, stake))


def deal_in_private(draft: Draft, person: Person, wish: Wish) -> None:
    table, form = draft.table, draft.table.format
    if table.needs_company or (wish.amount and not form.against_house):
        raise Refusal(refusals.needs_people(wish.game))
    stake = stakes.bet(draft, person, wish.amount) if wish.amount else 0
    table.guest = seating.new_seat(draft, person)
    seat = seating.seat_person(draft, person)
    stakes.set_stake(draft, seat, stake)
    if wish.settings or wish.target:
        draft.news.lead_with(wording.starts(table, person.nick))
    if stake:
        draft.news.lead_with(wording.bets(table, seat))
    dealing.close_lobby(draft)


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
    others = [person for person in people.values() if person.contact != caller.contact]
    unwilling = [
        person.nick
        for person in others
        if draft.venue.bans(table.channel, person) or not draft.venue.accepts_draft(person)
    ]
    if unwilling:
        raise Refusal(refusals.not_to_be_drafted(unwilling, table.game))
    for person in people.values():
        if seating.held_by(draft, person) is None:
            seating.seat_person(draft, person).drafted = person.contact != caller.contact
    if with_computer:
        seating.seat_computer(draft)
    draft.news.say(wording.starts(table, caller.nick))
    dealing.close_lobby(draft)


def _fits(table: Table, wish: Wish) -> bool:
    if wish.target and not (isinstance(table.series, Match) and table.series.target == wish.target):
        return False
    if not all(table.settings[name] == value for name, value in wish.settings.items()):
        return False
    if wish.variant:
        return wish.variant == table.variant
    # Someone who wants the dealer must not be charged for a duel.
    return not (table.ante and table.game.formats[wish.usual].against_house)
