"""Staked games of UNO on a network, held against the same deals played with no network at all.

The players always make the same choices, so a lost turn or seat shows as another list of moves.
"""

import re
import tempfile
from collections import Counter
from contextlib import contextmanager
from itertools import groupby, pairwise, repeat
from pathlib import Path

import sqlalchemy as sa

from sopel_casino.store.schema import stakes, wallets
from tests.support.books import audit
from tests.support.chat import CHANNEL, Chat
from tests.support.live import BOT
from tests.support.player import Player

STAKE = 50
HAND_SIZE = 2
TURN_SECONDS = 8
TWO_TURNS = 2 * TURN_SECONDS + 4
"""Long enough for two players to time out, which would end their game."""
GAME_PATIENCE = 480
MODES_A_LINE = 4
ADVICE = {"g": f"/accept {BOT}", "R": "/mode bob -R"}

NICKS = ("alice", "bob", "carol", "dave", "erin", "frank", "gina", "hal", "ivy", "jack")
SHORT_GAMES = {NICKS[:2]: 18, NICKS[:3]: 1, NICKS[:5]: 10, NICKS: 4}
"""For each party, a seed whose game is over in a dozen moves."""


class Evening:
    """`op` runs the channel and the bot, and does not play.

    `voiced` gives the bot voice, and `ranked` the players.
    """

    def __init__(self, live, nicks=NICKS[:2], voiced=False, extra="", ranked=True, **casino):
        self.live, self.winnings = live, Counter()
        self.op, *self.people = live.connect("op", *nicks)
        for first in range(0, len(nicks) if ranked else 0, MODES_A_LINE):
            some = nicks[first : first + MODES_A_LINE]
            live.mode(self.op, f"+{'v' * len(some)} {' '.join(some)}")
        live.seed(0)
        live.configure(
            core={"admins": "op", "enable": "\n casino\n reload\n admin"},
            extra=extra,
            **{"hand_size": HAND_SIZE, "turn_seconds": TURN_SECONDS, "join_seconds": 300} | casino,
        )
        live.start_bot_in_turn()
        if voiced:
            live.mode(self.op, f"+v {BOT}")

    def tell_bot(self, text, client=None):
        (client or self.op).send(f"PRIVMSG {BOT} :{text}")

    def deal(self, players=None, seed=None, pause=0):
        """`pause` is the time between one player's command and the next one's."""
        game = Game(self, players or self.people, seed)
        for client in game.players:
            mark = len(self.op.heard)
            client.say(f"!uno {STAKE}" if client is game.players[0] else "jo")
            self.live.until(lambda c=client, mark=mark: c.nick in self.op.public(mark))
            self.live.wait(pause)
        if len(game.players) < len(NICKS):  # a full table is dealt at once
            game.players[0].say("!start")
        return game

    def play_with_bob_refusing(self, mode):
        """He has that user mode, until he does what the channel is told."""
        live, bob = self.live, self.people[1]
        live.mode(bob, f"+{mode}", "bob")
        game = self.deal()
        game.move()
        live.until(lambda: ADVICE[mode] in game.said)
        game.sit_still(TWO_TURNS)
        assert not game.prompted, "bob was timed out"
        assert "Your cards:" not in bob.text()

        bob.send(ADVICE[mode].removeprefix("/"))
        bob.say("done")
        game.finish()
        (advice,) = (line for line in game.said.splitlines() if ADVICE[mode] in line)
        assert "bob" in advice

    def balances(self):
        """Of everyone who has a wallet, from the poorest up, with the books audited."""
        assert audit(self.live.engine) == 0
        with self.live.engine.connect() as connection:
            assert not connection.execute(sa.select(stakes)).all()
            return sorted(connection.execute(sa.select(wallets.c.balance)).scalars())


class Game:
    def __init__(self, evening, players, seed):
        self.evening, self.live, self.players = evening, evening.live, list(players)
        self._nicks = tuple(client.nick for client in players)
        seed = SHORT_GAMES[self._nicks] if seed is None else seed
        self._expected = rehearse(self._nicks, seed)
        self.live.seed(seed)
        self._read = {client: len(client.heard) for client in players}
        self._start = len(evening.op.heard)
        self._typed, self._seen = [], set()
        self.prompted = {}
        """The move that each seat has been asked for, and has not made."""
        self.asked_to_message = set()
        self.moved_at = []

    @property
    def said(self):
        """In the channel, since the lobby opened."""
        return self.evening.op.public(self._start)

    @property
    def moves(self):
        """Someone who is prompted twice types the same again."""
        return [move for move, _ in groupby(self._typed)]

    @property
    def turn_seconds(self):
        """From each move to the next, for players who answer at once."""
        return [later - earlier for earlier, later in pairwise(self.moved_at)]

    @property
    def pot_is_won(self):
        return "Pot:" in self.said.partition(" wins")[2]

    def next_prompt(self):
        """Wait until a player is asked for a move, and return that player."""
        self.live.until(lambda: self.read() or self.prompted)
        (seat,) = self.prompted
        return self.players[seat]

    def move(self):
        """Make the next move, and return once the channel has seen it."""
        op, mover = self.evening.op, self.next_prompt()
        seen = op.saw(mover.nick, "PRIVMSG")
        self.answer()
        self.live.until(lambda: op.saw(mover.nick, "PRIVMSG") > seen)

    @contextmanager
    def answer_on_the_wire(self, tap):
        """Make the next move. The bot's answer reaches the server only after this block."""
        self.next_prompt()
        self.live.until(lambda: all("Your cards:" in client.text() for client in self.players))
        self.live.wait(1)  # for the receipts
        tap.hold()
        sent = len(tap.sent)
        self.move()
        self.live.until(lambda: f"PRIVMSG {CHANNEL}".encode() in tap.sent[sent:])
        yield
        tap.release()

    def play_up_to_the_last_move(self):
        for _ in self._expected[:-1]:
            self.move()
        self.next_prompt()

    def sit_still(self, seconds):
        """Nobody types. The turn must stay with one player."""
        self.live.wait(seconds)
        self.read()
        assert len(self.prompted) <= 1, "a player was timed out"
        assert "Pot:" not in self.said.rpartition("Turn:")[2], "the game was ended"

    def play_until(self, condition):
        self.live.until(lambda: self.read() or self.answer() or condition(), patience=GAME_PATIENCE)

    def finish(self):
        """Play to the end, which must be the one that a faultless network gives."""
        expected = self._expected
        self.play_until(lambda: self.pot_is_won or self.moves != expected[: len(self.moves)])
        assert self.moves == expected
        winner, pot = expected[-1][0], STAKE * len(self.players)
        assert f"{self.players[winner].nick} wins" in self.said
        assert re.search(rf"Pot: {pot}\b", self.said)
        self.live.until(lambda: all("Your cards:" in client.text() for client in self.players))
        owed = self.evening.winnings
        owed.update(dict.fromkeys(self._nicks, -STAKE))
        owed[self._nicks[winner]] += pot
        assert self.evening.balances() == sorted(1000 + chips for chips in owed.values())

    def read(self):
        for seat, client in enumerate(self.players):
            for line in client.heard[self._read.get(client, 0) :]:
                if line.target != CHANNEL:
                    command = client.player.respond(line.text, private=True)
                    if command and self._is_news(seat, line.text):
                        self.prompted[seat] = command
                elif re.search(rf"\b{client.nick}\b[^.|]*/msg {BOT}", line.text):
                    self.asked_to_message.add(client.nick)
                    self.evening.tell_bot("hi", client)
            self._read[client] = len(client.heard)

    def _is_news(self, seat, prompt):
        """A warning that repeats a prompt may have crossed the answer to it."""
        seen = seat, prompt.partition("Playable:")[2].partition(" | ")[0]
        is_repeat = " s left." in prompt and seen in self._seen
        self._seen.add(seen)
        return not is_repeat

    def answer(self):
        for seat, command in self.prompted.items():
            self.players[seat].say(command)
            self._typed.append((seat, command))
            self.moved_at.append(self.live.now())
        self.prompted.clear()


def deal_long_hands(live):
    """Eight people get ten cards each, spelled out, and the bot stays connected."""
    evening = Evening(live, NICKS[:8], hand_size=10, turn_seconds=90)
    for client in evening.people:
        live.ask(client, "!casino me words on", "(?i)words")
    evening.deal(seed=0)

    def hands():
        return [client.text().partition("Your cards:")[2] for client in evening.people]

    live.until(lambda: all(hands()) or evening.op.saw(BOT, "QUIT"), patience=GAME_PATIENCE)
    assert not evening.op.saw(BOT, "QUIT")
    assert all(len(hand) > 100 and "[" not in hand.splitlines()[0] for hand in hands())


def rehearse(nicks, seed):
    """The moves of this party's game, as (seat, command), where every line arrives at once."""
    with tempfile.TemporaryDirectory() as home:
        chat = Chat(Path(home), hand_size=HAND_SIZE)
        chat.seeds = repeat(seed)
        lines = chat.script(f"{nicks[0]} !uno {STAKE}", *(f"{nick} jo" for nick in nicks[1:]))
        if len(nicks) < len(NICKS):
            lines = chat.say(nicks[0], "!start")
        players, moves = list(map(Player, nicks)), []
        while answers := list(chat.answers(lines, players)):
            ((nick, command),) = answers
            moves.append((nicks.index(nick), command))
            lines = chat.say(nick, command)
        assert "wins" in lines.text
        chat.stop()
    return moves
