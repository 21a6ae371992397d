"""What earlier releases stored."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sopel_casino.cli.main import main
from tests.support.chat import write_config

RELEASES = Path(__file__).parents[1] / "fixtures" / "releases"


def install(name, home):
    """Make that database or dump the data of the next `Chat` in `home`."""
    source = RELEASES / name
    if source.suffix == ".dump":
        config = write_config(home / "bot.cfg", {}, {})
        assert main(["restore", str(source), "--resume", "-c", str(config)]) == 0
    else:
        with closing(sqlite3.connect(home / "bot.db")) as database:
            database.executescript(source.read_text(encoding="utf-8"))
