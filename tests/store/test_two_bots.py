"""Whole bots on each kind of database, set up through Sopel's own `db_*` settings."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

from sopel_casino.store.bank import Bank, Short
from sopel_casino.store.database import Unavailable
from sopel_casino.store.saved import SavedTable, SavedTables
from tests.support.books import audit
from tests.support.databases import KINDS


@pytest.fixture
def core(database_url):
    url = sa.engine.make_url(database_url)
    if url.drivername == "sqlite":
        return {"db_filename": url.database}
    return {
        "db_type": "postgres" if url.drivername == "postgresql" else "mysql",
        "db_driver": url.drivername,
        "db_host": url.host,
        "db_port": url.port,
        "db_user": url.username,
        "db_pass": url.password,
        "db_name": url.database,
    }


def test_two_bots_share_scores_and_wallets_and_resume_only_their_own_games(core, open_chat):
    one, two = open_chat(core=core, name="one"), open_chat(core=core, name="two")
    one.script("alice !uno 600", "bob jo", "alice !start")
    assert "you have 400" in two.say("alice", "!blackjack 600").text
    two.script("alice !poker 100", "alice !deal", "bob !deal", "alice !start", channel="#two💥")

    resumed = one.restart(), two.restart()
    assert (bool(one.table()), bool(one.table("#two💥"))) == (True, False)
    assert (bool(two.table()), bool(two.table("#two💥"))) == (False, True)
    one.play_out(resumed[0])
    two.play_out(resumed[1], "#two💥")
    assert two.record("alice")[0] == 1
    assert one.chips("alice") + two.chips("bob") == 2000
    assert "verify" in two.say("alice", "!fair", "#two💥").text
    assert audit(one.engine) == 0


@pytest.mark.parametrize("database_url", KINDS[1:], indirect=True)
def test_play_goes_on_after_the_server_has_dropped_the_connection(core, open_chat):
    chat = open_chat(core=core)
    chat.script("alice !uno 20", "bob jo", "alice !start")
    mover = chat.awaited()
    admin = sa.create_engine(chat.engine.url, poolclass=sa.pool.NullPool)
    with admin.connect() as connection:
        if core["db_type"] == "postgres":
            connection.exec_driver_sql(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
                "WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
        else:
            for (number,) in connection.exec_driver_sql(
                "SELECT id FROM information_schema.processlist "
                "WHERE db = database() AND id <> connection_id()"
            ).all():
                connection.exec_driver_sql(f"KILL {number}")
    said = chat.say(mover, "dr")
    assert "You drew" in said.text
    assert "Pot: 40" in chat.play_out(said).text


def test_racing_bets_never_overdraw(database):
    def bet(number):
        try:
            with database.write() as connection:
                SavedTables(connection, "bot").save(SavedTable(str(number), "#x", 1, 1, 0, b""))
                Bank(connection, 0).stake(str(number), 1, 300)
        except Short:
            return False
        except Unavailable:
            return bet(number)
        return True

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(bet, range(12))) == 3
    assert audit(database.engine) == 0


def test_a_stale_copy_can_neither_overwrite_a_table_nor_end_it_twice(database):
    with database.write() as connection:
        saved = SavedTables(connection, "bot")
        for revision in (1, 2):
            saved.save(SavedTable("t", "#x", 1, revision, 0, b"x" * 100_000))
        with pytest.raises(Unavailable):
            saved.save(SavedTable("t", "#x", 1, 2, 0, b""))
        saved.delete("t", 2)
        with pytest.raises(Unavailable):
            saved.delete("t", 2)
