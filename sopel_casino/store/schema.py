"""Players, chips, settings and saved tables. The scores' tables are in `scores.schema`."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import mysql

metadata = sa.MetaData()

# MariaDB compares text without regard to case or accents unless it is told otherwise.
TABLE_OPTIONS: dict[str, Any] = {
    f"{dialect}_{option}": value
    for dialect in ("mysql", "mariadb")
    for option, value in (("engine", "InnoDB"), ("charset", "utf8mb4"), ("collate", "utf8mb4_bin"))
}
NAME = sa.String(255)
DIGEST = sa.String(32)
ROW_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
LONG_BYTES = sa.LargeBinary().with_variant(mysql.LONGBLOB(), "mysql")


def table(name: str, *parts: Any) -> sa.Table:
    return sa.Table(f"casino_{name}", metadata, *parts, **TABLE_OPTIONS)


lock = table("lock", sa.Column("id", sa.Integer, primary_key=True, autoincrement=False))

players = table(
    "players",
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("name", NAME, nullable=False),
    sa.Column("merged_into", sa.Integer),
)

identities = table(
    "identities",
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("is_account", sa.Boolean, nullable=False),
    sa.Column("name", NAME, nullable=False),
    sa.Column("folded", NAME, nullable=False, index=True),
    sa.Column("player_id", sa.Integer, nullable=False, index=True),
    sa.Column("is_borrowed", sa.Boolean, nullable=False, server_default=sa.false()),
)

homes = table(
    "homes",
    sa.Column("player_id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("host", DIGEST, nullable=False),
    sa.Column("provider", DIGEST, nullable=False),
    sa.Column("seen_at", sa.BigInteger, nullable=False),
)

handouts = table(
    "handouts",
    sa.Column("address", DIGEST, primary_key=True),
    sa.Column("player_id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("day", sa.Integer, nullable=False),
)

hidden = table(
    "hidden",
    sa.Column("player_id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("reason", sa.String(16), primary_key=True),
)

settings = table(
    "settings",
    sa.Column("scope", NAME, primary_key=True),
    sa.Column("name", sa.String(64), primary_key=True),
    sa.Column("value", NAME, nullable=False),
)

wallets = table(
    "wallets",
    sa.Column("player_id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("balance", sa.BigInteger, nullable=False, index=True),
    sa.Column("granted", sa.BigInteger, nullable=False),
    sa.Column("last_daily", sa.Integer, nullable=False),
    sa.Column("last_bailout", sa.BigInteger, nullable=False, server_default="0"),
    sa.Column("gifts", sa.BigInteger, nullable=False, server_default="0"),
    sa.Column("away_day", sa.Integer, nullable=False, server_default="0"),
    sa.Column("away_left", sa.BigInteger, nullable=False, server_default="0"),
    sa.CheckConstraint("balance >= 0", name="casino_no_overdraft"),
)

stakes = table(
    "stakes",
    sa.Column("table_id", sa.String(32), primary_key=True),
    sa.Column("player_id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("amount", sa.BigInteger, nullable=False),
    sa.Column("forfeited", sa.BigInteger, nullable=False),
    sa.Column("is_away", sa.Boolean, nullable=False, server_default=sa.false()),
)

ledger = table(
    "ledger",
    sa.Column("id", ROW_ID, primary_key=True),
    sa.Column("at", sa.BigInteger, nullable=False),
    sa.Column("source", sa.String(48), nullable=False),
    sa.Column("target", sa.String(48), nullable=False),
    sa.Column("amount", sa.BigInteger, nullable=False),
    sa.Column("reason", NAME, nullable=False),
)

saved_tables = table(
    "tables",
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("bot", NAME, nullable=False),
    sa.Column("channel", NAME, nullable=False),
    sa.Column("format", sa.Integer, nullable=False),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("saved_at", sa.BigInteger, nullable=False),
    sa.Column("body", LONG_BYTES, nullable=False),
)

proofs = table(
    "proofs",
    sa.Column("bot", NAME, primary_key=True),
    sa.Column("channel", NAME, primary_key=True),
    sa.Column("serial", sa.Integer, primary_key=True, autoincrement=False, server_default="0"),
    sa.Column("ended_at", sa.BigInteger, nullable=False, server_default="0"),
    sa.Column("words", sa.Text, nullable=False),
    sa.Column("result", sa.Text),
    sa.Column("players", sa.Text),  # the ids of those whom it may name, with spaces between
    sa.Column("sealed_by", sa.Text),  # likewise, those who have yet to let the seed be shown
)

unsent = table(
    "unsent",
    sa.Column("table_id", sa.String(32), primary_key=True),
    sa.Column("bot", NAME, nullable=False),
    sa.Column("channel", NAME, nullable=False),
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("players", sa.Text),
)

schedules = table(
    "schedules",
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("bot", NAME, nullable=False),
    sa.Column("channel", NAME, nullable=False),
    sa.Column("spelling", NAME, nullable=False),  # of the channel, as the server has it
    sa.Column("game", sa.String(32), nullable=False),
    sa.Column("entry", sa.BigInteger, nullable=False),
    sa.Column("starts_at", sa.BigInteger, nullable=False),
    sa.Column("reminds_at", sa.BigInteger),
    sa.Column("weekly", sa.Integer),
)

entries = table(
    "entries",
    sa.Column("schedule_id", sa.String(32), primary_key=True),
    sa.Column("player_id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("nick", NAME, nullable=False),
    sa.Column("account", NAME),
    sa.Column("userhost", NAME, nullable=False),
)

histories = table(
    "histories",
    sa.Column("id", ROW_ID, primary_key=True),
    sa.Column("round_id", sa.String(32), nullable=False, index=True),
    sa.Column("channel", NAME, nullable=False, index=True),
    sa.Column("text", sa.Text, nullable=False),
)

passes = table(
    "passes",
    sa.Column("digest", sa.String(64), primary_key=True),
    sa.Column("bot", NAME, nullable=False),
    sa.Column("channel", NAME, nullable=False),
    sa.Column("player_id", sa.Integer, nullable=False),
    sa.Column("nick", NAME, nullable=False),
    sa.Column("account", NAME),
    sa.Column("userhost", NAME, nullable=False),
    sa.Column("used_at", sa.BigInteger, nullable=False),
)

bans = table(
    "bans",
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("channel", NAME, nullable=False),
    sa.Column("nick", NAME, nullable=False),
    sa.Column("account", NAME, nullable=False),
    sa.Column("mask", NAME, nullable=False),
    sa.Column("ends_at", sa.BigInteger),
    sa.Column("told", sa.Text, nullable=False),
)
