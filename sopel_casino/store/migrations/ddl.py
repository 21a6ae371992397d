"""Schema steps that are safe to repeat.

MariaDB commits each CREATE by itself, so a migration that was cut short runs again over what it
had already made.
"""

from typing import Any

import sqlalchemy as sa
from alembic import op

from sopel_casino.store.schema import TABLE_OPTIONS


def create_table(name: str, *parts: Any) -> sa.Table:
    table = sa.Table(name, sa.MetaData(), *parts, **TABLE_OPTIONS)
    table.create(op.get_bind(), checkfirst=True)
    for index in table.indexes:
        index.create(op.get_bind(), checkfirst=True)
    return table


def add_column(table: str, column: "sa.Column[Any]") -> None:
    if all(found["name"] != column.name for found in sa.inspect(op.get_bind()).get_columns(table)):
        op.add_column(table, column)
