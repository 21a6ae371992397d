"""What it takes to void a game, and to hide or forget a player."""

import sqlalchemy as sa
from alembic import op

from sopel_casino.store.migrations.ddl import add_column, create_table

revision = "6"
down_revision = "5"

_INDEX = "casino_games_by_series"


def upgrade() -> None:
    create_table(
        "casino_hidden",
        sa.Column("player_id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("reason", sa.String(16), primary_key=True),
    )
    for table, name in (("casino_games", "void"), ("casino_summaries", "has_marks")):
        add_column(table, sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false()))
    add_column("casino_games", sa.Column("part_of", sa.Integer))
    add_column("casino_games", sa.Column("gains", sa.Text))
    if all(i["name"] != _INDEX for i in sa.inspect(op.get_bind()).get_indexes("casino_games")):
        op.create_index(_INDEX, "casino_games", ["part_of"])
    for name in ("barred_points", "barred_wins"):
        column = sa.Column(name, sa.BigInteger, nullable=False, server_default="0")
        add_column("casino_totals", column)
    add_column("casino_totals", sa.Column("marks", sa.Text))
    for table in ("casino_proofs", "casino_unsent"):
        add_column(table, sa.Column("players", sa.Text))
