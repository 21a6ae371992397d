"""An evening of hold'em for chips on a real server, with the chips counted after every step."""

import random
import re
from contextlib import nullcontext

import sqlalchemy as sa

from sopel_casino.store.schema import wallets
from tests.support.books import audit
from tests.support.live import NETWORK_MARKS
from tests.tables.series import support

pytestmark = NETWORK_MARKS

PROMPT = re.compile(r"Turn: (\w+) \([\d,]+\): (.*)")


class Players:
    """They know only what the bot says in the channel, which `op` listens to."""

    def __init__(self, live, *nicks, **settings):
        self.live, self.dice, self.read = live, random.Random(1), 0
        self.op, *clients = live.connect("op", *nicks)
        self.clients = {client.nick: client for client in clients}
        live.seed(1)
        live.configure(next_seconds=1, **settings)
        live.start_bot(self.op, *clients)

    def say(self, nick, text, expected):
        start = len(self.op.heard)
        self.clients[nick].say(text)
        self.hear(expected, start)

    def hear(self, expected, start):
        self.live.until(lambda: re.search(expected, self.op.public(start)))
        self.count_chips()

    def open(self, words):
        opener, *others = self.clients
        self.say(opener, f"!holdem {words}", "opens")
        for nick in others:
            self.say(nick, "!join", f"{nick} joins")
        self.say(opener, "!start", "Hand 1:")

    def play_until(self, pattern, moves=("c", "c", "f", "r min")):
        """Stops before answering the line that matches."""
        while True:
            self.live.until(lambda: len(self.op.heard) > self.read)
            line = self.op.heard[self.read].text
            self.count_chips()
            if re.search(pattern, line):
                return line
            self.read += 1
            if prompt := PROMPT.search(line):
                may_raise = re.search("raise|bet", prompt[2])
                self.clients[prompt[1]].say(self.dice.choice(moves if may_raise else "c"))

    def count_chips(self):
        with self.live.engine.connect() as connection:
            connection.exec_driver_sql("BEGIN")  # one view of a database that the bot writes to
            assert audit(OneConnection(connection)) == 0

    def balances(self):
        with self.live.engine.connect() as connection:
            return sorted(connection.scalars(sa.select(wallets.c.balance)))

    def require_secrecy(self):
        support.require_secrecy(self.op.public(), support.written_hands(self.live.engine))
        assert not re.search("[♠♥♦♣]", self.live.log() + self.live.log("logs/bot.sopel.log"))


class OneConnection:
    def __init__(self, connection):
        self.connect = lambda: nullcontext(connection)


def stacks_in(line):
    listed = re.search(r"Stacks: ([^|]*)", line)[1]
    return {nick: int(n.replace(",", "")) for nick, n in re.findall(r"(\w+) ([\d,]*\d)", listed)}


def test_fifty_hands_through_a_kill_a_rebuy_a_netsplit_and_a_leaver(live):
    players = Players(live, "alice", "bob", "carol")
    op = players.op
    players.open("700")

    def play_hands(last, chips):
        """Up to the deal after that hand. Every result's stacks are all that was brought."""
        while f"Hand {last + 1}:" not in (line := players.play_until(rf"Stacks:|Hand {last + 1}:")):
            assert sum(stacks_in(line).values()) == support.on_tables(live.engine) == chips
            players.read += 1

    play_hands(10, 2100)
    prompt = PROMPT.search(op.heard[-1].text)[0]
    live.stop_bot(op, kill=True)
    players.read = len(op.heard)
    players.count_chips()
    live.start_bot(op)
    assert prompt in players.play_until("I am back")

    play_hands(20, 2100)
    players.say("bob", "!rebuy 200", "bob adds 200")
    players.play_until("Stacks:")
    players.read += 1

    play_hands(30, 2300)
    start = len(op.heard)
    for nick in ("alice", "bob"):
        players.clients[nick].send("QUIT :hub.test leaf.test")
    players.hear(r"(?s)(lost the connection.*){2}", start)
    players.clients |= {client.nick: client for client in live.connect("alice", "bob")}
    players.hear(r"(?s)(is back.*){2}", start)
    live.until(lambda: all("Your cards" in c.text() for c in players.clients.values()))

    play_hands(50, 2300)
    players.say("carol", "!leave", "carol .*leaves the table")
    players.read = len(op.heard) - 1
    kept = stacks_in(players.play_until("carol cashes out"))
    assert 300 + kept.pop("carol") in players.balances()
    assert support.on_tables(live.engine) == sum(kept.values())
    assert not re.search("[0-9a-f]{64}", op.public())
    players.require_secrecy()
    players.say("bob", "!leave", "The table closes")
    assert (sum(players.balances()), support.on_tables(live.engine)) == (3000, 0)
    assert "out of time" not in op.public()


def test_a_sit_and_go_runs_to_its_payouts(live):
    players = Players(live, *support.NICKS[:5], holdem_level_hands=1)
    players.open("tournament 100")
    players.play_until("wins the tournament", moves=("c", "c", "f", "f", "r min"))
    players.hear(r"Pot: 325 to \w+, 175 to \w+", players.read)
    assert players.balances() == [900, 900, 900, 1075, 1225]
    assert "The blinds rise" in players.op.public()
    players.require_secrecy()
