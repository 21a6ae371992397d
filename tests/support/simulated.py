"""A real Sopel and players on the scripted server, in one process and on a simulated clock.

It has the methods of `Live`, so that one evening can be played on either. Minutes of flood limits
take a second or two. The bot's threads are real, so a line may move by a step from run to run.
"""

import hashlib
import re

import pytest
import sqlalchemy as sa
from sopel.config import Config

from sopel_casino import plugin
from sopel_casino.app.environment import Environment
from sopel_casino.cli.terminal import ServerlessBot
from tests.support.chat import START, skip_fsync
from tests.support.databases import empty_sqlite_file
from tests.support.live import PATIENCE, Scene, answer
from tests.support.rigs.client import Client
from tests.support.rigs.scripted.limits import KINDS
from tests.support.rigs.scripted.server import Server

STEPS_A_SECOND = 5


class Simulated(Scene):
    """`kind` is solanum, unrealircd, ircu, hybrid or ergo. The options are those of `Limits`."""

    def __init__(self, folder, kind, **options):
        super().__init__(folder, {"enable": "casino"})
        (folder / "bot.db").write_bytes(empty_sqlite_file())
        self.bot, self._steps, self._seed = None, 0, 0
        self.server = Server(KINDS[kind](self.now, **options))
        self._clients, self._wire = {}, []
        self.teaches = True

    def now(self):
        return START + self._steps / STEPS_A_SECOND

    def seed(self, number):
        self._seed = number

    def dial(self, nick, channel):
        user = self.server.connect()
        client = Client(user.unread.append, nick, channel)
        self._clients[client] = user
        return client

    def start_bot_in_turn(self):
        """Returns once the bot knows who is in the channel."""
        environment = Environment(
            clock=self.now,
            monotonic=self.now,
            teaches=self.teaches,
            new_seed=lambda: hashlib.sha256(str(self._seed).encode()).hexdigest(),
        )
        self._connection, start = self.server.connect(), len(self._wire)
        self.bot = ServerlessBot(Config(str(self.folder / "bot.cfg")), environment, None)
        self.bot.backend.irc_send = self._from_bot
        sa.event.listen(self.bot.db.engine, "connect", skip_fsync)
        self.bot.setup_plugins()
        self.bot.on_connect()
        self.until(lambda: any(re.search(r" 315 \S+ #", line) for line in self._wire[start:]))

    def wire(self):
        return "\n".join(self._wire)

    def until(self, condition, playing=(), patience=PATIENCE):
        deadline = self.now() + patience
        while not condition():
            if self.now() > deadline:
                raise TimeoutError
            for client, line in self._step():
                if client in playing:
                    answer(client, line)

    def close(self):
        if self.bot:
            plugin.shutdown(self.bot)
            self.bot.db.engine.dispose()

    def _from_bot(self, data):
        line = data.decode().rstrip("\r\n")
        self._note(">>", line)
        self._connection.unread.append(line)

    def _note(self, direction, line):
        self._wire.append(f"{self.now() - START:6.1f} {direction} {line}")

    def _step(self):
        """Returns what the bot has said to each player."""
        self._steps += 1
        self.server.run()
        if self.bot:
            for line in _taken(self._connection.output):
                self._note("<<", line)
                self.bot.receive(line)
            self.bot.receive() if self._steps % STEPS_A_SECOND else self.bot.tick()
        return [
            (client, line)
            for client, user in self._clients.items()
            for line in client.hear(_taken(user.output))
        ]


def _taken(lines):
    return [lines.popleft() for _ in range(len(lines))]


@pytest.fixture
def simulate(tmp_path_factory, faults):
    opened = []

    def open_one(kind, **options):
        opened.append(Simulated(tmp_path_factory.mktemp(kind), kind, **options))
        return opened[-1]

    yield open_one
    for scene in opened:
        print(scene.wire()[-40_000:])  # shown if the test has failed
        scene.close()
