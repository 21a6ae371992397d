"""A bot plays on while a long read is under way, and the read sees none of it."""

import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa

from sopel_casino.cli.upkeep import snapshots
from sopel_casino.store.database import Database, journal_mode
from sopel_casino.store.schema import ledger, wallets


def play_during_a_snapshot(chat):
    chat.say("alice", "!daily")
    database = Database(sa.create_engine(chat.engine.url, poolclass=sa.pool.NullPool))
    with snapshots.snapshot(database) as connection:
        assert len(connection.execute(sa.select(ledger)).all()) == 2
        said = chat.play_out(chat.script("alice !uno 50", "bob jo", "alice !start"))
        assert "Pot: 100" in said.text
        assert connection.scalars(sa.select(wallets.c.balance)).all() == [1200]
    assert chat.chips("alice") in (1150, 1250)
    return database


def test_on_each_database(database_url, open_chat):
    play_during_a_snapshot(open_chat(core={"db_url": database_url}))


@pytest.mark.parametrize("mode", ["delete", "wal"])
def test_a_large_sqlite_file_is_left_in_the_mode_it_had(chat, monkeypatch, mode):
    monkeypatch.setattr(snapshots, "COPY_UP_TO_BYTES", 0)
    with chat.engine.connect() as connection:
        connection.exec_driver_sql(f"PRAGMA journal_mode = {mode}")
    with play_during_a_snapshot(chat).read() as connection:
        assert journal_mode(connection) == mode


def test_the_owner_is_told_if_the_mode_cannot_be_put_back(sqlite_database, monkeypatch, caplog):
    monkeypatch.setattr(snapshots, "COPY_UP_TO_BYTES", 0)
    monkeypatch.setattr(snapshots, "LOCK_WAIT_SECONDS", 0)
    other = sqlite3.connect(sqlite_database.engine.url.database)
    with closing(other), snapshots.snapshot(sqlite_database):
        other.execute("SELECT * FROM casino_lock").fetchall()
    assert "stays in WAL mode" in caplog.text
