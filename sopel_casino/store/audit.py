"""An audit of the chips: the ledger has to explain every wallet and every stake."""

from collections import Counter
from collections.abc import Iterator

import sqlalchemy as sa
from sqlalchemy.engine import Connection

from sopel_casino.store.bank import GRANTS, HOUSE, table_account, wallet_account
from sopel_casino.store.schema import ledger, players, saved_tables, schedules, stakes, wallets


def ledger_faults(connection: Connection) -> Iterator[str]:
    """A sentence for each thing that does not add up; none if the books balance.

    Nobody may write meanwhile, unless the connection reads from a snapshot.
    """
    yield from _impossible_rows(connection)
    yield from _unexplained_holdings(connection)
    yield from _misstated(
        connection, "granted", ledger.c.source == GRANTS, ledger.c.target == GRANTS
    )
    # `check` audits a database at whatever revision it finds, and leaves it as it is.
    if any(found["name"] == "gifts" for found in sa.inspect(connection).get_columns(wallets.name)):
        gift = (ledger.c.reason == "gift") & (ledger.c.source != GRANTS)
        yield from _misstated(connection, "gifts", gift, gift)


def _impossible_rows(connection: Connection) -> Iterator[str]:
    pointless = (ledger.c.amount <= 0) | (ledger.c.source == ledger.c.target)
    for row in connection.execute(sa.select(ledger).where(pointless)):
        yield f"Ledger row {row.id} moves {row.amount:,} from {row.source} to {row.target}."
    open_tables = set(connection.execute(sa.select(saved_tables.c.id)).scalars())
    if sa.inspect(connection).has_table(schedules.name):
        open_tables |= set(connection.scalars(sa.select(schedules.c.id)))
    placed = sa.select(stakes.c.table_id, stakes.c.player_id, stakes.c.amount, stakes.c.forfeited)
    for row in connection.execute(placed):
        stake = f"Player {row.player_id} has {row.amount:,} on {table_account(row.table_id)}"
        if row.table_id not in open_tables:
            yield f"{stake}, which has closed."
        elif row.amount < 0 or row.forfeited < 0:
            yield f"{stake}, and has forfeited {row.forfeited:,}."


def _unexplained_holdings(connection: Connection) -> Iterator[str]:
    held: Counter[str] = Counter()
    for player, balance in connection.execute(sa.select(wallets.c.player_id, wallets.c.balance)):
        held[wallet_account(player)] = balance
    for table_id, amount in connection.execute(sa.select(stakes.c.table_id, stakes.c.amount)):
        held[table_account(table_id)] += amount
    everything = sa.true()
    due = _net(connection, everything, everything)
    for account in sorted((held.keys() | due.keys()) - {GRANTS, HOUSE}):
        if held[account] != due[account]:
            yield f"{account} holds {held[account]:,}, but the ledger gives it {due[account]:,}."


def _misstated(
    connection: Connection,
    column: str,
    paid_in: sa.sql.ClauseElement,
    paid_out: sa.sql.ClauseElement,
) -> Iterator[str]:
    """Where a wallet's running total of one kind of movement differs from the ledger's."""
    due = _net(connection, paid_in, paid_out)
    merged = sa.select(players.c.id, players.c.merged_into).where(players.c.merged_into.isnot(None))
    for old, heir in connection.execute(merged):
        due[wallet_account(heir)] += due.pop(wallet_account(old), 0)
    rows = connection.execute(sa.select(wallets.c.player_id, wallets.c[column]))
    noted = Counter({wallet_account(player): total for player, total in rows})
    for account in sorted(noted.keys() | due.keys()):
        if noted[account] != due[account]:
            yield (
                f"{account} counts {noted[account]:,} as {column}, "
                f"but the ledger has {due[account]:,}."
            )


def _net(
    connection: Connection, paid_in: sa.sql.ClauseElement, paid_out: sa.sql.ClauseElement
) -> Counter[str]:
    """What these rows leave in each account. Finished games come to 0, and are left out."""
    moves = sa.union_all(
        sa.select(ledger.c.target.label("account"), ledger.c.amount).where(paid_in),
        sa.select(ledger.c.source, -ledger.c.amount).where(paid_out),
    ).subquery()
    net = sa.func.sum(moves.c.amount)
    rows = connection.execute(
        sa.select(moves.c.account, net).group_by(moves.c.account).having(net != 0)
    )
    return Counter({account: int(total) for account, total in rows})
