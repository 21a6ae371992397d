"""The same evening is played twice: once in peace, and once with the bot dying all the time."""

import random
import sqlite3
from collections import deque

import sqlalchemy as sa

from sopel_casino import plugin
from sopel_casino.store.database import Unavailable
from tests.support.books import audit
from tests.support.chat import Chat
from tests.support.player import Player

CRASHES = 1000
OPENERS = ("!uno 20", "!blackjack 30", "!poker 10", "!blackjack duel 10", "!blackjack 15")


class Fuse:
    """Counts statements, commits and outgoing lines. Once it has blown, nothing more gets out."""

    def __init__(self, chat):
        self.left = self.blown_at = None
        self.passed = 0
        self._chat, self._send = chat, chat.bot.backend.irc_send
        chat.bot.backend.irc_send = lambda data: self._holds("line") and self._send(data)
        for event in ("before_cursor_execute", "commit"):
            sa.event.listen(chat.engine, event, lambda *_, event=event: self._query(event))

    def replace(self):
        plugin.shutdown(self._chat.bot)
        self.left = self.blown_at = None
        plugin.setup(self._chat.bot)

    def _holds(self, point):
        if self.left is not None and self.passed >= self.left:
            self.blown_at = self.blown_at or point
        self.passed += 1
        return self.blown_at is None

    def _query(self, point):
        if not self._holds(point):
            raise Unavailable("the process is dead")


def world(chat, database):
    table = chat.table()
    chips = database.execute("SELECT balance FROM casino_wallets ORDER BY 1").fetchall()
    games = database.execute("SELECT count(*) FROM casino_games").fetchall()
    seats = table and [(seat.nick, seat.stake) for seat in table.seats]
    return table and table.state, seats, chips, games


def evening(chat):
    """Yields each command, before it is made, of games without end."""
    while True:
        for opener in OPENERS:
            yield from (("alice", opener), ("alice", "!join"), ("bob", "!join"))
            heard, pending = len(chat.heard), deque([("alice", "!start")])
            players = [Player("alice"), Player("bob")]
            while chat.table():
                yield pending.popleft()
                pending += chat.answers(chat.heard[heard:], players)
                heard = len(chat.heard)


def test_no_announced_move_is_lost_and_nothing_counts_twice(tmp_path, faults):
    calm, cursed = (Chat(tmp_path, name=name, hand_size=3) for name in ("calm", "cursed"))
    for chat in (calm, cursed):
        chat.script("alice hi", "bob hi")
    meter, fuse, dice = Fuse(calm), Fuse(cursed), random.Random(6)
    calm_db, cursed_db = (sqlite3.connect(chat.engine.url.database) for chat in (calm, cursed))
    points = []
    for number, (nick, text) in enumerate(evening(calm)):
        before, meter.passed = world(calm, calm_db), 0
        calm.seeds = iter([number])
        calm.say(nick, text)
        steps, after = meter.passed, world(calm, calm_db)
        for doomed in (True, dice.random() < 0.5, False):
            cursed.seeds = iter([number])
            fuse.passed, fuse.left = 0, dice.randrange(steps + 1) if doomed else None
            announced = cursed.say(nick, text)
            if fuse.blown_at:
                points.append(fuse.blown_at)
                fuse.replace()
                cursed.bot.tick()
                cursed.bot.tick()  # strikes off the results that the first one announced again
            fuse.left = None
            if world(cursed, cursed_db) == after:
                break
            assert world(cursed, cursed_db) == before
            assert not announced, "a move was announced and then lost"
        assert world(cursed, cursed_db) == after
        if len(points) >= CRASHES:
            break
    assert all(points.count(kind) > 30 for kind in ("before_cursor_execute", "commit", "line"))
    assert audit(cursed.engine) == audit(calm.engine)
    assert cursed.games_recorded() > 20
    for chat, database in ((calm, calm_db), (cursed, cursed_db)):
        database.close()
        chat.stop()
