"""A table with neither Sopel nor a database, on a network whose receipts the test decides."""

import hashlib
from collections import Counter
from itertools import count

from sopel_casino.core.messages import Fate, Receipt
from sopel_casino.core.people import Person, Request
from sopel_casino.core.phrases import ENGLISH, sections
from sopel_casino.core.text import plain
from sopel_casino.games.catalog import GAMES
from sopel_casino.tables import deadlines, opening, wishes
from sopel_casino.tables.change import Change
from sopel_casino.tables.clocks import Clocks
from sopel_casino.tables.commands import serve
from sopel_casino.tables.meaning import resolve
from sopel_casino.tables.news import News, Untold
from sopel_casino.tables.options import CHANNEL_OPTIONS
from sopel_casino.tables.table import Round

NICKS = ("ann", "ben", "cat", "dan")
PEOPLE = {nick: Person(number, nick, None, nick) for number, nick in enumerate(NICKS, 1)}


class Network:
    nick = "Casino"
    fold = staticmethod(str.lower)

    def __init__(self):
        self.fates = {}
        """By nick, or None for the channel: what becomes of lines, if they are not accepted."""
        self.obstacles = {}
        self.is_caught_up = True

    def by_nick(self, channel, nick):
        return None

    def locate(self, channel, contact):
        return PEOPLE[NICKS[contact - 1]]

    def obstacle_to(self, contact):
        return self.obstacles.get(NICKS[contact - 1])

    def has_caught_up(self, since):
        return self.is_caught_up


class NoTuition:
    def count_deal(self, seat, game):
        pass

    def lessons_had(self, seat, game):
        return None


class Books:
    tuition = NoTuition()

    def __init__(self):
        self.wallets = Counter(dict.fromkeys(range(1, len(NICKS) + 1), 1000))
        self.stakes, self.forfeits, self.results = Counter(), Counter(), []

    def enrol(self, person):
        return person.contact

    def current(self, player):
        return player

    def is_same_record(self, person, player):
        return person.contact == player

    def may_use_chips(self, person):
        return True

    def balance(self, player):
        return self.wallets[player]

    def stake(self, table_id, seat, amount, min_bet):
        self.wallets[seat.player_id] -= amount
        self.stakes[seat.player_id] += amount

    def forfeit(self, table_id, player, amount):
        self.forfeits[player] += amount

    def refund(self, table_id):
        self.pay(table_id, (self.stakes - self.forfeits).items())

    def pay(self, table_id, payouts):
        self.wallets.update(dict(payouts))
        self.stakes, self.forfeits = Counter(), Counter()

    def score(self, result):
        self.results.append(result)
        return ()

    def opening_news(self, channel, game):
        return ()


class Room:
    def __init__(self, opener, *joiners, deal=True, **settings):
        """`ann` opens with the words in `opener`."""
        self.network, self.books, self.now = Network(), Books(), 0.0
        self.values = {name: o.default for name, o in CHANNEL_OPTIONS.items()} | settings
        self.clocks, self.receipts = Clocks.started(self.now), []
        self._numbers, self._untold = count(), Untold()
        name, *words = opener.split()
        game = GAMES[name]
        wish = wishes.read(words, game, next(iter(game.formats)), self.values)
        self.table = opening.new_table("#cards", PEOPLE["ann"], wish, self.values, self.new_round())
        self.run(lambda d: opening.open_lobby(d, PEOPLE["ann"], wish, has_played_alone=False))
        for nick in joiners:
            self.type(nick, "join")
        if deal:
            self.type("ann", "start")

    def settings(self, table):
        return self.values

    def is_on(self, table):
        return True

    def bans(self, channel, who):
        return False

    def wants_autopass(self, member):
        return False

    def has_moved(self, member):
        return True

    def new_id(self):
        return str(next(self._numbers))

    def new_round(self):
        name = str(next(self._numbers))
        return Round(id=name, seed=hashlib.sha256(name.encode()).hexdigest())

    @property
    def awaited(self):
        return self.table.seats[self.table.waiting().seats[0]].nick

    def chips(self, nick):
        return self.books.wallets[PEOPLE[nick].contact]

    def run(self, action):
        """Returns each line as `reader: text`."""
        news = News(self._untold)
        change = Change(
            self.table.copy(), self.network, self.books, self, news, self.now, self.clocks
        )
        action(change)
        self.table, self._untold = change.table, news.untold
        readers = [line.reader and line.reader.nick for line in news.lines]
        receipts = [Receipt(self.network.fates.get(nick, Fate.ACCEPTED)) for nick in readers]
        self.receipts += receipts
        sent = list(zip(news.lines, receipts, strict=True))
        self.clocks.follow(self.table, sent, self.now, moved=change.is_move)
        return [
            f"{nick or '#'}: {plain(ENGLISH.say(sections(line.text, line.prompt)))}"
            for nick, line in zip(readers, news.lines, strict=True)
        ]

    def type(self, nick, text):
        verb, *words = text.split()
        request = Request(channel="#cards", person=PEOPLE[nick], verb=verb, words=tuple(words))
        return self.run(lambda change: serve(change, request, resolve(change.table.game, request)))

    def wait(self, seconds, step=1):
        lines = []
        for _ in range(seconds // step):
            self.now += step
            lines += self.run(lambda change: deadlines.tick(change, self.now))
        return lines

    def deliver(self):
        self.network.fates.clear()
        for receipt in self.receipts:
            if receipt.fate in (Fate.WAITING, Fate.SENT):
                receipt.fate = Fate.ACCEPTED
