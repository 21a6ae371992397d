"""The tables' `Books`, on the database."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from sopel_casino.chat.people import Person
from sopel_casino.phrases import Text
from sopel_casino.scoreboard.scoreboard import Scoreboard
from sopel_casino.services.services import Services
from sopel_casino.services.work import Work
from sopel_casino.store import histories
from sopel_casino.store.bank import Bank, Short
from sopel_casino.store.results import Result


class StoredBooks:
    def __init__(self, services: Services, work: Work, now: float) -> None:
        self._services = services
        self._work = work
        self._now = now
        self._opening_chips = services.policy.opening_chips

    def enrol(self, person: Person) -> int:
        players = self._services.players(self._work.write())
        return players.enrol(person.nick, person.account, self._now).id

    def current(self, player: int) -> int:
        with self._work.read() as connection:
            return self._services.players(connection).current(player)

    def is_same_record(self, person: Person, player: int) -> bool:
        with self._work.read() as connection:
            players = self._services.players(connection)
            found = players.find(person.nick, person.account)
            return found is not None and found.id == players.current(player)

    def may_use_chips(self, person: Person) -> bool:
        return self._services.policy.may_use_chips(person)

    def balance(self, player: int) -> int:
        with self._work.read() as connection:
            owner = self._services.players(connection).current(player)
            return Bank(connection, self._now, self._opening_chips).wallet(owner).balance

    def stake(self, table_id: str, player: int, amount: int) -> bool:
        try:
            self._bank().stake(table_id, self._owner(player), amount)
        except Short:
            return False
        return True

    def shift(self, table_id: str, gains: Iterable[tuple[int, int]]) -> None:
        self._bank().shift(table_id, [(self._owner(player), n) for player, n in gains if n])

    def keep_history(self, round_id: str, channel: str, text: str) -> None:
        histories.keep(self._work.write(), round_id, channel, text)

    def forfeit(self, table_id: str, player: int, amount: int) -> None:
        self._bank().forfeit(table_id, self._owner(player), amount)

    def refund(self, table_id: str) -> None:
        self._bank().refund(table_id)

    def pay(self, table_id: str, payouts: Iterable[tuple[int, int]]) -> None:
        owed = [(self._owner(player), amount) for player, amount in payouts]
        self._bank().settle(table_id, owed, "payout")

    def score(self, result: Result) -> Iterable[Text]:
        services = self._services
        entries = tuple(
            replace(entry, player_id=entry.player_id and self._owner(entry.player_id))
            for entry in result.entries
        )
        if services.preferences.settings(result.channel)["web"]:
            self._work.after_commit.append(partial(services.pages.refresh, result.channel))
        return self._scoreboard().record(self._work.write(), replace(result, entries=entries))

    def opening_news(self, channel: str, game: str) -> Iterable[Text]:
        return self._scoreboard().opening_news(self._work.write(), channel, game, self._now)

    def _bank(self) -> Bank:
        return Bank(self._work.write(), self._now, self._opening_chips)

    def _owner(self, player: int) -> int:
        return self._services.players(self._work.write()).current(player)

    def _scoreboard(self) -> Scoreboard:
        return Scoreboard(self._services.database, self._services.policy.calendar)
