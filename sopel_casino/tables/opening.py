"""A new table: with a lobby, between named people, or in private."""

from collections.abc import Sequence
from typing import Any

from sopel_casino.core.durations import DAY
from sopel_casino.core.options import Values
from sopel_casino.core.people import Person, Request
from sopel_casino.core.phrases import Refusal, Text, _, duration, listed, ngettext, sentences
from sopel_casino.core.text import quoted
from sopel_casino.games.game import Game
from sopel_casino.tables import describing, lobby, seating, stakes
from sopel_casino.tables.change import Change
from sopel_casino.tables.options import TableSettings
from sopel_casino.tables.seats import Member
from sopel_casino.tables.series import kinds
from sopel_casino.tables.table import Round, Table, Volume
from sopel_casino.tables.wishes import Wish

SOLO_LOBBY_SECONDS = 5

_MOST_NAMES = 5


def new_table(channel: str, person: Person, wish: Wish, settings: Values, deal: Round) -> Table:
    opener = Member(nick=person.nick)
    opener.follow(person)
    variant = wish.variant or wish.game.lobby.choose_format(wish.implied, settings)
    slow = (wish.turn_seconds or DAY) if wish.is_slow else 0
    chosen = {**wish.settings, **({wish.game.lobby.turn_setting: slow} if slow else {})}
    return Table(
        id=deal.id,
        channel=channel,
        game_name=wish.game.name,
        variant=variant,
        volume=Volume.QUIET if slow else Volume.ALOUD,
        slow_seconds=slow,
        settings={**settings, **chosen},
        own_settings=chosen,
        series=kinds.chosen(
            wish.game.formats[variant], wish.target, is_tournament=wish.is_tournament
        ),
        round=deal,
        opener=opener,
        lobby_seconds=slow or TableSettings.of({**settings, **wish.settings}).join_seconds,
    )


def open_lobby(change: Change, person: Person, wish: Wish, *, has_played_alone: bool) -> None:
    table = change.table
    stake = table.series.open(change, person, wish.amount)
    if has_played_alone and not (table.needs_company or table.is_slow):
        table.lobby_seconds = min(table.lobby_seconds, SOLO_LOBBY_SECONDS)
    stakes.set_stake(change, seating.seat_person(change, person), stake)
    change.is_opening = True
    change.news.say(_opens(table, person.nick, stake))


def deal_in_private(change: Change, person: Person, wish: Wish) -> None:
    table, form = change.table, change.table.format
    if table.needs_company or table.is_slow or (wish.amount and not form.against_house):
        raise Refusal(_needs_people(wish.game))
    stake = table.series.open(change, person, wish.amount)
    table.guest = seating.new_seat(change, person)
    seat = seating.seat_person(change, person)
    stakes.set_stake(change, seat, stake)
    if wish.settings or wish.target:
        change.news.lead_with(_starts(table, person.nick))
    if stake:
        change.news.lead_with(table.series.staked(seat))
    lobby.close_lobby(change)


def join_if_wished(change: Change, person: Person, wish: Wish) -> None:
    """Someone typed an opening command at a table that is open already."""
    table = change.table
    if fits(table, wish):
        lobby.join(change, person, wish.amount)
    elif table.seat_of(person.contact):
        raise Refusal(_("You have a seat already, for {game}.", game=table.format.title))
    else:
        raise Refusal(describing.describe(table))


def deal_to_named(change: Change, request: Request) -> None:
    """Seat the people whom the request names, and deal at once."""
    table, host, caller = change.table, change.host, request.person
    names = [name for word in request.words for name in word.rstrip(":").split(",") if name]
    with_computer = host.fold(host.nick) in map(host.fold, names)
    found = {
        name: host.by_nick(table.channel, name) or host.by_account(table.channel, name)
        for name in names
        if host.fold(name) != host.fold(host.nick)
    }
    if absent := [name for name, person in found.items() if person is None]:
        raise Refusal(_not_in_channel(absent, table.channel))
    people = {person.contact: person for person in found.values() if person}
    if len(people) + with_computer < 2:
        people = {caller.contact: caller} | people
    if len(people) + with_computer > table.format.most:
        raise Refusal(_too_many_named(table.format.most))
    others = [person for person in people.values() if person.contact != caller.contact]
    unwilling = [
        person.nick
        for person in others
        if change.around.bans(table.channel, person) or not change.around.accepts_draft(person)
    ]
    if unwilling:
        raise Refusal(_not_to_be_drafted(unwilling, table.game))
    for person in people.values():
        if seating.held_by(change, person) is None:
            seating.seat_person(change, person).drafted = person.contact != caller.contact
    if with_computer:
        seating.seat_computer(change)
    change.news.say(_starts(table, caller.nick))
    lobby.close_lobby(change)


def fits(table: Table, wish: Wish) -> bool:
    if wish.is_new or table.game is not wish.game:
        return False
    if wish.turn_seconds not in (0, table.slow_seconds):
        return False
    if wish.is_tournament:
        return isinstance(table.series, kinds.tournament_of(wish.game))
    if wish.target and table.series.afresh() != kinds.chosen(table.format, wish.target):
        return False
    if not all(table.settings[name] == value for name, value in wish.settings.items()):
        return False
    if wish.variant:
        return wish.variant == table.variant
    # Someone who wants the dealer must not be charged for a duel.
    return not (table.ante and table.game.formats[wish.usual].against_house)


def _needs_people(game: Game[Any]) -> Text:
    return _(
        "That takes other people, so it is for a channel. Here, {prefix}{command} alone deals at "
        "once.",
        command=game.name,
    )


def _not_in_channel(names: Sequence[str], channel: str) -> Text:
    return _(
        "Nothing started: I do not see {names} in {channel}.",
        names=listed(map(quoted, names[:_MOST_NAMES])),
        channel=channel,
    )


def _too_many_named(seats: int) -> Text:
    return ngettext(
        "Nothing started: there is only {n} seat.",
        "Nothing started: there are only {n} seats.",
        seats,
    )


def _not_to_be_drafted(names: Sequence[str], game: Game[Any]) -> Text:
    # TRANSLATORS: They have asked not to be seated by others.
    return _(
        "Nothing started: I do not deal in {names} unasked. {prefix}{command} opens a lobby.",
        names=listed(names),
        command=game.name,
    )


def _opens(table: Table, nick: str, stake: int) -> Text:
    game = describing.title(table)
    if table.ante:
        news: Text = ngettext(
            "{nick} opens {game} for {n} chip each.",
            "{nick} opens {game} for {n} chips each.",
            stake,
            nick=nick,
            game=game,
        )
    elif stake:
        news = table.series.opened_with(nick, game, stake)
    else:
        # TRANSLATORS: {game} is a title: "UNO (classic rules)", "a blackjack duel".
        news = _("{nick} opens {game}.", nick=nick, game=game)
    how = _(
        "Type {join} to join; cards in {time}, or {prefix}start.",
        join=table.how_to_join,
        time=duration(table.lobby_seconds),
    )
    return sentences(news, how)


def _starts(table: Table, nick: str) -> Text:
    return _("{nick} starts {game}.", nick=nick, game=describing.title(table))
