"""A login takes its record at its first command, even one that changes nothing else.

Until then the record of the nick that equals the account is open to anyone on that nick.
"""

from sopel_casino.chat.people import Person
from sopel_casino.store.players import Players
from sopel_casino.tables.house import House

_MOST_REMEMBERED = 10_000


class Logins:
    def __init__(self, house: House) -> None:
        self._house = house
        self._enrolled: set[str] = set()

    def note(self, person: Person) -> None:
        house, account = self._house, person.account
        if not account or account in self._enrolled:
            return
        with house.database.write() as connection:
            Players(connection, house.host.fold).enrol(person.nick, account, house.clock())
        if len(self._enrolled) >= _MOST_REMEMBERED:
            self._enrolled.clear()
        self._enrolled.add(account)
