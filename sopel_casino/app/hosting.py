"""Running tournaments: their tables within each commit, and their timetable on each tick.

`follow` sees every commit before it is saved. Where that has changed a heat, or concerns a
tournament whose heats are playing, all that tournament's tables join the commit as a `Floor`.
"""

from collections.abc import Callable
from functools import partial
from math import inf

from sopel_casino.app import places
from sopel_casino.app.commit import Commit, Committer
from sopel_casino.app.registry import OpenTable, Registry
from sopel_casino.app.results import Results
from sopel_casino.app.speaker import Speaker
from sopel_casino.commands.context import Services
from sopel_casino.core.messages import Line
from sopel_casino.core.people import Request
from sopel_casino.core.phrases import Text, _
from sopel_casino.games.catalog import GAMES
from sopel_casino.store.database import CACHE_SECONDS
from sopel_casino.store.timetable import Schedule
from sopel_casino.tables import opening
from sopel_casino.tables.change import Change, Surroundings
from sopel_casino.tables.clocks import Clocks
from sopel_casino.tables.series.by_places import ByPlaces
from sopel_casino.tables.table import Phase, Table
from sopel_casino.tournaments import (
    balancing,
    commands,
    floor,
    rounds,
    standings,
    timetable,
    wishes,
)


class Hosting:
    def __init__(
        self,
        services: Services,
        registry: Registry,
        committer: Committer,
        surroundings: Surroundings,
        results: Results,
        speaker: Speaker,
    ) -> None:
        self._services = services
        self._registry = registry
        self._committer = committer
        self._surroundings = surroundings
        self._results = results
        self._speaker = speaker
        self._looks_at = -inf
        """When the timetable is next read, so that most ticks cost no query."""

    def follow(self, commit: Commit) -> None:
        concerned = set()
        for live, part in list(commit.parts.items()):
            table = part.change.table
            if standings.is_at_the_heats(table):
                concerned.add(table.id)
            elif table.part_of and self._registry.get(table.part_of) is None:
                if table.phase is not Phase.CLOSED:
                    floor.close(part.change)
            elif table.part_of and floor.is_news(live.table, table):
                concerned.add(table.part_of)
        for own_id in concerned:
            known = {*commit.parts, *self._registry}
            own = commit.change(next(live for live in known if live.table.id == own_id))
            heats = [commit.change(live) for live in self._registry if live.table.part_of == own_id]
            direct = rounds.direct if isinstance(own.table.series, ByPlaces) else balancing.direct
            floor.Floor(own, heats, partial(self._open, commit)).run(direct)

    def note(self, request: Request) -> None:
        if commands.in_full(request).verb == commands.TOURNAMENT.name:
            self._looks_at = -inf  # it may have scheduled one

    def tick(self) -> None:
        """Raises `Unavailable`."""
        services, now = self._services, self._services.clock()
        if now < self._looks_at:
            return
        with services.database.read() as connection:
            upcoming = services.timetable(connection).upcoming()
        for one in upcoming:
            if now > one.starts_at + timetable.LATEST_SECONDS:
                self._once(one, partial(self._give_up, why=_("I could not be here for it.")))
            elif now >= one.due_at and not services.host.obstacle_in(one.channel):
                self._once(one, self._start if now >= one.starts_at else self._remind)
        self._looks_at = min([now + CACHE_SECONDS, *(one.due_at for one in upcoming)])

    def _once(self, one: Schedule, act: Callable[[Commit, Schedule], None]) -> None:
        """Unless it has changed since it was read, as by `rename-channel`."""
        with self._committer.commit() as commit:
            stored = self._services.timetable(commit.work.write())
            if one in stored.upcoming(one.channel):
                act(commit, one)

    def _remind(self, commit: Commit, one: Schedule) -> None:
        text = timetable.remind(self._services, commit.work.write(), one)
        settings = self._services.preferences.settings(one.channel)
        if not timetable.obstacle(self._services, one):
            announce = partial(self._speaker.announce, one.channel, [Line(text)], settings)
            commit.work.after_commit.append(announce)

    def _start(self, commit: Commit, one: Schedule) -> None:
        services, connection = self._services, commit.work.write()
        tables = (live.table for live in self._registry.at(one.channel))
        busy = [seat for t in tables if t.takes_place or t.part_of for seat in t.people]
        people = timetable.present(services, connection, one, busy)
        if why := timetable.obstacle(services, one) or timetable.too_few(one, len(people)):
            self._give_up(commit, one, why)
            return
        settings, deal = services.preferences.settings(one.channel), self._surroundings.new_round()
        wish = wishes.for_a_table(GAMES[one.game], one.entry, settings)
        table = opening.new_table(one.channel, next(iter(people.values())), wish, settings, deal)
        table.id, table.opener = one.id, None
        timetable.start(services, connection, one, self._open(commit, table), people)
        places.take_off_lists(commit, self._registry, table)

    def _give_up(self, commit: Commit, one: Schedule, why: Text) -> None:
        text = timetable.give_up(self._services, commit.work.write(), one, why)
        self._results.owe(commit.work, one.channel, text)

    def _open(self, commit: Commit, table: Table) -> Change:
        return commit.change(OpenTable(table, Clocks.started(self._services.monotonic())))
