"""Homes for wallets, and a mending of what earlier releases stored, so that no reader has to."""

import json
import re
from collections import Counter, defaultdict

import sqlalchemy as sa
from alembic import op

from sopel_casino.store.migrations.ddl import add_column, create_table
from sopel_casino.store.names import widest_fold

revision = "7"
down_revision = "6"

_NICK = re.compile(r"[\w\[\]\\`^{|}~-]+")


def upgrade() -> None:
    _add_homes()
    _add_tournaments()
    _add_passes()
    _recount_without_marks()
    _note_gains()
    _note_players_of_results()
    _seal_holdem_proofs()
    _keep_several_proofs()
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


def _add_passes() -> None:
    create_table(
        "casino_passes",
        sa.Column("digest", sa.String(64), primary_key=True),
        sa.Column("bot", sa.String(255), nullable=False),
        sa.Column("channel", sa.String(255), nullable=False),
        sa.Column("player_id", sa.Integer, nullable=False),
        sa.Column("nick", sa.String(255), nullable=False),
        sa.Column("account", sa.String(255)),
        sa.Column("userhost", sa.String(255), nullable=False),
        sa.Column("used_at", sa.BigInteger, nullable=False),
    )


def _add_tournaments() -> None:
    name = sa.String(255)
    create_table(
        "casino_schedules",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("bot", name, nullable=False),
        sa.Column("channel", name, nullable=False),
        sa.Column("spelling", name, nullable=False),
        sa.Column("game", sa.String(32), nullable=False),
        sa.Column("entry", sa.BigInteger, nullable=False),
        sa.Column("starts_at", sa.BigInteger, nullable=False),
        sa.Column("reminds_at", sa.BigInteger),
        sa.Column("weekly", sa.Integer),
    )
    create_table(
        "casino_entries",
        sa.Column("schedule_id", sa.String(32), primary_key=True),
        sa.Column("player_id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("nick", name, nullable=False),
        sa.Column("account", name),
        sa.Column("userhost", name, nullable=False),
    )
    games = _table("games").c
    by_variant = sa.Index("casino_games_by_variant", games.channel, games.variant, games.id)
    by_variant.create(op.get_bind(), checkfirst=True)


def _table(name: str) -> sa.Table:
    return sa.Table(f"casino_{name}", sa.MetaData(), autoload_with=op.get_bind())


def _recount_without_marks() -> None:
    """Summaries that kept no runners-up are retired, and the bot counts them again."""
    connection, summaries = op.get_bind(), _table("summaries")
    if "has_marks" not in summaries.c:
        return
    lacking = sa.select(summaries).where(~summaries.c.has_marks, summaries.c.period_days > 0)
    for row in connection.execute(lacking.where(summaries.c.through > 0)).all():
        connection.execute(summaries.update().filter_by(id=row.id).values(period_days=-row.id))
        fresh = {name: value for name, value in row._mapping.items() if name != "id"}
        connection.execute(summaries.insert(), fresh | {"through": 0, "has_marks": True})
    with op.batch_alter_table(summaries.name) as changes:
        changes.drop_column("has_marks")


def _note_gains() -> None:
    """A game that noted none had a table, and so an account in the ledger, of its own."""
    connection, games, ledger = op.get_bind(), _table("games"), _table("ledger")
    unnoted = games.c.gains.is_(None)
    account = sa.literal("table:").concat(games.c.table_id)
    gains: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for table, wallet, sign in (("source", "target", 1), ("target", "source", -1)):
        moves = (
            sa.select(games.c.id, ledger.c[wallet], ledger.c.amount)
            .join_from(ledger, games, games.c.table_id == sa.func.substr(ledger.c[table], 7))
            .where(unnoted, ledger.c[table] == account, ledger.c[wallet].like("wallet:%"))
        )
        for game, owner, amount in connection.execute(moves):
            gains[game][owner.removeprefix("wallet:")] += sign * amount
    for game, net in gains.items():
        connection.execute(games.update().filter_by(id=game).values(gains=json.dumps(net)))
    connection.execute(games.update().where(unnoted).values(gains="{}"))


def _note_players_of_results() -> None:
    """Where none are noted, they are those of the channel's last game and any that it names.

    Such an unsent result is a finished line, and becomes JSON like the others.
    """
    connection = op.get_bind()
    games, seats, identities, proofs, unsent = map(
        _table, ("games", "seats", "identities", "proofs", "unsent")
    )

    def players(channel: str, line: str = "") -> str:
        last = sa.select(sa.func.max(games.c.id)).where(games.c.channel == widest_fold(channel))
        seated = sa.select(seats.c.player_id).where(seats.c.game_id == last.scalar_subquery())
        words = [widest_fold(word) for word in _NICK.findall(line.replace("\u200b", ""))]
        named = sa.select(identities.c.player_id).where(identities.c.folded.in_(words))
        return " ".join(str(who) for who in connection.scalars(sa.union(seated, named)) if who)

    for row in connection.execute(sa.select(proofs).filter_by(players=None)).all():
        same = proofs.update().filter_by(bot=row.bot, channel=row.channel)
        connection.execute(same.values(players=players(row.channel)))
    for row in connection.execute(sa.select(unsent).filter_by(players=None)).all():
        mended = {"players": players(row.channel, row.text), "text": json.dumps(row.text)}
        connection.execute(unsent.update().filter_by(table_id=row.table_id), mended)


def _seal_holdem_proofs() -> None:
    """A stored one waits for the players whom it noted."""
    add_column("casino_proofs", sa.Column("sealed_by", sa.Text))
    proofs = sa.table("casino_proofs", *map(sa.column, ("words", "players", "sealed_by")))
    hash_and_seed = "_" * 64 + " " + "_" * 64
    is_holdem = proofs.c.words.like(f"{hash_and_seed} holdem %")
    op.execute(proofs.update().where(is_holdem).values(sealed_by=proofs.c.players))


def _keep_several_proofs() -> None:
    """A channel has several tables, and each player's last game may be another."""
    for name, kind in (("serial", sa.Integer), ("ended_at", sa.BigInteger)):
        add_column("casino_proofs", sa.Column(name, kind, nullable=False, server_default="0"))
    old, key = sa.inspect(op.get_bind()).get_pk_constraint("casino_proofs"), "casino_proofs_pkey"
    with op.batch_alter_table("casino_proofs", naming_convention={"pk": key}) as changes:
        if old["constrained_columns"]:  # MariaDB may have dropped it in an earlier attempt
            changes.drop_constraint(old["name"] or key, type_="primary")
        changes.create_primary_key(key, ["bot", "channel", "serial"])


def _drop_negative_blinds() -> None:
    """PHH forbids them. They marked whoever called a big blind that was all in for less."""
    histories = sa.table("casino_histories", sa.column("id"), sa.column("text"))
    marked = sa.select(histories).where(histories.c.text.like("%, -%min_bet%"))
    for number, text in op.get_bind().execute(marked).all():
        mended = re.sub(r", -\d+", ", 0", text, count=1)
        op.execute(histories.update().where(histories.c.id == number).values(text=mended))
