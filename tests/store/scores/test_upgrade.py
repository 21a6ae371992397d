"""The scores that 1.0 stored, on each kind of database."""

import sqlite3
from contextlib import closing

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from sopel.db import BASE

from sopel_casino.store.database import VERSION_TABLE, Database
from tests.scoreboard.club import FIXTURES, Club


def restore_first_release(engine, folder):
    with closing(sqlite3.connect(folder / "1.0.db")) as dump:
        dump.executescript((FIXTURES.parent / "releases" / "1.0.sql").read_text(encoding="utf-8"))
    source, tables = sa.create_engine(f"sqlite:///{folder / '1.0.db'}"), sa.MetaData()
    tables.reflect(source, only=lambda name, _: name.startswith("casino_"))
    BASE.metadata.create_all(engine)
    with source.connect() as old, engine.begin() as new:
        config = Config(attributes={"connection": new})
        config.set_main_option("script_location", "sopel_casino.store:migrations")
        command.upgrade(config, "2")
        for table in tables.sorted_tables:
            if table.name not in (VERSION_TABLE, "casino_lock"):
                # The database numbers the rows again, which keeps its sequences right.
                columns = [c for c in table.c if (c.name, c.type.python_type) != ("id", int)]
                for row in old.execute(sa.select(*columns).order_by(*table.primary_key)):
                    new.execute(table.insert().inline(), row._asdict())


def test_they_are_kept_and_added_to(database_url, tmp_path):
    database = Database(sa.create_engine(database_url))
    restore_first_release(database.engine, tmp_path)
    database.upgrade()
    club = Club(database, channel="#cards", now="2026-03-11 12:00")
    assert "by challenge score: 1. bob 85 · 2. alice -55 |" in club.ask("utop challenge")
    assert club.beat("alice", "bob", 90)[0].startswith(
        "New record: highest score, 90 points (was bob, 85 points)"
    )
    assert "90 points · 2 games · 1 win · 1 loss" in club.ask("ustats alltime")
    database.engine.dispose()
