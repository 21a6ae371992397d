"""A real Sopel with the real plugin, fed lines by hand, on a clock that the test moves."""

import hashlib
import logging
import re
import sqlite3
import threading
from collections import deque
from contextlib import suppress
from itertools import count
from typing import NamedTuple

import pytest
import sqlalchemy as sa
from sopel.config import Config
from sopel.formatting import plain

from sopel_casino import plugin
from sopel_casino.app.environment import Environment
from sopel_casino.cli.terminal import CHANNEL_PREFIX, ServerlessBot
from sopel_casino.core.log import LOGGER
from sopel_casino.irc.runtime import running
from sopel_casino.store.scores.schema import games
from sopel_casino.tables.table import Phase
from tests.support.books import patient_engine
from tests.support.databases import empty_sqlite_file
from tests.support.player import Player

CHANNEL = "#cards"
START = 1_773_144_000.0  # 2026-03-10 12:00 UTC


class Line(NamedTuple):
    command: str
    target: str
    raw: str

    @property
    def text(self):
        """As it reads, without the `[#channel] ` that begins a private line."""
        return CHANNEL_PREFIX.sub("", plain(self.raw).replace("\u200b", ""))


class Lines(list):
    @property
    def text(self):
        return "\n".join(line.text for line in self)

    def to(self, target):
        return Lines(line for line in self if line.target == target)

    @property
    def public(self):
        return Lines(line for line in self if line.target.startswith("#"))

    def refusal_for(self, nick):
        """The text of the one private line that a refusal must be."""
        assert [line.target for line in self] == [nick], self
        return self.text


def skip_fsync(connection, _):
    with suppress(sqlite3.OperationalError):  # some tests lock the file
        connection.executescript("PRAGMA busy_timeout = 0; PRAGMA synchronous = OFF")


def _wait_for_locks(connection, _):
    """Other plugins write on threads of their own, and do not try again."""
    connection.execute("PRAGMA busy_timeout = 5000")


class _CompiledForAnyEngine(dict):
    """Each test has a new engine, which would spend a fifth of its time compiling the same SQL."""

    def get(self, key):
        return super().get(key[1:])  # the first part is the engine's own dialect

    def __setitem__(self, key, compiled):
        super().__setitem__(key[1:], compiled)


_COMPILED_FOR_SQLITE = _CompiledForAnyEngine()


def write_config(path, core, casino, extra=""):
    core = {"nick": "Casino", "owner": "owner", "host": "127.0.0.1", "enable": "casino"} | core
    sections = (("core", core), ("casino", casino))
    path.write_text(
        "".join(
            f"[{name}]\n" + "".join(f"{key} = {value}\n" for key, value in values.items())
            for name, values in sections
        )
        + extra
    )
    return path


class Chat:
    """`op` is an operator and `owner` the bot's owner. Speakers join the channel as needed."""

    def __init__(
        self,
        home,
        core=None,
        name="bot",
        extra="",
        limited=False,
        paced=False,
        teaches=False,
        pauses=False,
        **casino,
    ):
        self.config_path = write_config(home / f"{name}.cfg", core or {}, casino, extra)
        path = home / f"{name}.db"
        if not (path.exists() or any(key.startswith("db_") for key in core or ())):
            path.write_bytes(empty_sqlite_file())
        self.now = START
        self.seeds = count()
        self.heard = Lines()
        self.members = {CHANNEL: {"op": None}}
        self.accounts = {}
        self.refused = Lines()
        """What the server did not pass on; see `refuse`."""
        self._refusals = {}
        self._hosts = {}
        self._limited, self._paced, self.teaches = limited, paced, teaches
        self._pauses = pauses
        self.start()

    def start(self, join=True):
        environment = Environment(
            clock=lambda: self.now,
            monotonic=lambda: self.now,
            new_seed=lambda: hashlib.sha256(str(next(self.seeds)).encode()).hexdigest(),
            paced=self._paced,
            limit_replies=self._limited,
            teaches=self.teaches,
            pauses=self._pauses,
        )
        self.bot = ServerlessBot(
            Config(str(self.config_path)), environment, self.hear, keep_prefix=True
        )
        self.engine = self.bot.db.engine
        if self.engine.name == "sqlite":
            sa.event.listen(self.engine, "connect", skip_fsync)
            if self.bot.settings.core.enable != ["casino"]:
                sa.event.listen(self.engine, "connect", _wait_for_locks)
            self.engine.update_execution_options(compiled_cache=_COMPILED_FOR_SQLITE)
        self.bot.setup_plugins()
        for capability in ("account-tag", "account-notify", "extended-join"):
            self.bot.capabilities._enabled.add(capability)
        self.feed(":server 001 Casino :Welcome")
        return self.bot_joins(*self.members) if join else Lines()

    def stop(self):
        plugin.shutdown(self.bot)
        self.engine.dispose()

    def restart(self, after=0):
        self.stop()
        self.now += after
        return self.start()

    def hear(self, command, target, text):
        line = Line(command, target, text)
        numeric, reason, only = self._refusals.get(target, (None, None, None))
        if numeric and only(line):
            self.refused.append(line)
            self.bot.on_message(f":server {numeric} Casino {target} :{reason}")
        else:
            self.heard.append(line)

    def refuse(self, target, numeric=404, reason="Refused", only=lambda line: True):
        """From now on the server answers lines to the target with this numeric.

        404 is a channel's +m or ban, 716 a player's +g, 486 their +R and 707 the target limit.
        """
        self._refusals[target] = numeric, reason, only

    def accept(self, target):
        """The bot is not told: it tries again after a MODE, or when that player speaks."""
        del self._refusals[target]

    @property
    def runtime(self):
        return running(self.bot)

    def table(self, channel=CHANNEL):
        live = self.runtime.casino.tables.find(channel)
        return live.table if live and live.table.phase is not Phase.RESTING else None

    def seated(self, channel=CHANNEL):
        return [seat.nick for seat in self.table(channel).seats if not seat.left]

    def awaited(self, channel=CHANNEL):
        table = self.table(channel)
        return table.seats[table.waiting().seats[0]].nick

    def games_recorded(self):
        with patient_engine(self.engine.url).connect() as connection:
            return connection.scalar(sa.select(sa.func.count()).select_from(games))

    def chips(self, nick, channel=CHANNEL):
        answer = self.say("op", f"!chips {nick}", channel).text
        found = re.search(r"has ([\d,]+) chip", answer)
        assert found, f"no balance in {answer!r}"
        return int(found[1].replace(",", ""))

    def record(self, nick):
        """Games, wins and losses at UNO."""
        answer = self.say("op", f"!ustats {nick} alltime").text
        if answer.startswith(f"No UNO games for {nick} "):
            return 0, 0, 0
        found = re.search(r"(\d+) games? · (\d+) wins? · (\d+) loss", answer)
        assert found, f"no record in {answer!r}"
        return tuple(map(int, found.groups()))

    def feed(self, *lines):
        return self._during(lambda: self.bot.receive(*lines))

    def at_once(self, *lines):
        """All are in the worker's queue before it serves the first."""
        go = threading.Event()
        self.runtime.worker.submit_always(go.wait)
        for line in lines:
            self.bot.on_message(line)
        return self._during(lambda: (go.set(), self.bot.receive()))

    def wait(self, seconds):
        def pass_time():
            for _ in range(seconds):
                self.now += 1
                self.bot.tick()

        return self._during(pass_time)

    def source(self, nick):
        return f":{nick}!user@{self._hosts.setdefault(nick, f'host{len(self._hosts)}.test')}"

    def bot_joins(self, *channels):
        lines = []
        for channel in channels:
            nicks = self.members.setdefault(channel, {"op": None})
            lines.append(f":Casino!bot@test JOIN {channel} * :Casino")
            lines += (self._joining(nick, channel) for nick in nicks)
            lines += (f":server MODE {channel} +o op", f":server 315 Casino {channel} :End")
        return self._during(lambda: (self.bot.receive(*lines), self.bot.tick()))

    def join(self, nick, channel=CHANNEL, account=None, host=None):
        if channel not in self.members:
            self.bot_joins(channel)
        if account:
            self.accounts[nick] = account
        if host:
            self._hosts[nick] = host
        self.members[channel][nick] = None
        return self.feed(self._joining(nick, channel))

    def line(self, nick, text, target=CHANNEL):
        channel = target if target.startswith("#") else CHANNEL
        if nick not in self.members.get(channel, ()):
            self.join(nick, channel)
        tag = f"@account={self.accounts[nick]} " if nick in self.accounts else ""
        return f"{tag}{self.source(nick)} PRIVMSG {target} :{text}"

    def say(self, nick, text, target=CHANNEL):
        return self.feed(self.line(nick, text, target))

    def script(self, *lines, channel=CHANNEL):
        """Lines like `alice !uno`. Returns what the last one brought."""
        return [self.say(*line.split(" ", 1), channel) for line in lines][-1]

    def rename(self, old, new, silently=False):
        line = f"{self.source(old)} NICK :{new}"
        for nicks in self.members.values():
            if old in nicks:
                nicks[new] = nicks.pop(old)
        for known in (self._hosts, self.accounts):
            if old in known:
                known[new] = known.pop(old)
        self._hosts[old] = f"elsewhere{len(self._hosts)}.test"
        return line if silently else self.feed(line)

    def part(self, nick, channel=CHANNEL, kicked=False):
        del self.members[channel][nick]
        if kicked:
            return self.feed(f"{self.source('op')} KICK {channel} {nick} :out")
        return self.feed(f"{self.source(nick)} PART {channel}")

    def quit(self, nick):
        for nicks in self.members.values():
            nicks.pop(nick, None)
        self.accounts.pop(nick, None)
        return self.feed(f"{self.source(nick)} QUIT :gone")

    def answers(self, lines, players, channel=CHANNEL):
        for line in lines:
            for player in players:
                if line.target in (channel, player.nick):
                    command = player.respond(line.text, private=line.target != channel)
                    if command:
                        yield player.nick, command

    def play_out(self, lines, channel=CHANNEL):
        """Have everyone answer the prompts in `lines`, and all that follow, to the game's end."""
        table, heard = self.table(channel), Lines(lines)
        players = [Player(seat.nick) for seat in table.people] if table else []
        pending = deque(self.answers(lines, players, channel))
        while self.table(channel):
            assert len(heard) < 5000, "the game does not end"
            assert pending, f"nobody was prompted: {heard[-3:]}"
            lines = self.say(*pending.popleft(), channel)
            heard += lines
            pending += self.answers(lines, players, channel)
        return heard

    def _joining(self, nick, channel):
        return f"{self.source(nick)} JOIN {channel} {self.accounts.get(nick, '*')} :Real Name"

    def _during(self, action):
        start = len(self.heard)
        action()
        return Lines(self.heard[start:])


class _Faults(logging.Handler):
    def __init__(self):
        super().__init__()
        self.tracebacks = []

    def emit(self, record):
        if record.exc_info:
            original = record.exc_info[1].__context__  # the log leaves out its message
            self.tracebacks.append(f"{self.format(record)}\n{original!r}")


@pytest.fixture
def faults():
    """Tracebacks that Sopel or the plugin logged. A test that expects some must clear them."""
    handler = _Faults()
    root = logging.getLogger(LOGGER.name.partition(".")[0])
    root.addHandler(handler)
    yield handler.tracebacks
    root.removeHandler(handler)
    assert not handler.tracebacks, handler.tracebacks[0]


@pytest.fixture
def open_chat(tmp_path, faults):
    chats = []

    def open_one(**options):
        chats.append(Chat(tmp_path, **options))
        return chats[-1]

    yield open_one
    for chat in chats:
        chat.stop()


@pytest.fixture
def chat(open_chat):
    return open_chat()
