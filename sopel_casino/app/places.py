"""Room for tables, and one seat for each person.

A channel has `tables_per_channel` places. A resting table keeps its place for `again`, until a new
table needs it or plays the same game. Slow games take none, and are counted apart. A person sits at
one live table in a channel, and beside that in one slow game.
"""

from sopel_casino.app import wording
from sopel_casino.app.choosing import is_among
from sopel_casino.app.commit import Commit
from sopel_casino.app.registry import OpenTable, Registry
from sopel_casino.core.people import Person
from sopel_casino.core.phrases import Refusal, _
from sopel_casino.tables import describing, opening
from sopel_casino.tables.seats import Seat
from sopel_casino.tables.table import Cue, Phase, Table, Volume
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
        is_only = len(playing) == 1
        raise Refusal(describing.describe(playing[0]) if is_only else wording.no_room(playing))
    resting = [live for live in here if not live.table.is_open]
    resting.sort(key=lambda live: -live.table.waits_since)
    staying = [live for live in resting if table.is_slow or live.table.game is not table.game]
    for live in set(resting) - set(staying[: most - len(playing) - 1]):
        commit.discard(live)


def keep_to_one_seat(commit: Commit, registry: Registry, live: OpenTable) -> None:
    """Whoever has just sat down or joined the list waits nowhere else. Refuses a second seat."""
    table, before = commit.change(live).table, live.table if live.revision else None
    if table.guest or table.volume is Volume.SILENT:
        return
    known = {seat.player_id for seat in _claims(before)} if before else set()
    for seat in _claims(table):
        if seat.player_id in known:
            continue
        for other in registry if table.is_slow else registry.at(table.channel):
            is_rival = other is not live and other.table.is_slow == table.is_slow
            if is_rival and other not in commit.discarded:
                _withdraw(commit, other, seat)


def _withdraw(commit: Commit, live: OpenTable, seat: Seat) -> None:
    def is_same(other: Seat) -> bool:
        return other.contact == seat.contact or other.player_id == seat.player_id

    table = commit.change(live).table if live in commit.parts else live.table
    if any(map(is_same, table.people)):
        raise Refusal(wording.seated_elsewhere(seat.nick, table))
    if not any(map(is_same, (*table.expected, *table.queue))):
        return
    change = commit.change(live)
    table = change.table
    for waiting in filter(is_same, table.queue):
        change.news.tell(waiting, _("You are off the list."))
    table.expected = [other for other in table.expected if not is_same(other)]
    table.queue = [other for other in table.queue if not is_same(other)]
    if table.phase is Phase.RESTING and not table.awaited_back:
        table.enter(Cue.CLOSE)


def _takes_a_list(table: Table) -> bool:
    return table.takes_place and table.series.has_next_game


def _claims(table: Table) -> list[Seat]:
    return [*table.people, *table.queue]


def _is_alike(one: Table, other: Table) -> bool:
    return one.is_slow if other.is_slow else one.takes_place
