"""Getting in step with the database: at the start, and after it has failed."""

from sopel_casino.app.open_table import OpenTable
from sopel_casino.app.registry import Registry
from sopel_casino.app.results import Results
from sopel_casino.commands.context import Services
from sopel_casino.core.log import LOGGER
from sopel_casino.core.people import Contact
from sopel_casino.store.database import Unavailable


class Recovery:
    def __init__(self, services: Services, registry: Registry, results: Results) -> None:
        self._services = services
        self._registry = registry
        self._results = results
        self._is_started = False
        self._in_doubt = True
        """A commit that failed may still have landed, so memory is not trusted after one."""
        self.in_outage = False
        self._told: set[Contact] = set()

    def reload_if_in_doubt(self) -> None:
        """Raises `Unavailable` until the database can be read, and `NewerDatabase` for good."""
        if not self._in_doubt:
            return
        services = self._services
        if not self._is_started:
            services.database.upgrade()
        self._registry.load()
        self._results.load()
        services.bans.reload()
        if not self._is_started:
            services.recount.start_if_needed()
        self._is_started, self._in_doubt = True, False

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
