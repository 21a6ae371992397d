import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import pytest
import sqlalchemy as sa

from sopel_casino.cli.main import main
from sopel_casino.store.schema import metadata
from tests.support.chat import write_config

RELEASES = Path(__file__).parents[2] / "fixtures" / "releases"


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def run(tmp_path, capsys):
    """`sopel-casino` with a config in the test's folder, which is made if there is none."""

    def run_command(*words, bot="bot"):
        config = tmp_path / f"{bot}.cfg"
        if not config.exists():
            write_config(config, {}, {})
        try:
            status = main([*map(str, words), "-c", str(config)])
        except SystemExit as stop:
            status = stop.code
        return Ran(status, *capsys.readouterr())

    return run_command


@pytest.fixture
def first_release(tmp_path):
    """The database of `bot.cfg`, as release 1.0 left it."""
    with closing(sqlite3.connect(tmp_path / "bot.db")) as connection:
        connection.executescript((RELEASES / "1.0.sql").read_text("utf-8"))
    return tmp_path / "bot.db"


def stored(engine):
    """Each of the casino's rows, but for the name of the config that it is filed under."""
    with engine.connect() as connection:
        return {
            name: sorted(map(repr, connection.execute(sa.select(*unfiled(table)))))
            for name, table in metadata.tables.items()
        }


def unfiled(table):
    return [column for column in table.c if column.name != "bot"]


def execute(engine, statement):
    with engine.begin() as connection:
        connection.exec_driver_sql(statement)
