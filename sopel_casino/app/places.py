"""Room for tables, and one seat for each person.

A channel has `tables_per_channel` places. A resting table keeps its place for `again`, until a new
table needs it or plays the same game. Slow games take none, and are counted apart. A person sits at
one live table in a channel, and beside that in one slow game.
"""

from collections.abc import Sequence

from sopel_casino.app.choosing import is_among
from sopel_casino.app.commit import Commit
from sopel_casino.app.registry import OpenTable, Registry
from sopel_casino.core.people import Person
from sopel_casino.core.phrases import Refusal, Text, _, sections
from sopel_casino.tables import describing, opening
from sopel_casino.tables.seats import Exit, Seat
from sopel_casino.tables.table import Cue, Phase, Table
from sopel_casino.tables.wishes import Wish

MOST_SLOW_GAMES = 10
"""In one channel."""


def table_for(registry: Registry, channel: str, person: Person, wish: Wish) -> OpenTable | None:
    """Where a game's name takes its sender: their own table, or one with that game."""
    tables = sorted(registry.at(channel), key=lambda live: -live.table.waits_since)
    alike = [live for live in tables if live.table.is_open and live.table.is_slow == wish.is_slow]
    if own := [live for live in alike if is_among(person, live.table.people)]:
        return own[0]
    fitting = [
        live
        for live in alike
        if opening.fits(live.table, wish)
        and (live.table.phase is Phase.LOBBY or _takes_a_list(live.table))
    ]
    return min(fitting, key=lambda live: live.table.is_under_way, default=None)


def make_room(commit: Commit, registry: Registry, table: Table) -> None:
    """For a channel's new table, or else refuse."""
    here = [live for live in registry.at(table.channel) if _is_alike(live.table, table)]
    playing = [live.table for live in here if live.table.is_open]
    most = MOST_SLOW_GAMES if table.is_slow else table.rules.tables_per_channel
    if len(playing) >= most:
        if len(playing) == 1:
            raise Refusal(describing.describe(playing[0]))
        no_room = _("There is no room for another table. Join one, or wait.")
        raise Refusal(sections(no_room, describing.listing(playing)))
    resting = [live for live in here if not live.table.is_open]
    resting.sort(key=lambda live: -live.table.waits_since)
    staying = [live for live in resting if table.is_slow or live.table.game is not table.game]
    for live in set(resting) - set(staying[: most - len(playing) - 1]):
        commit.discard(live)


def keep_to_one_seat(commit: Commit, registry: Registry, live: OpenTable) -> None:
    """Whoever has just sat down or joined the list waits nowhere else. Refuses a second seat."""
    table = commit.change(live).table
    known = {seat.player_id for seat in _claims(live.table)} if live.revision else set()
    newcomers = [seat for seat in _claims(table) if seat.player_id not in known]
    if not newcomers or table.guest or table.part_of:
        return
    for other in _rivals(commit, registry, table):
        if twice := _shared(newcomers, _seated(other.table)):
            raise Refusal(_seated_elsewhere(twice[0].nick, other.table))
    take_off_lists(commit, registry, table)


def take_off_lists(commit: Commit, registry: Registry, table: Table) -> None:
    """No other table goes on waiting for this one's people."""
    people = _claims(table)
    for live in _rivals(commit, registry, table):
        if gone := _shared([*live.table.expected, *live.table.queue], people):
            change = commit.change(live)
            other = change.table
            for seat in _shared(other.queue, gone):
                change.news.tell(seat, _("You are off the list."))
            other.expected = [seat for seat in other.expected if not _shared([seat], gone)]
            other.queue = [seat for seat in other.queue if not _shared([seat], gone)]
            if other.phase is Phase.RESTING and not other.awaited_back:
                other.enter(Cue.CLOSE)


def _rivals(commit: Commit, registry: Registry, table: Table) -> list[OpenTable]:
    """The tables where someone at this one may not sit as well."""
    return [
        live
        for live in (registry if table.is_slow else registry.at(table.channel))
        if _is_alike(live.table, table) and live.table.id != table.id
        if live not in commit.discarded
    ]


def _shared(seats: Sequence[Seat], others: Sequence[Seat]) -> list[Seat]:
    """Those of `seats` whose person is also among the others, by any sign that a table goes by."""
    return [seat for seat in seats if any(_is_same_person(seat, other) for other in others)]


def _is_same_person(one: Seat, other: Seat) -> bool:
    return not one.computer and (
        one.player_id == other.player_id
        or (one.contact is not None and one.contact == other.contact)
        or (one.nick, one.userhost) == (other.nick, other.userhost)
    )


def _takes_a_list(table: Table) -> bool:
    return table.takes_place and table.series.has_next_game


def _seated(table: Table) -> list[Seat]:
    """A tournament's entrants count between its heats too."""
    return [*table.people, *(seat for seat in table.seats if seat.exit is Exit.ELSEWHERE)]


def _claims(table: Table) -> list[Seat]:
    return [*_seated(table), *table.queue]


def _is_alike(one: Table, other: Table) -> bool:
    return one.is_slow if other.is_slow else one.takes_place


def _seated_elsewhere(nick: str, table: Table) -> Text:
    if table.is_slow:
        return _("{nick} has a slow game already, in {channel}.", nick=nick, channel=table.channel)
    return _("{nick} has a seat already, at {table}.", nick=nick, table=describing.label(table))
