"""A whole tournament with neither Sopel nor a database, fast enough to try every size of field."""

import hashlib
from collections import Counter
from itertools import count

from sopel_casino.core.messages import Fate, Receipt
from sopel_casino.core.people import Person, Request
from sopel_casino.games.catalog import GAMES
from sopel_casino.tables import deadlines, lobby, opening, presence, saving
from sopel_casino.tables.change import Change
from sopel_casino.tables.clocks import Clocks
from sopel_casino.tables.commands import serve
from sopel_casino.tables.meaning import resolve
from sopel_casino.tables.news import News, Untold
from sopel_casino.tables.options import CHANNEL_OPTIONS
from sopel_casino.tables.table import Phase, Round
from sopel_casino.tournaments import balancing, rounds, standings, wishes
from sopel_casino.tournaments.floor import Floor, is_news
from tests.tables.rules.room import Books, Network, Room


class Channel(Network):
    def __init__(self, people):
        super().__init__()
        self.here = {person.contact: person for person in people}

    def locate(self, channel, contact):
        return self.here.get(contact)

    def recall(self, channel, who):
        return self.here.get(int(who.userhost))

    def obstacle_to(self, contact):
        return None


class Ledger(Books):
    def keep_history(self, round_id, channel, text):
        pass


class Hall(Room):
    """`own` is the tournament's own table. A player's contact is also their record."""

    def __init__(self, game, size, entry=0, seed=0, **settings):
        self.people = [Person(n, f"p{n}", None, str(n)) for n in range(1, size + 1)]
        self.network, self.books, self.now = Channel(self.people), Ledger(), 0.0
        self.books.wallets = Counter(dict.fromkeys(self.network.here, 1000))
        self.values = {name: o.default for name, o in CHANNEL_OPTIONS.items()} | settings
        self._numbers, self.watchers = count(seed * 10**6), []
        self._direct = rounds.direct if game == "uno" else balancing.direct
        first, *others = self.people
        wish = wishes.for_a_table(GAMES[game], entry, self.values)
        self.own = opening.new_table("#cards", first, wish, self.values, self.new_round())
        self.tables, self._clocks = {self.own.id: self.own}, {}
        self.run(self.own, lambda c: opening.open_lobby(c, first, wish, has_played_alone=False))
        self.run(self.own, lambda c: [lobby.join(c, person) for person in others])

    def new_round(self):
        name = self.new_id()
        return Round(id=name, seed=hashlib.sha256(name.encode()).hexdigest())

    @property
    def heats(self):
        return [table for table in self.tables.values() if table.part_of]

    def table_of(self, person):
        return next((t for t in self.tables.values() if t.seat_of(person.contact)), None)

    def run(self, table, action):
        """One commit."""
        changes, before = {}, dict(self.tables)

        def change_to(one):
            clocks = self._clocks.setdefault(one.id, Clocks.started(self.now))
            fresh = Change(
                one.copy(), self.network, self.books, self, News(Untold()), self.now, clocks
            )
            return changes.setdefault(one.id, fresh)

        first = change_to(self.tables[table.id])
        action(first)
        is_of_note = is_news(before[table.id], first.table)
        if (is_of_note and first.table.part_of) or standings.is_at_the_heats(first.table):
            Floor(change_to(self.own), list(map(change_to, self.heats)), change_to).run(
                self._direct
            )
        for key, change in changes.items():
            if change is not first and change.table == before.get(key):
                continue
            sent = [(line, Receipt(Fate.ACCEPTED)) for line in change.news.lines]
            change.clocks.follow(change.table, sent, self.now, moved=change.is_move)
            self.tables[key] = change.table
        self.own = self.tables[self.own.id]
        self.tables = {key: t for key, t in self.tables.items() if t.phase is not Phase.CLOSED}
        for watcher in self.watchers if is_of_note or len(changes) > 1 else ():
            watcher(before, changes)

    def type(self, person, text):
        verb, *words = text.split()
        request = Request(channel="#cards", person=person, verb=verb, words=tuple(words))
        self.run(self.table_of(person), lambda c: serve(c, request, resolve(c.table.game, request)))

    def offers(self, table, seat):
        around = Change(table, self.network, self.books, self, None, self.now, None)
        return table.game.view(table.state, table.number(seat), around.circumstances(seat)).offers

    def wait(self, seconds=3):
        self.now += seconds
        for table in list(self.tables.values()):
            if table.id in self.tables:
                self.run(table, lambda change: deadlines.tick(change, self.now))

    def quit(self, person):
        del self.network.here[person.contact]
        if table := self.table_of(person):
            self.run(table, lambda change: presence.disconnected(change, person.contact))

    def restart(self):
        """Only what was saved is left."""
        self.tables = {
            key: saving.decode(saving.encode(table), saving.FORMAT)
            for key, table in self.tables.items()
        }
        self.own, self._clocks = self.tables[self.own.id], {}
        for table in list(self.tables.values()):
            if table.id in self.tables:
                self.run(table, lambda change: presence.resume(change, 0, ""))
