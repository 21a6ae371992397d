"""The casino's tables as any release had them, learnt by running its migrations."""

from collections.abc import Iterator
from functools import cache

import sqlalchemy as sa
from sqlalchemy.engine import Connection

from sopel_casino.store import schema, sopel_tables
from sopel_casino.store.database import VERSION_TABLE, Database


def blank_database(revision: str | None = None, url: str = "sqlite://") -> Database:
    database = Database(sa.create_engine(url, poolclass=sa.pool.StaticPool))
    sopel_tables.METADATA.create_all(database.engine)
    database.upgrade(revision)
    return database


@cache
def tables_of(revision: str) -> dict[str, sa.Table]:
    """Those that hold data. Their types are plain ones, which mean the same in every database."""
    found, engine = sa.MetaData(), blank_database(revision).engine
    found.reflect(engine)
    engine.dispose()
    others = {*sopel_tables.METADATA.tables, VERSION_TABLE, schema.lock.name}
    return {name: found.tables[name] for name in sorted(found.tables.keys() - others)}


def schema_faults(connection: Connection, revision: str) -> Iterator[str]:
    """A sentence for each part of this revision that the database lacks."""
    inspector = sa.inspect(connection)
    present = inspector.get_table_names()
    for name, table in tables_of(revision).items():
        if name not in present:
            yield f"The table {name} is missing."
            continue
        columns = {column["name"] for column in inspector.get_columns(name)}
        for column in sorted({*table.c.keys()} - columns):
            yield f"The column {name}.{column} is missing."
        indexes = {index["name"] for index in inspector.get_indexes(name)}
        for index in sorted({str(index.name) for index in table.indexes} - indexes):
            yield f"The index {index} is missing."
    if schema.lock.name not in present or not connection.execute(sa.select(schema.lock)).first():
        yield f"The row of {schema.lock.name}, which keeps writers apart, is missing."
