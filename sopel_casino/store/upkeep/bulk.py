"""Filling tables with millions of rows, in the way that is quick in each database."""

from collections.abc import Iterable

import msgspec
import sqlalchemy as sa
from sqlalchemy.engine import Connection

from sopel_casino.store.upkeep.dumpfile import Batch

_SQLITE_CACHE_KB = 40_000


def prepare(connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql(f"PRAGMA cache_size = -{_SQLITE_CACHE_KB}")
    elif connection.dialect.name != "postgresql":
        # A lax server would cut what is too long for its column, and say nothing.
        connection.exec_driver_sql("SET SESSION sql_mode = 'STRICT_ALL_TABLES'")


def insert(connection: Connection, batch: Batch) -> None:
    table, rows = batch
    columns = ", ".join(connection.dialect.identifier_preparer.quote(c.name) for c in table.c)
    into = f"INSERT INTO {table.name} ({columns})"
    if connection.dialect.name == "postgresql":
        # Its drivers would make a round trip for each row.
        values = ", ".join(_from_json(place, column) for place, column in enumerate(table.c))
        statement = f"{into} SELECT {values} FROM jsonb_array_elements(CAST(:rows AS jsonb))"
        connection.execute(sa.text(statement), {"rows": msgspec.json.encode(rows).decode()})
    else:
        mark = "?" if connection.dialect.paramstyle == "qmark" else "%s"
        statement = f"{into} VALUES ({', '.join([mark] * len(table.c))})"
        connection.exec_driver_sql(statement, rows)  # type: ignore[arg-type]


def finish(connection: Connection, tables: Iterable[sa.Table]) -> None:
    """Only PostgreSQL has to be told which ids are taken, and how large the tables now are."""
    if connection.dialect.name != "postgresql":
        return
    for table in tables:
        for key in table.primary_key:
            if sequence := connection.scalar(sa.func.pg_get_serial_sequence(table.name, key.name)):
                connection.execute(sa.select(sa.func.setval(sequence, sa.func.max(key))))
        connection.exec_driver_sql(f"ANALYZE {table.name}")


def _from_json(place: int, column: "sa.Column[sa.types.TypeEngine[object]]") -> str:
    forms: dict[type, str] = {
        str: "{}",
        int: "CAST({} AS bigint)",
        float: "CAST({} AS double precision)",
        bool: "CAST({} AS boolean)",
        bytes: "decode({}, 'base64')",
    }
    return forms[column.type.python_type].format(f"value ->> {place}")
