"""Getting in step with the database: at the start, and after it has failed.

A commit that failed may still have landed, so after any failure memory is in doubt, and is checked
against the saved rows before anything else is done. Each row has a revision for that. The outage
lasts until the database takes writes again.
"""

from sopel_casino.app.registry import OpenTable, Registry, Suspension
from sopel_casino.app.results import Results
from sopel_casino.commands.context import Services
from sopel_casino.core.log import LOGGER, summary
from sopel_casino.core.messages import Obstacle
from sopel_casino.core.people import Contact
from sopel_casino.core.phrases import _
from sopel_casino.store.database import NewerDatabase, Unavailable
from sopel_casino.store.saved import SavedTable
from sopel_casino.store.work import unit_of_work
from sopel_casino.tables import saving
from sopel_casino.tables.clocks import Clocks


class Recovery:
    def __init__(self, services: Services, registry: Registry, results: Results) -> None:
        self._services = services
        self._registry = registry
        self._results = results
        self._is_started = False
        self._in_doubt = True
        self.in_outage = False
        self._told: set[Contact] = set()

    def reload_if_in_doubt(self) -> bool:
        """Whether it had to. Raises `Unavailable` for now, and `NewerDatabase` for good."""
        if not self._in_doubt:
            return False
        services = self._services
        if not self._is_started:
            services.database.upgrade()
        self._load_tables()
        self._results.load()
        services.bans.reload()
        services.relays.reload()
        if not self._is_started:
            services.recount.start_if_needed()
        self._is_started, self._in_doubt = True, False
        return True

    def reload(self) -> None:
        """After saved tables or results were changed behind the backs of those in memory."""
        self._in_doubt = True
        self.reload_if_in_doubt()

    def end_outage(self) -> None:
        """Raises `Unavailable` unless the database takes writes, with room to spare."""
        if not self.in_outage:
            return
        services = self._services
        with services.database.write() as connection:
            services.saved_tables(connection).write_ballast()
        with services.database.write() as connection:
            services.saved_tables(connection).drop_ballast()
        self.in_outage = False
        self._told.clear()

    def note_outage(self, error: Unavailable, live: OpenTable | None = None) -> None:
        if not self.in_outage:
            LOGGER.error("The database is unavailable: %s", error)
        self._in_doubt = self.in_outage = True
        if live:
            live.suspend(self._services.monotonic(), None)

    def is_news_to(self, contact: Contact) -> bool:
        """True once for each person in an outage."""
        is_news = contact not in self._told
        self._told.add(contact)
        return is_news

    def _load_tables(self) -> None:
        """Take the database's word for which tables there are, keeping those that agree with it."""
        with self._services.database.read() as connection:
            rows = self._services.saved_tables(connection).all()
        if (newest := max((row.format for row in rows), default=0)) > saving.FORMAT:
            raise NewerDatabase(f"table format {newest}; this release knows up to {saving.FORMAT}")
        saved = {(row.id, row.revision): row for row in reversed(rows)}
        for live in self._registry:
            if saved.pop((live.table.id, live.revision), None) is None:
                self._registry.drop(live)
        for row in saved.values():
            self._restore(row)

    def _restore(self, row: SavedTable) -> None:
        """It comes back suspended, and `Supervisor.refresh` resumes it."""
        services = self._services
        try:
            table = saving.decode(row.body, row.format)
        except Exception as error:
            LOGGER.warning("The saved table in %s is unreadable: %s", row.channel, summary(error))
            with unit_of_work(services.database) as work:
                why = _("I could not read the saved game, so I have closed it. Any stakes go back.")
                self._results.write_off(work, row.id, row.revision, row.channel, why, None)
            return
        table.id, now = row.id, services.monotonic()
        age = max(0.0, services.clock() - row.saved_at)
        suspension = Suspension(now - age, Obstacle.ABSENT)
        self._registry.add(
            OpenTable(table, Clocks.started(now), row.revision, row.saved_at, suspension)
        )
