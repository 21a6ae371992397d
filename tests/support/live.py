"""A real `sopel start` on a real server, with players on sockets."""

import re
import selectors
import shutil
import socket
import subprocess
import sys
import time
from typing import NamedTuple

import pytest
import sqlalchemy as sa
from sopel.formatting import plain

from tests.support.chat import CHANNEL, write_config
from tests.support.needs import program
from tests.support.player import Player
from tests.support.servers import Server, unprivileged, unprivileged_folder

BOT = "Casino"
PATIENCE = 90
"""Only a test that is failing waits this long."""

_MESSAGE = re.compile(r"(?:@\S+ )?(?::([^! ]+)\S* )?(\S+) ?([^:]*?) ?(?::(.*))?$")


class Heard(NamedTuple):
    target: str
    text: str


class Client:
    def __init__(self, port, nick, channel):
        self.nick, self.channel = nick, channel
        self.player = Player(nick)
        self.heard = []
        """What the bot said."""
        self.events = []
        self.socket = socket.create_connection(("127.0.0.1", port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._buffer = b""
        self.send(f"NICK {nick}\r\nUSER {nick} 0 * :{nick}")

    def send(self, line):
        self.socket.sendall(f"{line}\r\n".encode())

    def say(self, text):
        self.send(f"PRIVMSG {self.channel} :{text}")

    def text(self, since=0):
        return "\n".join(line.text for line in self.heard[since:])

    def saw(self, nick, command):
        return self.events.count((nick, command))

    def read(self):
        """Returns the bot's new lines, or None once the server has hung up."""
        try:
            data = self.socket.recv(1 << 16)
        except ConnectionError:
            data = b""
        if not data:
            return None
        *lines, self._buffer = (self._buffer + data).split(b"\r\n")
        start = len(self.heard)
        for line in lines:
            match = _MESSAGE.match(line.decode())
            source, command, target, text = match.groups() if match else ("",) * 4
            if command == "PING":
                self.send(f"PONG :{text or target}")
            elif command == "001":
                self.send(f"JOIN {self.channel}")
            elif source == BOT and command in ("PRIVMSG", "NOTICE"):
                self.heard.append(Heard(target, plain(text).replace("\u200b", "")))
            else:
                self.events.append((source, command))
        return self.heard[start:]


class Live:
    def __init__(self, kind="ngircd", throttled=False):
        program(kind)
        self.folder = unprivileged_folder()
        self.server = Server(self.folder, kind, throttled)
        self.process = None
        self._selector = selectors.DefaultSelector()

    @property
    def engine(self):
        return sa.create_engine(f"sqlite:///{self.folder / 'bot.db'}")

    def connect(self, *nicks, channel=CHANNEL):
        """The first to join a channel is its operator."""
        clients = []
        for batch in (nicks[:1], nicks[1:]):
            joining = [self.dial(nick, channel) for nick in batch]
            self.until(lambda joining=joining: all(c.saw(c.nick, "JOIN") for c in joining))
            clients += joining
        return clients

    def dial(self, nick, channel):
        client = Client(self.server.port, nick, channel)
        self._selector.register(client.socket, selectors.EVENT_READ, client)
        return client

    def configure(self, channels=(CHANNEL,), core=None, **casino):
        core = {
            "port": self.server.port,
            "use_ssl": "no",
            "channels": "".join(f'\n    "{channel}"' for channel in channels),
            "enable": "\n    casino\n    reload",
            "logging_level": "WARNING",
        } | (core or {})
        write_config(self.folder / "bot.cfg", core, casino)

    def start_bot(self, *witnesses):
        """Returns once each witness has seen the bot join."""
        seen = [client.saw(BOT, "JOIN") for client in witnesses]
        sopel = [sys.executable, "-B", "-m", "sopel.cli.run", "start"]
        with (self.folder / "bot.out").open("a") as log:
            self.process = subprocess.Popen(
                unprivileged([*sopel, "-c", "bot", "--config-dir", str(self.folder)]),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        self.until(
            lambda: all(c.saw(BOT, "JOIN") > n for c, n in zip(witnesses, seen, strict=True))
        )

    def stop_bot(self, witness, kill=False):
        seen = witness.saw(BOT, "QUIT")
        self.process.kill() if kill else self.process.terminate()
        self.process.wait(PATIENCE)
        self.process = None
        self.until(lambda: witness.saw(BOT, "QUIT") > seen)

    def log(self):
        path = self.folder / "bot.out"
        return path.read_text() if path.exists() else ""

    def poll(self, timeout=0.05):
        """Yields (client, line) for what has arrived from the bot."""
        for key, _ in self._selector.select(timeout):
            lines = key.data.read()
            if lines is None:
                self._selector.unregister(key.fileobj)
                key.fileobj.close()
            yield from ((key.data, line) for line in lines or ())

    def until(self, condition, playing=()):
        """Read until the condition holds, while the clients in `playing` answer their prompts."""
        deadline = time.monotonic() + PATIENCE
        while not condition():
            if time.monotonic() > deadline or (self.process and self.process.poll() is not None):
                last = [key.data.heard[-3:] for key in self._selector.get_map().values()]
                raise TimeoutError(f"{last[:8]}\n{self.log()}")
            for client, line in self.poll():
                if client in playing:
                    answer(client, line)

    def ask(self, client, text, expected, playing=()):
        """Say something and wait for a pattern. Returns what the bot said meanwhile."""
        start = len(client.heard)
        client.say(text)
        self.until(lambda: re.search(expected, client.text(start)), playing)
        return client.text(start)

    def close(self):
        if self.process:
            self.process.kill()
            self.process.wait()
        for key in list(self._selector.get_map().values()):
            key.fileobj.close()
        self._selector.close()
        self.server.stop()
        log = self.log()
        shutil.rmtree(self.folder)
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
        live.close()


@pytest.fixture
def live(open_live):
    return open_live()
