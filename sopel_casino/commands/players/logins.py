"""A login takes its record at its first command, even one that changes nothing else.

Until then the record of the nick that equals the account is open to anyone on that nick.
"""

from sopel_casino.commands.context import Services
from sopel_casino.core.people import Person

_MOST_REMEMBERED = 10_000


class Logins:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._enrolled: set[str] = set()

    def note(self, person: Person) -> None:
        services, account = self._services, person.account
        if not account or account in self._enrolled:
            return
        with services.database.write() as connection:
            services.players(connection).enrol(person.nick, account, services.clock())
        if len(self._enrolled) >= _MOST_REMEMBERED:
            self._enrolled.clear()
        self._enrolled.add(account)
