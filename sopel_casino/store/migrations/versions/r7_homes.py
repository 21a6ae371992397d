"""What ties a wallet to a person who has no account."""

import re

import sqlalchemy as sa
from alembic import op

from sopel_casino.store.migrations.ddl import add_column, create_table

revision = "7"
down_revision = "6"


def upgrade() -> None:
    _add_homes()
    _seal_holdem_proofs()
    _drop_negative_blinds()
    caught = sa.Column("caught", sa.BigInteger, nullable=False, server_default="0")
    add_column("casino_imported_totals", caught)


def _add_homes() -> None:
    create_table(
        "casino_homes",
        sa.Column("player_id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("host", sa.String(32), nullable=False),
        sa.Column("provider", sa.String(32), nullable=False),
        sa.Column("seen_at", sa.BigInteger, nullable=False),
    )
    create_table(
        "casino_handouts",
        sa.Column("address", sa.String(32), primary_key=True),
        sa.Column("player_id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("day", sa.Integer, nullable=False),
    )
    for table, name in (("casino_identities", "is_borrowed"), ("casino_stakes", "is_away")):
        add_column(table, sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false()))
    for name, kind in (("away_day", sa.Integer), ("away_left", sa.BigInteger)):
        add_column("casino_wallets", sa.Column(name, kind, nullable=False, server_default="0"))


def _seal_holdem_proofs() -> None:
    """A stored one waits for the players whom it noted."""
    add_column("casino_proofs", sa.Column("sealed_by", sa.Text))
    proofs = sa.table("casino_proofs", *map(sa.column, ("words", "players", "sealed_by")))
    hash_and_seed = "_" * 64 + " " + "_" * 64
    is_holdem = proofs.c.words.like(f"{hash_and_seed} holdem %")
    op.execute(proofs.update().where(is_holdem).values(sealed_by=proofs.c.players))


def _drop_negative_blinds() -> None:
    """PHH forbids them. They marked whoever called a big blind that was all in for less."""
    histories = sa.table("casino_histories", sa.column("id"), sa.column("text"))
    marked = sa.select(histories).where(histories.c.text.like("%, -%min_bet%"))
    for number, text in op.get_bind().execute(marked).all():
        mended = re.sub(r", -\d+", ", 0", text, count=1)
        op.execute(histories.update().where(histories.c.id == number).values(text=mended))
