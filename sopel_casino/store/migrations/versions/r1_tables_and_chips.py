"""Players, chips, settings and saved tables."""

import sqlalchemy as sa
from alembic import op

from sopel_casino.store.migrations.ddl import create_table
from sopel_casino.store.schema import LONG_BYTES, NAME, ROW_ID

revision = "1"
down_revision = None


def upgrade() -> None:
    lock = create_table(
        "casino_lock", sa.Column("id", sa.Integer, primary_key=True, autoincrement=False)
    )
    create_table(
        "casino_players",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", NAME, nullable=False),
        sa.Column("merged_into", sa.Integer),
    )
    create_table(
        "casino_identities",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("is_account", sa.Boolean, nullable=False),
        sa.Column("name", NAME, nullable=False),
        sa.Column("folded", NAME, nullable=False, index=True),
        sa.Column("player_id", sa.Integer, nullable=False, index=True),
    )
    create_table(
        "casino_settings",
        sa.Column("scope", NAME, primary_key=True),
        sa.Column("name", sa.String(64), primary_key=True),
        sa.Column("value", NAME, nullable=False),
    )
    create_table(
        "casino_wallets",
        sa.Column("player_id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("balance", sa.BigInteger, nullable=False, index=True),
        sa.Column("granted", sa.BigInteger, nullable=False),
        sa.Column("last_daily", sa.Integer, nullable=False),
        sa.CheckConstraint("balance >= 0", name="casino_no_overdraft"),
    )
    create_table(
        "casino_stakes",
        sa.Column("table_id", sa.String(32), primary_key=True),
        sa.Column("player_id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("amount", sa.BigInteger, nullable=False),
        sa.Column("forfeited", sa.BigInteger, nullable=False),
    )
    create_table(
        "casino_ledger",
        sa.Column("id", ROW_ID, primary_key=True),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("source", sa.String(48), nullable=False),
        sa.Column("target", sa.String(48), nullable=False),
        sa.Column("amount", sa.BigInteger, nullable=False),
        sa.Column("reason", NAME, nullable=False),
    )
    create_table(
        "casino_tables",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("bot", NAME, nullable=False),
        sa.Column("channel", NAME, nullable=False),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("saved_at", sa.BigInteger, nullable=False),
        sa.Column("body", LONG_BYTES, nullable=False),
    )
    create_table(
        "casino_proofs",
        sa.Column("bot", NAME, primary_key=True),
        sa.Column("channel", NAME, primary_key=True),
        sa.Column("words", sa.Text, nullable=False),
    )
    create_table(
        "casino_unsent",
        sa.Column("table_id", sa.String(32), primary_key=True),
        sa.Column("bot", NAME, nullable=False),
        sa.Column("channel", NAME, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
    )
    op.execute(lock.delete())
    op.bulk_insert(lock, [{"id": 1}])
