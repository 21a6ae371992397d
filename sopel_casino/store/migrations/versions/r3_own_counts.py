"""Room for what a game counts beside the common columns. No row is rewritten."""

import sqlalchemy as sa

from sopel_casino.store.migrations.ddl import add_column

revision = "3"
down_revision = "2"


def upgrade() -> None:
    add_column("casino_seats", sa.Column("counts", sa.Text))
    add_column("casino_totals", sa.Column("counts", sa.Text))
