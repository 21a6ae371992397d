"""A real `sopel start` on a real server, with players on sockets."""

import fcntl
import re
import selectors
import shutil
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
import sqlalchemy as sa

from tests.support.chat import CHANNEL, write_config
from tests.support.rigs.bouncer import Bouncer
from tests.support.rigs.client import BOT, SocketClient
from tests.support.rigs.tap import Tap
from tests.support.servers import ROOT, start_server, unprivileged, unprivileged_folder

NETWORK_MARKS = [pytest.mark.server, pytest.mark.network, pytest.mark.timeout(600)]
PATIENCE = 90
"""Only a test that is failing waits this long."""


class Scene:
    """A bot, a server and players. A subclass has `now`, `dial`, `seed`, `until` and
    `start_bot_in_turn`.
    """

    def __init__(self, folder, core):
        self.folder = folder
        self.core = core | {"db_url": f"sqlite:///{folder / 'bot.db'}"}

    @property
    def engine(self):
        return sa.create_engine(self.core["db_url"], poolclass=sa.pool.NullPool)

    def connect(self, *nicks, channel=CHANNEL):
        """The first to join a channel is its operator."""
        clients = []
        for batch in (nicks[:1], nicks[1:]):
            joining = [self.dial(nick, channel) for nick in batch]
            self.until(lambda joining=joining: all(c.saw(c.nick, "JOIN") for c in joining))
            clients += joining
        return clients

    def configure(self, channels=(CHANNEL,), core=None, extra="", **casino):
        listed = {"channels": "".join(f'\n    "{channel}"' for channel in channels)}
        write_config(self.folder / "bot.cfg", self.core | listed | (core or {}), casino, extra)

    def mode(self, client, change, target=None):
        """Set a mode, by default on the client's channel, and wait until it holds."""
        seen = client.saw(client.nick, "MODE")
        client.send(f"MODE {target or client.channel} {change}")
        self.until(lambda: client.saw(client.nick, "MODE") > seen)

    def wait(self, seconds):
        end = self.now() + seconds
        self.until(lambda: self.now() >= end, patience=seconds + PATIENCE)

    def ask(self, client, text, expected, playing=()):
        """Say something and wait for a pattern. Returns what the bot said meanwhile."""
        start = len(client.heard)
        client.say(text)
        self.until(lambda: re.search(expected, client.text(start)), playing)
        return client.text(start)


class Live(Scene):
    """`kind` is ngircd or inspircd."""

    now = staticmethod(time.monotonic)

    def __init__(self, kind="ngircd", throttled=False, **server_options):
        folder = unprivileged_folder()
        self.server = start_server(folder, kind, throttled, **server_options)
        self.process = None
        self.checkout = ROOT
        """Whose `sopel_casino` the bot runs."""
        self.is_rigged = True
        """Then it takes no pauses, and deals from `seed` if that has been called."""
        core = {
            "port": self.server.port,
            "use_ssl": "no",
            "enable": "\n    casino\n    reload",
            "logging_level": "WARNING",
            "log_raw": "yes",
        }
        super().__init__(folder, core)
        self._selector = selectors.DefaultSelector()
        self.cleanup = ExitStack()
        self.cleanup.callback(shutil.rmtree, self.folder)
        self.cleanup.callback(self.server.stop)

    def seed(self, number):
        """Fix the cards of the games to come."""
        (self.folder / "seed").write_text(str(number))

    def add_bouncer(self, **options):
        """Put ZNC between the bot and the server. Call it before `configure`."""
        bouncer = Bouncer(self.folder, self.core["port"], **options)
        self.cleanup.callback(bouncer.stop)
        self.core.update(bouncer.LOGIN, port=bouncer.port)
        return bouncer

    def add_tap(self):
        """Put a `Tap` on the bot's connection. Call it before `configure`."""
        tap = Tap(self.core["port"])
        self.cleanup.callback(tap.stop)
        self.core["port"] = tap.port
        return tap

    def dial(self, nick, channel):
        client = SocketClient(self.server.port, nick, channel)
        self._selector.register(client.socket, selectors.EVENT_READ, client)
        return client

    def start_bot(self, *witnesses):
        """Returns once each witness has seen the bot join."""
        seen = [client.saw(BOT, "JOIN") for client in witnesses]
        seed = self.folder / "seed"
        module = ["tests.support.rigs.seeded", seed] if self.is_rigged else ["sopel.cli.run"]
        sopel = [sys.executable, "-B", "-m", *module]
        with (self.folder / "bot.out").open("a") as log:
            self.process = subprocess.Popen(
                unprivileged([*sopel, "start", "-c", "bot", "--config-dir", self.folder]),
                cwd=self.checkout,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        self.until(
            lambda: all(c.saw(BOT, "JOIN") > n for c, n in zip(witnesses, seen, strict=True))
        )

    def stop_bot(self, witness=None, kill=False):
        """Behind a bouncer nobody sees it go."""
        seen = witness and witness.saw(BOT, "QUIT")
        self.process.kill() if kill else self.process.terminate()
        self.process.wait(PATIENCE)
        self.process = None
        self.until(lambda: not witness or witness.saw(BOT, "QUIT") > seen)

    def start_bot_in_turn(self):
        """Returns once the bot knows who is in the channel."""

        def member_lists():
            return self.wire().count(f" 315 {BOT} {CHANNEL} ")

        known, wire = member_lists(), self.wire()
        # Loading is all the computing that network tests do, so the workers take turns at it.
        with Path(__file__).open() as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            self.start_bot()
            self.until(lambda: self.wire() != wire)
        self.until(lambda: member_lists() > known)

    @contextmanager
    def bot_stalled(self):
        self.process.send_signal(signal.SIGSTOP)
        yield
        self.process.send_signal(signal.SIGCONT)

    def log(self, name="bot.out"):
        path = self.folder / name
        return path.read_text() if path.exists() else ""

    def wire(self):
        """Sopel's raw log: `>>` marks what the bot sent, and `<<` what it read."""
        return self.log("logs/bot.raw.log")

    def poll(self, timeout=0.05):
        """Yields (client, line) for what has arrived from the bot."""
        for key, _ in self._selector.select(timeout):
            lines = key.data.read()
            if lines is None:
                self._selector.unregister(key.fileobj)
                key.fileobj.close()
            yield from ((key.data, line) for line in lines or ())

    def until(self, condition, playing=(), patience=PATIENCE):
        """Read until the condition holds, while the clients in `playing` answer their prompts."""
        deadline = time.monotonic() + patience
        while not condition():
            if time.monotonic() > deadline or (self.process and self.process.poll() is not None):
                last = [key.data.heard[-3:] for key in self._selector.get_map().values()]
                raise TimeoutError(f"{last[:8]}\n{self.log()}")
            for client, line in self.poll(0.2):
                if client in playing:
                    answer(client, line)

    def close(self):
        if self.process:
            self.process.kill()
            self.process.wait()
        for key in list(self._selector.get_map().values()):
            key.fileobj.close()
        self._selector.close()
        log = self.log()
        self.cleanup.close()
        assert "sopel_casino" not in log, f"the plugin logged a traceback:\n{log}"


def answer(client, line):
    if command := client.player.respond(line.text, private=line.target != client.channel):
        client.say(command)


@pytest.fixture
def open_live():
    opened = []

    def open_one(*args, **options):
        opened.append(Live(*args, **options))
        return opened[-1]

    yield open_one
    for live in opened:
        print(live.log(), live.wire()[-40_000:], sep="\n")  # shown if the test has failed
        live.close()


@pytest.fixture
def live(open_live):
    return open_live()
