"""Whatever people do, in any order, the books balance and nobody pays a stake unasked."""

import random
import re
from collections import Counter
from functools import partial

import pytest
import sqlalchemy as sa

from sopel_casino.tables.table import Phase
from tests.conftest import FUZZ
from tests.support.books import audit
from tests.tables.consent import Consent
from tests.tables.moves import BOT, knows, next_move, tables, tables_at

pytestmark = pytest.mark.fuzz

STEPS = 2400
PEOPLE = ("ann", "ben", "cat", "dan", "eli", "fay")
CHANNELS = ("#one", "#two")
AMOUNTS = (*("10", "15", "35") * 4, "250", "all", "")
GAMES = ("blackjack",) * 4 + ("blackjack duel", "poker", "uno", "uno to 60", "uno 7-0 to 60")
MUST_HAPPEN = (
    "doubled",
    r" / \[",
    "surrendered",
    "pushes",
    r"Pot: \d+ to",
    "gives",
    "collects",
    "now belong",
    "leaves",
    "stops the game.*Stakes go back",
    "out of time",
    "I am back",
    "is in for",
    "will take",
    "in for the next game, for",
    r"Next hand in \d s, with",
    "You ran out of time",
    "wins the match.*Pot",
    r"\[table 3\]",
    "has a seat already",
)


class Crowd:
    def __init__(self, chat, dice, consent):
        self.chat, self.dice, self.consent = chat, dice, consent

    def step(self):
        dice = self.dice
        target, nick, other = dice.choice([*CHANNELS * 3, BOT]), *dice.sample(PEOPLE, 2)
        if target == BOT:
            nick = dice.choice(PEOPLE[:2])
            target = self._channel_of(nick) or BOT  # where their private messages would count
        table = dice.choice(tables_at(self.chat, target, nick) or [None])
        if dice.random() < 0.15:
            self._interrupt(nick, other, target)
        elif target == CHANNELS[0] and dice.random() < 0.1:
            self.say(nick, f"!{dice.choice(GAMES)} new {dice.choice(AMOUNTS)}", target)
        elif table and dice.random() < (0.6 if table.phase is Phase.RESTING else 0.25):
            self._ask_for_next_hand(table, nick, target)
        elif table is None or table.phase is Phase.RESTING:
            game = dice.choice(GAMES)
            amount = dice.choice(AMOUNTS) if target != BOT or game == "blackjack" else ""
            self.say(nick, f"!{game} {amount}", target)
        elif table.is_dealt and table.waiting().seats:
            self.say(*next_move(self.chat, table, dice), target)
        elif table.is_under_way or table.guest:
            self.skip_ahead(6)
        elif len(table.people) > table.needs_company and dice.random() < 0.6:
            self.say(table.people[0].nick, "!start", target)
        else:
            self.say(nick, self._join(table), target)

    def say(self, nick, text, target):
        line = self.chat.line(nick, text, target)
        before, reply = tables_at(self.chat, target, nick), self.chat.feed(line)
        after = tables_at(self.chat, target, nick)
        theirs = [t.id for t in (*after, *before) if knows(t, nick)]
        table = next((t for t in before if theirs and t.id == theirs[0]), None)
        self.consent.check_command(nick, text, table, reply)
        for left in (t for t in before if knows(t, nick) and t.id != theirs[0]):
            self.consent.withdraw(nick, left)
        claims = Counter(
            who for t in after for who in {s.nick for s in (*t.people, *t.queue) if not s.away}
        )
        assert max(claims.values(), default=0) <= 1, "someone sits or waits at two tables"

    def happen(self, event):
        self.consent.check_unasked(tables(self.chat), event())

    def skip_ahead(self, seconds):
        """In the longest steps that the bot does not take for a stall of its own."""
        for _ in range(seconds // 3 + 1):
            self.chat.now += 2
            self.happen(partial(self.chat.wait, 1))

    def _channel_of(self, nick):
        public = (table for table in tables(self.chat) if not table.guest)
        return next((t.channel for t in public if nick in {m.nick for m in t.members}), None)

    def _join(self, table):
        which = self.dice.choice(["", f"table {table.ordinal} " * (not table.guest)])
        return f"!join {which}{self.dice.choice(AMOUNTS) * table.format.against_house}".strip()

    def _ask_for_next_hand(self, table, passer_by, target):
        dice = self.dice
        players = [seat.nick for seat in (*table.expected, *table.seats) if not seat.computer]
        words = ["again", "!again", f"!bet {dice.choice(AMOUNTS)}", f"!auto {dice.randint(1, 3)}"]
        if players and dice.random() < 0.7:
            self.say(dice.choice(players), dice.choice([*words, "!auto off"]), target)
        else:
            self.say(passer_by, dice.choice([*words, *[self._join(table)] * 4, "!leave"]), target)

    def _interrupt(self, nick, other, target):
        chat, dice, say = self.chat, self.dice, self.say
        dice.choice(
            [
                lambda: say(nick, dice.choice(["!daily", "!bailout"]), target),
                lambda: say(nick, f"!give {other} {dice.choice(['1', '20', 'all'])}", CHANNELS[0]),
                lambda: chat.say("owner", f"!casino grant {nick} {dice.choice([300, -90])}"),
                lambda: say(nick, dice.choice(["!leave", "!fold"]), target),
                lambda: say(dice.choice([nick, "op"]), dice.choice(["!stop", "!stop 1"]), target),
                lambda: self.happen(partial(chat.quit, nick)),
                lambda: self.skip_ahead(dice.choice([12, 12, 61, 100])),
                lambda: dice.random() < 0.3 and next_day(chat),
                lambda: dice.random() < 0.06 and chat.say("owner", f"!casino merge {nick} {other}"),
                lambda: dice.random() < 0.2 and self.happen(chat.restart),
            ]
        )()


def next_day(chat):
    chat.now += 86_400


@pytest.mark.parametrize("seed", range(max(1, FUZZ // 2000)))
def test_the_books_balance_and_every_stake_has_its_owners_word(open_chat, seed):
    chat = open_chat(hand_size=2, insurance="yes")
    chat.bot_joins(*CHANNELS)
    assert "late_join" in chat.say("owner", "!casino set late_join yes", CHANNELS[0]).public.text
    # Sopel's engine connects anew for each read, and SQLite then parses the whole schema.
    auditor = sa.create_engine(chat.engine.url, poolclass=sa.pool.StaticPool)
    crowd = Crowd(chat, random.Random(seed), Consent(auditor))
    for _ in range(STEPS):
        crowd.step()
        audit(auditor)
    if not FUZZ:
        heard = chat.heard.text
        assert [event for event in MUST_HAPPEN if not re.search(event, heard)] == []
        assert crowd.consent.paid_later > 30
    for _ in range(40):
        crowd.skip_ahead(100 if tables(chat) else 0)
    assert not tables(chat), "timers alone must end every game"
    audit(auditor)
    auditor.dispose()
