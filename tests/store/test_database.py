import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from sopel_casino.store import database as database_module
from sopel_casino.store import preferences, schema
from sopel_casino.store.database import VERSION_TABLE, NewerDatabase, Unavailable
from sopel_casino.store.scores import schema as _scores  # noqa: F401
from tests.support.databases import SERVERS


def test_the_migrations_build_exactly_the_schema(database):
    def is_ours(name, kind, _):
        return kind != "table" or (name.startswith("casino_") and name != VERSION_TABLE)

    with database.read() as connection:
        context = MigrationContext.configure(connection, opts={"include_name": is_ours})
        assert compare_metadata(context, schema.metadata) == []
    assert "nick_values" in sa.inspect(database.engine).get_table_names()


def test_a_migration_that_was_cut_short_runs_again(database):
    with database.write() as connection:
        preferences.write(connection, "#a", "color", "no")
        connection.exec_driver_sql(f"DELETE FROM {VERSION_TABLE}")
    database.upgrade()
    with database.read() as connection:
        assert preferences.read(connection, "#a") == {"color": "no"}


def test_a_newer_schema_is_refused(database):
    with database.write() as connection:
        connection.exec_driver_sql(f"UPDATE {VERSION_TABLE} SET version_num = '99'")
    with pytest.raises(NewerDatabase, match="Upgrade sopel-casino"):
        database.upgrade()


def test_a_writer_that_cannot_get_the_lock_gives_up(database, monkeypatch):
    monkeypatch.setattr(database_module, "LOCK_WAIT_SECONDS", 1)
    with database.write(), pytest.raises(Unavailable), database.write():
        pass


def test_names_that_differ_only_by_accent_stay_apart(database):
    with database.write() as connection:
        for scope in ("#cafe", "#café", "#💥'; --"):
            preferences.write(connection, scope, "web", "yes")
        assert len(preferences.scopes_with(connection, "web", "yes")) == 3


@pytest.mark.server
@pytest.mark.parametrize("database_url", SERVERS, indirect=True)
@pytest.mark.parametrize("kind", ["read", "write"])
def test_a_connection_that_was_dropped_while_idle_is_replaced(database, kind):
    with database.write() as first, database.read() as second:
        preferences.write(first, "#a", "color", "no")
        pooled = [session_id(first), session_id(second)]
    drop(database, *pooled)
    with getattr(database, kind)() as connection:
        assert preferences.read(connection, "#a") == {"color": "no"}


@pytest.mark.server
@pytest.mark.parametrize("database_url", SERVERS, indirect=True)
def test_a_connection_that_is_dropped_in_mid_transaction_keeps_none_of_it(database):
    def write_twice():
        with database.write() as connection:
            preferences.write(connection, "#a", "color", "no")
            drop(database, session_id(connection))
            preferences.write(connection, "#a", "web", "yes")

    with pytest.raises(Unavailable):
        write_twice()
    with database.read() as connection:
        assert preferences.read(connection, "#a") == {}


def session_id(connection):
    is_postgresql = connection.engine.name == "postgresql"
    return connection.scalar(sa.func.pg_backend_pid() if is_postgresql else sa.func.connection_id())


def drop(database, *sessions):
    is_postgresql = database.engine.name == "postgresql"
    statement = "SELECT pg_terminate_backend({}, 5000)" if is_postgresql else "KILL {}"
    with sa.create_engine(database.engine.url, poolclass=sa.pool.NullPool).connect() as other:
        for session in sessions:
            other.exec_driver_sql(statement.format(session))
