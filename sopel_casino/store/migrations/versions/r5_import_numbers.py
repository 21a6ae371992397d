"""Imports get numbers, and keep what is needed to judge them again when one is undone."""

from itertools import groupby
from operator import attrgetter

import sqlalchemy as sa
from alembic import op

from sopel_casino.store.migrations.ddl import add_column

revision = "5"
down_revision = "4"


def upgrade() -> None:
    add_column("casino_imports", sa.Column("number", sa.Integer))
    add_column("casino_imports", sa.Column("stated_month", sa.Integer))
    add_column(
        "casino_imports",
        sa.Column("month_is_given", sa.Boolean, nullable=False, server_default=sa.false()),
    )
    add_column("casino_imports", sa.Column("mode", sa.String(16)))
    _number_imports()


def _number_imports() -> None:
    """What they replaced is gone, so those that are left count side by side, as with `--add`."""
    connection = op.get_bind()
    live = (
        "SELECT id, channel, kind, source, imported_at FROM casino_imports"
        " WHERE live ORDER BY channel, id"
    )
    update = sa.text(
        "UPDATE casino_imports SET number = :number, stated_month = month,"
        " month_is_given = (month IS NOT NULL), mode = 'add' WHERE id = :id"
    )
    for _, rows in groupby(connection.execute(sa.text(live)).all(), attrgetter("channel")):
        number, before = 0, None
        for row in rows:
            # One uno.cfg made two rows: its records, then its podium.
            if row.kind != "podium" or before != ("records", row.source, row.imported_at):
                number += 1
            before = row.kind, row.source, row.imported_at
            connection.execute(update, {"number": number, "id": row.id})
