import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from sopel_casino.store import database as database_module
from sopel_casino.store import preferences, schema
from sopel_casino.store.database import VERSION_TABLE, NewerDatabase, Unavailable
from sopel_casino.store.scores import schema as _scores  # noqa: F401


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
