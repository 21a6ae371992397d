"""The tables in memory, kept in step with their saved rows."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from sopel_casino.app import wording
from sopel_casino.app.open_table import OpenTable, Suspension
from sopel_casino.app.results import Results
from sopel_casino.commands.context import Services
from sopel_casino.core.log import LOGGER, summary
from sopel_casino.core.messages import Obstacle
from sopel_casino.core.people import Request
from sopel_casino.core.phrases import ENGLISH, Text
from sopel_casino.store.bank import Bank
from sopel_casino.store.database import NewerDatabase
from sopel_casino.store.saved import SavedTable
from sopel_casino.store.work import unit_of_work
from sopel_casino.tables import commands, saving
from sopel_casino.tables.clocks import Clocks
from sopel_casino.tables.table import Round, Table


class Registry:
    def __init__(self, services: Services, results: Results) -> None:
        self._services = services
        self._results = results
        self._by_venue: dict[str, OpenTable] = {}
        self._unclaimed: list[OpenTable] = []
        """Loaded before the server has said how it compares names."""

    def __iter__(self) -> Iterator[OpenTable]:
        return iter([*self._by_venue.values(), *self._unclaimed])

    def addressed(self, request: Request) -> Request:
        """A private message that is meant for a channel's table counts as typed there, by a player.

        Of the sender's tables that know the command, it is for a channel's that is waiting for
        their move, else for their private one, else for the newest.
        """
        contact = request.person.contact

        def precedence(table: Table) -> tuple[bool, bool]:
            seat = table.seat_of(contact)
            is_awaited = seat and table.is_dealt and table.number(seat) in table.waiting().seats
            return bool(is_awaited and not table.guest), bool(table.guest)

        if request.channel is not None:
            return request
        theirs = [
            table
            for table in reversed([live.table for live in self])
            if any(member.contact == contact for member in table.members)
            and commands.knows(table, request)
        ]
        table = max(theirs, key=precedence, default=None)
        if table is None or table.guest:
            return request
        return replace(request, channel=table.channel, is_operator=False, is_admin=False)

    def where(self, request: Request) -> OpenTable | None:
        """The channel's table, or in private the person's own."""
        if request.channel is not None:
            return self.find(request.channel)
        person = request.person
        for live in self:
            guest = live.table.guest
            same_account = guest and guest.account and guest.account == person.account
            if guest and (guest.contact == person.contact or same_account):
                return self.find(live.table.venue)
        return None

    def find(self, venue: str) -> OpenTable | None:
        fold = self._services.host.fold
        key = fold(venue)
        for live in self._unclaimed if key not in self._by_venue else ():
            if fold(live.table.venue) == key:
                self._unclaimed.remove(live)
                self._by_venue[key] = live
                break
        return self._by_venue.get(key)

    def add(self, live: OpenTable) -> None:
        self._by_venue[self._services.host.fold(live.table.venue)] = live

    def drop(self, live: OpenTable) -> None:
        live.is_dropped = True
        self._unclaimed = [other for other in self._unclaimed if other is not live]
        self._by_venue = {key: other for key, other in self._by_venue.items() if other is not live}

    def load(self) -> None:
        """Take the database's word for which tables there are, keeping those that agree with it."""
        with self._services.database.read() as connection:
            rows = self._services.saved_tables(connection).all()
        if (newest := max((row.format for row in rows), default=0)) > saving.FORMAT:
            raise NewerDatabase(f"table format {newest}; this release knows up to {saving.FORMAT}")
        saved = {(row.id, row.revision): row for row in rows}
        for live in self:
            if saved.pop((live.table.id, live.revision), None) is None:
                self.drop(live)
        for row in saved.values():
            self._restore(row)

    def discard(self, live: OpenTable, why: Text = "") -> None:
        """Close and refund a table without asking its game anything."""
        table = live.table
        self._refund(table.id, live.revision, table.venue, why, table.round, table.players)
        self.drop(live)

    def _restore(self, row: SavedTable) -> None:
        try:
            table = saving.decode(row.body, row.format)
        except Exception as error:
            LOGGER.warning("The saved table in %s is unreadable: %s", row.channel, summary(error))
            self._refund(row.id, row.revision, row.channel, wording.UNREADABLE)
            return
        table.id, now = row.id, self._services.monotonic()
        age = max(0.0, self._services.clock() - row.saved_at)
        suspension = Suspension(now - age, Obstacle.ABSENT)
        self._unclaimed.append(
            OpenTable(table, Clocks.started(now), row.revision, row.saved_at, suspension)
        )

    def _refund(
        self,
        table_id: str,
        revision: int,
        channel: str,
        why: Text,
        proven: Round | None = None,
        players: Collection[int] = (),
    ) -> None:
        services = self._services
        with unit_of_work(services.database) as work:
            services.saved_tables(work.write()).delete(table_id, revision)
            Bank(work.write(), services.clock()).refund(table_id)
            if why:
                self._results.owe(work, channel, why, proven, players)
        if why:
            LOGGER.warning("In %s: %s", channel, ENGLISH.say(why))
