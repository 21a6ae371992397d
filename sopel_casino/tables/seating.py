"""Giving out seats, and taking them back before the deal."""

from itertools import chain, count

from sopel_casino.core.bridged import is_bridged
from sopel_casino.core.people import Person
from sopel_casino.core.phrases import Refusal, Text, _, ngettext
from sopel_casino.tables import stakes
from sopel_casino.tables.change import Change
from sopel_casino.tables.seats import Seat

_FILL_IN = "fixed"
COMPUTER_NAMES = ("Ada", "Bix", "Cleo", "Dot", "Enzo", "Fitz", "Gus", "Hal", "Ivy", "Juno", "Kit")


def held_by(change: Change, person: Person) -> Seat | None:
    """The seat, even a vacated one, of this person under any nick or connection."""
    change.books.enrol(person)  # joins the records of nicks that have become aliases
    for seat in change.table.seats:
        if seat.contact == person.contact:
            return seat
        # A leaver's cards are not for whoever takes their nick.
        could_be = not seat.left or person.account or seat.userhost == person.userhost
        if could_be and not seat.computer and change.books.is_same_record(person, seat.player_id):
            return seat
    return None


def seats_of(change: Change, person: Person) -> list[Seat]:
    """Those, vacated or not, that the person may be playing from this or another connection."""
    return [
        seat
        for seat in change.table.seats
        if seat.contact == person.contact
        or (seat.userhost and seat.userhost == person.userhost)
        or (not seat.computer and change.books.is_same_record(person, seat.player_id))
    ]


def new_seat(change: Change, person: Person) -> Seat:
    form = change.table.format
    if form.hides_hands and is_bridged(person) and not change.host.can_reach(person.contact):
        raise Refusal(needs_browser(form.title))
    seat = Seat(nick=person.nick, player_id=change.books.enrol(person))
    seat.follow(person)
    return seat


def seat_person(change: Change, person: Person) -> Seat:
    table = change.table
    table.stop_awaiting(person.contact)
    table.seats.append(new_seat(change, person))
    return table.seats[-1]


def seat_computer(change: Change, level: str = "") -> Seat:
    table = change.table
    usual = table.settings["ai_level"] if table.game.lobby.computer_levels else _FILL_IN
    taken = {seat.suffix for seat in table.seats if seat.computer}
    suffix = next(s for s in chain([""], (f"#{n}" for n in count(2))) if s not in taken)
    seat = Seat(nick=_free_name(change), suffix=suffix, computer=level or str(usual))
    table.seats.append(seat)
    return seat


def rename_namesakes(change: Change) -> None:
    """A computer gives up its name to a person who brings it to the table."""
    table, fold = change.table, change.host.fold
    people = {fold(seat.nick) for seat in table.seats if not seat.computer}
    for seat in table.seats:
        if seat.computer and fold(seat.nick) in people:
            old, seat.nick = seat.nick, _free_name(change)
            change.news.say(_("The computer {old} is now called {new}.", old=old, new=seat.nick))


def _free_name(change: Change) -> str:
    """One that is nobody's at the table or in the channel, whom it would alert on every turn."""
    table, host = change.table, change.host
    taken = {host.fold(host.nick), *(host.fold(seat.nick) for seat in table.seats)}
    names = chain(COMPUTER_NAMES, (f"{COMPUTER_NAMES[0]}#{n}" for n in count(2)))
    return next(n for n in names if not (host.fold(n) in taken or host.by_nick(table.channel, n)))


def unseat(change: Change, seat: Seat) -> None:
    """The stake goes back."""
    table = change.table
    stakes.set_stake(change, seat, 0)
    table.vacate(seat)
    del table.seats[table.number(seat)]


def needs_browser(game: Text) -> Text:
    # TRANSLATORS: A bridge joins the channel to Discord, Matrix or Telegram.
    return _(
        "From a bridge, {game} needs the browser for your hand, and that is off here. "
        "{prefix}blackjack and {prefix}poker work.",
        game=game,
    )


def same_record(name: str) -> Text:
    # TRANSLATORS: A record is a player's scores and wallet: two nicks may share one.
    return _("That seat is taken by {name}, who plays for the same record.", name=name)


def table_full(seats: int) -> Text:
    return ngettext(
        "The {n} seat is taken. Join the next game.",
        "All {n} seats are taken. Join the next game.",
        seats,
    )
