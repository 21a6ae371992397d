"""What the plugin costs a bot where nobody is playing."""

import compileall
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import sqlalchemy as sa

import sopel_casino
from tests.support.chat import Chat, write_config

_LOAD = """
import sys, time
from sopel.bot import Sopel
from sopel.config import Config
from sopel.plugins import get_usable_plugins
bot = Sopel(Config(sys.argv[1]))
casino, _ = get_usable_plugins(bot.settings)["casino"]
start = time.perf_counter()
casino.load(); casino.setup(bot); casino.register(bot)
print(time.perf_counter() - start)
casino.shutdown(bot)
"""
_CHAT = ("hello everyone", "did you see the game last night?", "cat food", "!weather Paris", "lol")


def load_seconds() -> tuple[float, float]:
    """The first start, which creates the tables, and the median of five later ones."""
    compileall.compile_dir(Path(sopel_casino.__file__).parent, quiet=1)  # as pip does
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-c", _LOAD, write_config(Path(folder, "bot.cfg"), {}, {})]
        first, *later = (float(subprocess.check_output(command)) for _ in range(6))
    return first, statistics.median(later)


def chat_line(rounds: int = 1000) -> tuple[float, float, int, int]:
    """Seconds a line with the plugin and without it, and the queries and threads it caused."""
    with tempfile.TemporaryDirectory() as folder:
        chat = Chat(Path(folder))
        lines = [chat.line("alice", text) for text in _CHAT] * rounds
        queries, threads = [], set()
        sa.event.listen(chat.engine, "before_cursor_execute", lambda *_: queries.append(1))
        threading.settrace(lambda *_: threads.add(threading.current_thread()))

        def dispatch() -> float:
            start = time.perf_counter()
            for line in lines:
                chat.bot.on_message(line)
            return (time.perf_counter() - start) / len(lines)

        loaded = dispatch()
        chat.runtime.drain()
        caused = len(queries), len(threads)
        threading.settrace(None)
        chat.bot.rules.unregister_plugin("casino")
        bare = dispatch()
        chat.stop()
    return loaded, bare, *caused
