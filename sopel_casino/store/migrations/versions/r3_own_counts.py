"""Room for a game's own counts, bailouts and gifts, the last result, and hand histories."""

from collections import Counter

import sqlalchemy as sa
from alembic import op

from sopel_casino.store.migrations.ddl import add_column, create_table

revision = "3"
down_revision = "2"


def upgrade() -> None:
    add_column("casino_seats", sa.Column("counts", sa.Text))
    add_column("casino_totals", sa.Column("counts", sa.Text))
    for name in ("last_bailout", "gifts"):
        column = sa.Column(name, sa.BigInteger, nullable=False, server_default="0")
        add_column("casino_wallets", column)
    add_column("casino_proofs", sa.Column("result", sa.Text))
    create_table(
        "casino_histories",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("round_id", sa.String(32), nullable=False, index=True),
        sa.Column("channel", sa.String(255), nullable=False, index=True),
        sa.Column("text", sa.Text, nullable=False),
    )
    _total_gifts()


def _total_gifts() -> None:
    """From the ledger. The gifts of a record that was merged count for the one that it joined."""
    connection = op.get_bind()
    merged = "SELECT id, merged_into FROM casino_players WHERE merged_into IS NOT NULL"
    heirs = {row.id: row.merged_into for row in connection.execute(sa.text(merged))}
    gifts = "SELECT source, target, amount FROM casino_ledger WHERE reason = 'gift'"
    totals: Counter[int] = Counter()
    for source, target, amount in connection.execute(sa.text(gifts)):
        for account, change in ((source, -amount), (target, amount)):
            player = int(account.removeprefix("wallet:"))
            totals[heirs.get(player, player)] += change
    update = sa.text("UPDATE casino_wallets SET gifts = :total WHERE player_id = :player")
    for player, total in totals.items():
        connection.execute(update, {"player": player, "total": total})
