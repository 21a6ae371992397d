"""The same evening is played twice: once in peace, and once with the bot dying all the time."""

import random
import re
import sqlite3
from collections import Counter
from itertools import chain, repeat

import pytest
import sqlalchemy as sa

from sopel_casino import plugin
from sopel_casino.store.database import Unavailable
from sopel_casino.tables.table import Phase
from tests.support.books import audit
from tests.support.chat import CHANNEL, Chat, Lines
from tests.tables.moves import BOT, next_move, tables, tables_at

CRASHES = 730
PEOPLE = ("alice", "bob", "carol", "dave")
HAND, MATCH, WAIT = "play the hand", "play the match", "wait for the deal"
AT_SEVERAL_TABLES = (
    (
        CHANNEL,
        "carol !uno slow 15",
        "alice jo",
        "carol !start",
        "alice !blackjack 10",
        "alice !start",
    ),
    (CHANNEL, "bob !poker 10", "dave jo", "bob !start", "carol !blackjack new 20", "carol !start"),
    (CHANNEL, HAND, "alice again", "dave !join table 1", "bob again", HAND, "dave !leave"),
    (CHANNEL, "op !stop 1", "op !stop 2", "op !stop 3", "bob !leave", "carol !leave"),
)
EVENING = (
    (CHANNEL, "alice !blackjack 30", "bob !join 15", "alice !start", "carol !join 20", HAND),
    (CHANNEL, "alice again", "bob !bet 25", "alice !auto 3", "bob !auto 2", "carol !auto 2", HAND),
    (CHANNEL, WAIT, HAND, WAIT, "carol !bet 40", HAND, "alice !auto off", WAIT, HAND, "op !stop"),
    (BOT, "alice !blackjack 10", HAND, "alice again", "alice !auto 2", HAND, WAIT, HAND),
    (BOT, WAIT, HAND, "alice !poker", HAND, "alice again", HAND),
    (CHANNEL, "alice !uno to 130 20", "bob jo", "carol jo", "alice !start", HAND, "carol !leave"),
    (CHANNEL, "carol jo", "bob !auto 1", MATCH, "alice again", "op !stop"),
    (CHANNEL, "alice !poker 10", "alice !deal", "bob !deal", "alice !start", "carol !join", HAND),
    (CHANNEL, "bob again", WAIT, HAND),
    (CHANNEL, "bob !blackjack duel 10", "alice !join", "bob !start", HAND),
    (CHANNEL, "alice again", "bob again", HAND),
    (BOT, "alice !uno 7-0 to 90", MATCH),
    (CHANNEL, "bob !uno mixed drawtomatch 7-0", "bob !aijoin simple 2", "bob !start", HAND),
)
SITUATIONS = {
    "slow": lambda table: table.is_slow and table.is_dealt,
    "at a third table": lambda table: table.ordinal == 3 and table.is_dealt,
    "private": lambda table: table.guest,
    "resting": lambda table: table.phase is Phase.RESTING,
    "in a later lobby": lambda table: table.phase is Phase.LOBBY and table.round.id != table.id,
    "on auto": lambda table: any(seat.auto for seat in table.seats),
    "with a list": lambda table: table.queue,
    "in mid-match": lambda table: any(seat.points for seat in table.seats),
    "between a match's hands": lambda table: table.phase is Phase.INTERVAL,
    "with several computers": lambda table: any(seat.suffix for seat in table.seats),
}
RESULT = re.compile(r"(?:Chips|Match|Pot): [^|\n]*\w")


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
    """All that a crash must not change."""

    def places(seats):
        return [(seat.nick, seat.stake, seat.bet, seat.auto, seat.points) for seat in seats]

    playing = {
        (t.venue, t.ordinal): (
            t.phase,
            t.state,
            t.pot,
            *map(places, (t.seats, t.expected, t.queue)),
        )
        for t in tables(chat)
    }
    queries = (
        "SELECT player_id, balance FROM casino_wallets ORDER BY 1",
        "SELECT count(*) FROM casino_ledger",
        "SELECT count(*) FROM casino_games",
    )
    return playing, [database.execute(query).fetchall() for query in queries]


def evening(chat, dice):
    """Yields each step, before it is taken, of games without end."""
    for part in chain([AT_SEVERAL_TABLES], repeat(EVENING)):
        for target, *steps in part:
            for step in steps:
                if step in (HAND, MATCH):
                    yield from moves(chat, dice, target, whole_match=step == MATCH)
                elif step != WAIT:
                    yield (*step.split(" ", 1), target)
                elif any(phase is Phase.LOBBY for phase, _ in stage(chat, target)):
                    yield "alice", WAIT, target


def moves(chat, dice, target, whole_match):
    """At all the tables there, by turns."""
    while playing := [table for table in tables_at(chat, target, "alice") if table.is_under_way]:
        if dealt := [table for table in playing if table.is_dealt]:
            table = dealt[0] if len(dealt) == 1 else dice.choice(dealt)
            yield (*next_move(chat, table, dice), BOT if table.is_slow else target)
        elif whole_match:
            yield "alice", WAIT, target
        else:
            return


def stage(chat, target):
    return [(table.phase, table.round.id) for table in tables_at(chat, target, "alice")]


def take(chat, fuse, nick, text, target):
    if text != WAIT:
        return chat.say(nick, text, target)
    before, heard = stage(chat, target), Lines()
    for _ in range(10):
        heard += chat.wait(1)
        if fuse.blown_at or stage(chat, target) != before:
            return heard
    raise AssertionError("the next hand did not come")


def situations_at(chat, target):
    here = tables_at(chat, target, "alice")
    return [name for name, holds in SITUATIONS.items() if any(map(holds, here))]


@pytest.mark.fuzz
def test_no_announced_move_is_lost_and_nothing_counts_twice(tmp_path, faults, monkeypatch):
    # A restart gives a resting table its time again, so it would close sooner in peace.
    monkeypatch.setattr("sopel_casino.tables.table.REST_SECONDS", 10**6)
    settings = {"hand_size": 2, "insurance": "yes", "next_seconds": 2, "join_seconds": 5}
    calm, cursed = (Chat(tmp_path, name=name, **settings) for name in ("calm", "cursed"))
    for chat in (calm, cursed):
        chat.script(*(f"{nick} hi" for nick in PEOPLE))
    meter, fuse, dice = Fuse(calm), Fuse(cursed), random.Random(6)
    calm_db, cursed_db = (sqlite3.connect(chat.engine.url.database) for chat in (calm, cursed))
    points, situations = Counter(), Counter()
    for number, step in enumerate(evening(calm, dice)):
        calm.seeds = cursed.seeds = repeat(number)
        before, where, meter.passed = world(calm, calm_db), situations_at(calm, step[2]), 0
        start, heard = calm.now, len(cursed.heard)
        results = RESULT.findall(take(calm, meter, *step).text)
        steps, after = meter.passed, world(calm, calm_db)
        for doomed in (True, dice.random() < 0.5, False):
            fuse.passed, fuse.left = 0, dice.randrange(steps + 1) if doomed else None
            announced = take(cursed, fuse, *step)
            if fuse.blown_at:
                points[fuse.blown_at] += 1
                situations.update(where)
                cursed.now = start
                fuse.replace()
                cursed.bot.tick()
                cursed.bot.tick()  # strikes off the results that the first one announced again
            fuse.left = None
            if world(cursed, cursed_db) == after:
                break
            assert world(cursed, cursed_db) == before, step
            assert not announced, "a move was announced and then lost"
        assert world(cursed, cursed_db) == after
        told = Lines(cursed.heard[heard:]).text
        assert [result for result in results if result not in told] == []
        # A gap this long runs no clock, and puts the two bots' times level again.
        calm.now = cursed.now = start + 20
        if points.total() >= CRASHES and all(situations[name] > 5 for name in SITUATIONS):
            break
    assert all(points[kind] > 30 for kind in ("before_cursor_execute", "commit", "line")), points
    assert audit(cursed.engine) == audit(calm.engine)
    assert cursed.games_recorded() > 20
    for question in (f"!{ask} {nick}" for ask in ("stats", "ustats") for nick in PEOPLE):
        assert cursed.say("op", question).text == calm.say("op", question).text
    assert re.search(r"[1-9]\d* match(es)? won", calm.heard.text)
    for chat, database in ((calm, calm_db), (cursed, cursed_db)):
        database.close()
        chat.stop()
