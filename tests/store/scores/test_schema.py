from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from sopel_casino.store.schema import metadata
from sopel_casino.store.scores import schema


def test_the_migrations_make_the_tables_that_the_code_expects(sqlite_database):
    ours = {value.name for value in vars(schema).values() if hasattr(value, "columns")}

    def is_ours(item, name, kind, reflected, counterpart):
        return kind != "table" or name in ours

    with sqlite_database.read() as connection:
        options = {"include_object": is_ours, "compare_type": True}
        assert (
            compare_metadata(MigrationContext.configure(connection, opts=options), metadata) == []
        )
    assert "casino_totals" in ours
