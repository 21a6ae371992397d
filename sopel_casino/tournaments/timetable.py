"""Scheduled tournaments, from the first entry to the start.

An entry is paid on signing up. Shortly before the start the channel is reminded, by name. At the
start, whoever is there and at no other table is seated, and everyone else has their entry back.
One that cannot start on time is refunded. Either way, a weekly one is then scheduled again.
"""

import uuid
from collections.abc import Sequence
from math import ceil

from sqlalchemy.engine import Connection

from sopel_casino.commands.context import Context, Services
from sopel_casino.commands.wallets import WalletUser
from sopel_casino.core.bridged import is_bridged
from sopel_casino.core.messages import Line
from sopel_casino.core.people import Person
from sopel_casino.core.phrases import Refusal, Text, _, duration, listed, ngettext, sentences
from sopel_casino.core.text import quoted
from sopel_casino.games.catalog import GAMES
from sopel_casino.store.timetable import Schedule, SignUp
from sopel_casino.tables import banning, lobby, seating, stakes
from sopel_casino.tables.change import Change
from sopel_casino.tables.options import TableSettings
from sopel_casino.tables.seats import Seat
from sopel_casino.tables.series import kinds
from sopel_casino.tournaments import times, wishes

MOST_SCHEDULES = 5
"""In one channel."""
REMINDER_SECONDS = 600
"""Before the start, or halfway there if it was scheduled at shorter notice."""
LATEST_SECONDS = 300
"""How late one may start. After that, people have stopped waiting."""

# TRANSLATORS: Keep `tournament uno`.
NONE_HERE = _("No tournament is open or scheduled. {prefix}tournament uno opens one.")


# Commands


def schedule(context: Context, asked: wishes.Proposal) -> None:
    services, channel = context.services, context.channel
    if not context.request.can_moderate:
        raise Refusal(
            _("Only an operator or an admin can schedule one. Without a time, it opens now.")
        )
    start = times.read(asked.when, services.policy.calendar, context.now)
    if asked.entry:
        stakes.check_limits(TableSettings.of(context.settings()), asked.entry)
    timetable = services.timetable(context.work.write())
    others = timetable.upcoming(channel)
    if clash := next((other for other in others if other.starts_at == start.at), None):
        raise Refusal(sentences(_("That time is taken."), _described(context, clash)))
    if len(others) >= MOST_SCHEDULES:
        raise Refusal(
            # TRANSLATORS: Keep `tournament cancel`.
            _(
                "Nothing is scheduled: a channel has at most {n}. {prefix}tournament cancel makes "
                "room.",
                n=MOST_SCHEDULES,
            )
        )
    new = _starting(
        Schedule("", channel, asked.game.name, asked.entry, 0, 0, None), start, context.now
    )
    timetable.add(new)
    context.confirm(sentences(_described(context, new), _how_to_enter(context, new, others)))


def enter(context: Context) -> None:
    services, person, connection = context.services, context.request.person, context.work.write()
    timetable, chosen = services.timetable(connection), _meant(context)[0]
    if services.bans.on(chosen.channel, person):
        raise banning.Banned(chosen.channel)
    if why := obstacle(services, chosen):
        raise Refusal(why)
    if is_bridged(person) and not services.host.can_reach(person.contact):
        raise Refusal(seating.needs_browser(GAMES[chosen.game].title))
    player, entered = context.enrol(person).id, timetable.signed_up(chosen)
    if _own_entries(context, chosen):
        raise Refusal(sentences(_("You have entered already."), _described(context, chosen)))
    if len(entered) >= _field(chosen)[-1]:
        raise Refusal(_("That tournament is full."))
    if chosen.entry:
        if not services.policy.may_use_chips(person):
            raise Refusal(stakes.needs_account(person.nick))
        least = TableSettings.of(context.settings()).min_bet
        wallet = WalletUser(services, connection, context.now, person, player)
        wallet.stake(chosen.id, chosen.entry, least)
    timetable.sign_up(chosen, SignUp(player, person.nick, person.account, person.userhost))
    then = _("Be in the channel then, and at no other table; {prefix}withdraw takes you out.")
    _confirm_privately(context, sentences(_("You are in."), _described(context, chosen), then))


def withdraw(context: Context) -> bool:
    """Whether they had entered one."""
    services, connection = context.services, context.work.write()
    for chosen in _meant(context):
        if own := _own_entries(context, chosen):
            for entry in own:
                _refund(services, connection, chosen, entry)
                services.timetable(connection).strike(chosen, entry)
            back = _("Your entry goes back.") if chosen.entry else ""
            when = times.spelled(services.policy.calendar, chosen.starts_at)
            news = _("You are out of the tournament on {when}.", when=when)
            _confirm_privately(context, sentences(news, back))
            return True
    return False


def cancel(context: Context) -> None:
    """A weekly one for good."""
    services, connection, chosen = context.services, context.work.write(), _meant(context)[0]
    timetable = services.timetable(connection)
    back = _("Entries go back.") if chosen.entry and timetable.signed_up(chosen) else ""
    services.bank(connection, context.now).refund(chosen.id)
    timetable.remove(chosen)
    weekly = _("So are those of the weeks after.") if chosen.weekly is not None else ""
    context.confirm(sentences(_called_off(services, chosen), weekly, back))


def what_is_next(context: Context) -> list[Text]:
    with context.work.read() as connection:
        timetable = context.services.timetable(connection)
        upcoming = timetable.upcoming(context.channel)
        return [
            sentences(
                _described(context, one),
                ngettext("{n} has entered.", "{n} have entered.", len(timetable.signed_up(one))),
                _how_to_enter(context, one, upcoming),
            )
            for one in upcoming
        ]


def _meant(context: Context) -> list[Schedule]:
    """Those that fit any game and any weekday among the words, the soonest first."""
    upcoming = context.services.timetable(context.work.write()).upcoming(context.channel)
    if not upcoming:
        raise Refusal(NONE_HERE)
    for word in map(str.lower, context.request.words):
        upcoming = [one for one in upcoming if _fits(context, one, word)]
        if not upcoming:
            raise Refusal(
                # TRANSLATORS: Keep `uno` `friday`.
                _(
                    "No scheduled tournament fits {word}. Name its game or its weekday, like uno "
                    "or friday; {prefix}tournament lists them.",
                    word=quoted(word),
                )
            )
    return upcoming


def _fits(context: Context, one: Schedule, word: str) -> bool:
    local = context.services.policy.calendar.local(one.starts_at)
    return (
        wishes.NAMED.get(word) is GAMES[one.game]
        or times.WEEKDAYS.get(word) == local.weekday()
        or word in (f"{local:%H:%M}", f"{local:%Y-%m-%d}", str(one.entry), "tournament")
    )


def _how_to_enter(context: Context, one: Schedule, others: Sequence[Schedule]) -> Text:
    """With the fewest words that tell it from those before it."""
    local = context.services.policy.calendar.local(one.starts_at)
    sooner = [other for other in others if other.starts_at < one.starts_at]
    choices = [[], [one.game], [times.NAMES[local.weekday()]], [f"{local:%Y-%m-%d}"]]
    words = next(
        (
            choice
            for choice in choices
            if not any(all(_fits(context, other, word) for word in choice) for other in sooner)
        ),
        [f"{local:%Y-%m-%d}", f"{local:%H:%M}"],
    )
    return _("{prefix}{command} signs you up.", command=" ".join(["enter", *words]))


def _own_entries(context: Context, chosen: Schedule) -> list[SignUp]:
    """Several after a merge. Someone who has only taken an entrant's nick cannot withdraw them."""
    services, person, connection = context.services, context.request.person, context.work.write()
    entered = services.timetable(connection).signed_up(chosen)
    player, players = context.enrol(person).id, services.players(connection)
    of_record = [one for one in entered if players.current(one.player_id) == player]
    own = [one for one in of_record if _is_entrant(services, connection, person, one)]
    if of_record and not own:
        raise Refusal(seating.same_record(of_record[0].nick))
    return own


def _confirm_privately(context: Context, text: Text) -> None:
    context.confirmations.append(Line(text, context.request.person))


def _described(context: Context, one: Schedule) -> Text:
    news = _(
        "The {game} tournament starts on {when}, in {time}.",
        game=GAMES[one.game].title,
        when=times.spelled(context.services.policy.calendar, one.starts_at),
        time=duration(one.starts_at - context.now),
    )
    weekly = _("It is held every week.") if one.weekly is not None else ""
    return sentences(news, weekly, _price(one))


def _called_off(services: Services, one: Schedule) -> Text:
    game, when = GAMES[one.game].title, times.spelled(services.policy.calendar, one.starts_at)
    return _("The {game} tournament on {when} is called off.", game=game, when=when)


def _price(one: Schedule) -> Text:
    return ngettext("Entry is {n} chip.", "Entry is {n} chips.", one.entry) if one.entry else ""


# As time passes


def remind(services: Services, connection: Connection, one: Schedule) -> Text:
    timetable = services.timetable(connection)
    timetable.note_reminder(one)
    left = one.starts_at - services.clock()
    soon = _(
        "The {game} tournament starts in {time}.",
        game=GAMES[one.game].title,
        time=duration(round(left, -1) or ceil(left)),
    )
    nicks = [
        (_present(services, connection, one, entry) or entry).nick
        for entry in timetable.signed_up(one)
    ]
    entered = _("Entered: {names}.", names=listed(nicks)) if nicks else ""
    return sentences(soon, _price(one), _("{prefix}enter signs you up."), entered)


def present(
    services: Services, connection: Connection, one: Schedule, busy: Sequence[Seat]
) -> dict[SignUp, Person]:
    """Those who can play. `busy` are the seats at the channel's other tables."""
    players, found = services.players(connection), {}
    taken = {players.current(seat.player_id) for seat in busy}
    for entry in services.timetable(connection).signed_up(one):
        person = _present(services, connection, one, entry)
        player = players.current(entry.player_id)
        if person is None or player in taken or services.bans.on(one.channel, person):
            continue
        if any(seat.contact == person.contact for seat in busy):  # under another record
            continue
        if not is_bridged(person) or services.host.can_reach(person.contact):
            found[entry] = person
            taken.add(player)
    return found


def obstacle(services: Services, one: Schedule) -> Text:
    """What the channel has switched off since it was scheduled, if that rules it out."""
    preferences = services.preferences
    if not (services.serves(one.channel) and preferences.is_on(one.channel, one.game)):
        return _("The game is switched off.")
    if one.entry and not preferences.settings(one.channel)["chips"]:
        return _("Chips are switched off.")
    return ""


def too_few(one: Schedule, people: int) -> Text:
    return _("It takes {n} players.", n=_field(one)[0]) if people < _field(one)[0] else ""


def start(
    services: Services,
    connection: Connection,
    one: Schedule,
    change: Change,
    people: dict[SignUp, Person],
) -> None:
    """At its new table, which has the schedule's id and so its stakes."""
    change.table.ante = one.entry
    for person in people.values():
        seating.seat_person(change, person).stake = one.entry
    absent = [e for e in services.timetable(connection).signed_up(one) if e not in people]
    for entry in absent:
        _refund(services, connection, one, entry)
    change.news.lead_with(_("The {game} tournament starts.", game=change.table.game.title))
    if names := listed(entry.nick for entry in absent):
        left_out = _("Left out, as they are away or at another table: {names}.", names=names)
        change.news.lead_with(sentences(left_out, _("Their entries go back.") if one.entry else ""))
    _move_on(services, connection, one)
    lobby.close_lobby(change)


def give_up(services: Services, connection: Connection, one: Schedule, why: Text) -> Text:
    """Returns what to tell the channel."""
    has_entries = one.entry and services.timetable(connection).signed_up(one)
    services.bank(connection, services.clock()).refund(one.id)
    calendar, again = services.policy.calendar, _move_on(services, connection, one)
    return sentences(
        _called_off(services, one),
        why,
        _("Entries go back.") if has_entries else "",
        _("The next is on {when}.", when=times.spelled(calendar, again.starts_at)) if again else "",
    )


def _move_on(services: Services, connection: Connection, one: Schedule) -> Schedule | None:
    timetable, now = services.timetable(connection), services.clock()
    timetable.remove(one)
    if one.weekly is None:
        return None
    at = times.next_weekly(one.weekly, services.policy.calendar, now)
    again = _starting(one, times.Start(at, one.weekly), now)
    timetable.add(again)
    return again


def _starting(like: Schedule, start: times.Start, now: float) -> Schedule:
    reminds_at = start.at - min(REMINDER_SECONDS, (start.at - int(now)) // 2)
    return like._replace(
        id=uuid.uuid4().hex, starts_at=start.at, reminds_at=reminds_at, weekly=start.weekly
    )


def _present(
    services: Services, connection: Connection, one: Schedule, entry: SignUp
) -> Person | None:
    """They may have changed their nick, connected again or logged in since they entered."""
    host, channel = services.host, one.channel
    alike = (
        host.recall(channel, entry),
        host.by_account(channel, entry.account) if entry.account else None,
        host.by_nick(channel, entry.nick),
        *(member for member in host.members(channel) if member.userhost == entry.userhost),
    )
    return next((p for p in alike if p and _is_entrant(services, connection, p, entry)), None)


def _is_entrant(services: Services, connection: Connection, person: Person, entry: SignUp) -> bool:
    players = services.players(connection)
    record, own = players.current(entry.player_id), players.find(person.nick, person.account)
    if own is None or own.id != record:
        return False
    return person.userhost == entry.userhost or players.is_owner(person, record)


def _refund(services: Services, connection: Connection, one: Schedule, entry: SignUp) -> None:
    if one.entry:
        player = services.players(connection).current(entry.player_id)
        services.bank(connection, services.clock()).stake(one.id, player, -one.entry)


def _field(one: Schedule) -> range:
    return kinds.tournament_of(GAMES[one.game]).field
