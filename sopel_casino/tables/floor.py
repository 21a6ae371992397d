"""The tables in memory, kept in step with their saved rows."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from sopel_casino.log import LOGGER
from sopel_casino.store.bank import Bank
from sopel_casino.store.database import NewerDatabase
from sopel_casino.store.saved import SavedTable, SavedTables
from sopel_casino.tables import model
from sopel_casino.tables.change import Change
from sopel_casino.tables.clock import Countdown
from sopel_casino.tables.house import House
from sopel_casino.tables.model import Table

BACK = "I am back."


@dataclass
class Spot:
    """A table, and what is true of it only in this process."""

    table: Table
    countdown: Countdown | None = None
    """None while the table is suspended: then nobody times out."""
    suspended_at: float = 0.0
    resume_news: str = BACK
    faults: int = 0

    def suspend(self, now: float, news: str = BACK) -> None:
        if self.countdown is not None:
            self.countdown, self.suspended_at, self.resume_news = None, now, news


class Floor:
    def __init__(self, house: House) -> None:
        self._house = house
        self._spots: dict[str, Spot] = {}
        self._unclaimed: list[Spot] = []

    def __iter__(self) -> Iterator[Spot]:
        return iter([*self._spots.values(), *self._unclaimed])

    def spot(self, channel: str | None) -> Spot | None:
        if channel is None:
            return None
        fold = self._house.host.fold
        # Tables are loaded before the server has said how it compares names.
        for spot in self._unclaimed:
            if fold(spot.table.channel) == fold(channel) and fold(channel) not in self._spots:
                self._unclaimed.remove(spot)
                self._spots[fold(channel)] = spot
                break
        return self._spots.get(fold(channel))

    def apply(self, channel: str | None, action: Callable[[Change], None]) -> Change:
        """Run an action on a draft, commit it, and only then make the draft the table."""
        spot = self.spot(channel)
        with Change(self._house, channel, spot.table if spot else None) as change:
            action(change)
            change.save_table()
        if spot and change.table:
            spot.table = change.table
        elif spot:
            self._drop(spot)
        elif channel and change.table:
            self._spots[self._house.host.fold(channel)] = Spot(change.table)
        return change

    def load(self) -> None:
        """Take the database's word for which tables there are, keeping those that agree with it."""
        house = self._house
        with house.database.read() as connection:
            rows = SavedTables(connection, house.policy.bot_name).all()
        if newest := max((row.format for row in rows if row.format > model.FORMAT), default=None):
            raise NewerDatabase(f"table format {newest}; this release knows up to {model.FORMAT}")
        saved = {(row.id, row.revision): row for row in rows}
        for spot in self:
            if saved.pop((spot.table.id, spot.table.revision), None) is None:
                self._drop(spot)
        for row in saved.values():
            self._restore(row)

    def discard(self, spot: Spot, why: str) -> None:
        """Close and refund a table without asking its game anything."""
        self._refund(spot.table.id, spot.table.revision, spot.table.channel, why)
        self._drop(spot)

    def _restore(self, row: SavedTable) -> None:
        try:
            table = model.decode(row.body)
        except Exception as error:
            why = f"its saved form is unreadable ({error!r})"
            self._refund(row.id, row.revision, row.channel, why)
        else:
            table.id, table.revision, table.saved_at = row.id, row.revision, row.saved_at
            self._unclaimed.append(Spot(table, suspended_at=row.saved_at))

    def _refund(self, table_id: str, revision: int, channel: str, why: str) -> None:
        house = self._house
        with house.database.write() as connection:
            SavedTables(connection, house.policy.bot_name).delete(table_id, revision)
            Bank(connection, house.clock()).refund(table_id)
        LOGGER.warning("Closed and refunded the table in %s: %s", channel, why)

    def _drop(self, spot: Spot) -> None:
        self._unclaimed = [other for other in self._unclaimed if other is not spot]
        self._spots = {key: other for key, other in self._spots.items() if other is not spot}
