"""Bans from a channel's tables."""

import sqlalchemy as sa

from sopel_casino.store.migrations.ddl import create_table

revision = "4"
down_revision = "3"


def upgrade() -> None:
    create_table(
        "casino_bans",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("channel", sa.String(255), nullable=False),
        sa.Column("nick", sa.String(255), nullable=False),
        sa.Column("account", sa.String(255), nullable=False),
        sa.Column("mask", sa.String(255), nullable=False),
        sa.Column("ends_at", sa.BigInteger),
        sa.Column("told", sa.Text, nullable=False),
    )
