"""The tables' `Books`, on the database."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from typing import cast

from msgspec.structs import replace
from sqlalchemy.engine import Connection

from sopel_casino.commands.context import Services
from sopel_casino.commands.tuition import Tuition
from sopel_casino.commands.wallets import WalletUser
from sopel_casino.core.people import Person
from sopel_casino.core.phrases import Text
from sopel_casino.games.catalog import GAMES
from sopel_casino.scoreboard.scoreboard import Scoreboard
from sopel_casino.store import histories, voiding
from sopel_casino.store.bank import Bank
from sopel_casino.store.results import TOURNAMENT, Result
from sopel_casino.store.scores import history
from sopel_casino.store.work import Work
from sopel_casino.tables.seats import Seat


class StoredBooks:
    def __init__(self, services: Services, work: Work, now: float) -> None:
        self._services = services
        self._work = work
        self._now = now
        self.tuition = Tuition(services, work)
        self._gains: Counter[int] = Counter()
        self._scored = ""
        """The first result of the game that has had one in this transaction."""

    def enrol(self, person: Person) -> int:
        players = self._services.players(self._work.write())
        return players.enrol(person.nick, person.account, self._now, person.userhost).id

    def current(self, player: int) -> int:
        with self._work.read() as connection:
            return self._services.players(connection).current(player)

    def is_same_record(self, person: Person, player: int) -> bool:
        with self._work.read() as connection:
            players = self._services.players(connection)
            found = players.find(person.nick, person.account)
            return found is not None and found.id == players.current(player)

    def is_owner(self, person: Person, player: int) -> bool:
        with self._work.read() as connection:
            players = self._services.players(connection)
            is_at_home = players.is_owner(person, players.current(player))
        return is_at_home and self.is_same_record(person, player)

    def names_of(self, player: int) -> list[str]:
        with self._work.read() as connection:
            players = self._services.players(connection)
            return players.names_of(players.current(player))

    def may_use_chips(self, person: Person) -> bool:
        return self._services.policy.may_use_chips(person)

    def balance(self, player: int) -> int:
        with self._work.read() as connection:
            owner = self._services.players(connection).current(player)
            return self._services.bank(connection, self._now).wallet(owner).balance

    def spendable(self, seat: Seat) -> int:
        with self._work.read() as connection:
            return self._user(connection, seat).spendable()

    def require_cover(self, seat: Seat, amount: int, min_bet: int) -> None:
        with self._work.read() as connection:
            self._user(connection, seat).require_cover(amount, min_bet)

    def stake(self, table_id: str, seat: Seat, amount: int, min_bet: int) -> None:
        self._user(self._work.write(), seat).stake(table_id, amount, min_bet)

    def shift(self, table_id: str, gains: Iterable[tuple[int, int]]) -> None:
        owned = [(self._owner(player), gain) for player, gain in gains if gain]
        self._bank().shift(table_id, owned)
        for player, gain in owned:
            self._gains[player] += gain

    def keep_history(self, round_id: str, channel: str, text: str) -> None:
        histories.keep(self._work.write(), round_id, channel, text)

    def forfeit(self, table_id: str, player: int, amount: int) -> None:
        self._bank().forfeit(table_id, self._owner(player), amount)

    def refund(self, table_id: str) -> None:
        self._gains.update(self._bank().refund(table_id))

    def pay(self, table_id: str, payouts: Iterable[tuple[int, int]]) -> None:
        owed = [(self._owner(player), amount) for player, amount in payouts]
        self._gains.update(self._bank().settle(table_id, owed, "payout"))

    def score(self, result: Result) -> Iterable[Text]:
        services = self._services
        self._scored = result.follows or result.table_id
        bar = {history.NO_RECORD: 1} if self._is_inflated(result) else {}
        entries = tuple(
            replace(
                entry,
                player_id=entry.player_id and self._owner(entry.player_id),
                placing=replace(entry.placing, counts=entry.placing.counts | bar),
            )
            for entry in result.entries
        )
        if services.preferences.settings(result.channel)["web"]:
            self._work.after_commit.append(partial(services.pages.refresh, result.channel))
        return self._scoreboard().record(self._work.write(), replace(result, entries=entries))

    def opening_news(self, channel: str, game: str) -> Iterable[Text]:
        return self._scoreboard().opening_news(self._work.write(), channel, game, self._now)

    def close(self, first_result: str) -> int | None:
        """Note the chips that changed hands with their game, and return its id.

        A pot that is paid between hands belongs to the `first_result` of its match or tournament.
        """
        gains = {player: gain for player, gain in self._gains.items() if gain}
        game = self._scored or (first_result if gains else "")
        if game and gains:
            voiding.add_gains(self._work.write(), game, gains)
        return history.id_of(self._work.write(), game) if game else None

    def _is_inflated(self, result: Result) -> bool:
        own = self._services.preferences.defaults
        return result.variant == TOURNAMENT or any(
            cast(int, result.settings[name]) > cast(int, own[name])
            for name in GAMES[result.game].scores.inflated_by
        )

    def _user(self, connection: Connection, seat: Seat) -> WalletUser:
        return WalletUser(self._services, connection, self._now, seat, seat.player_id)

    def _bank(self) -> Bank:
        return self._services.bank(self._work.write(), self._now)

    def _owner(self, player: int) -> int:
        return self._services.players(self._work.write()).current(player)

    def _scoreboard(self) -> Scoreboard:
        services = self._services
        return Scoreboard(services.database, services.policy.calendar, services.recount.wake)
