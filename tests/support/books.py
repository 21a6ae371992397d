"""An audit of the chips, made from the raw rows."""

from collections import Counter
from functools import lru_cache

import sqlalchemy as sa

from sopel_casino.store.schema import ledger, saved_tables, schedules, stakes, wallets


@lru_cache(maxsize=4)
def patient_engine(url):
    """A `Chat`'s own does not wait for a lock, which a recount in the background may hold."""
    return sa.create_engine(url, poolclass=sa.pool.NullPool)


def _read(engine):
    with engine.connect() as connection:
        rows = {t: connection.execute(sa.select(t)).all() for t in (wallets, stakes)}
        pair, total = (ledger.c.source, ledger.c.target), sa.func.sum(ledger.c.amount)
        flows = connection.execute(sa.select(*pair, total).group_by(*pair)).all()
        holders = sa.union(sa.select(saved_tables.c.id), sa.select(schedules.c.id))
        return rows, flows, set(connection.scalars(holders))


def audit(engine):
    """Assert that the books balance, and return what the house has won."""
    if isinstance(engine, sa.engine.Engine):
        engine = patient_engine(engine.url)
    earlier, books = None, _read(engine)
    while books != earlier:  # a running bot may commit between two of the queries
        earlier, books = books, _read(engine)
    rows, flows, open_tables = books
    accounts = Counter()
    for source, target, amount in flows:
        accounts[source] -= int(amount)
        accounts[target] += int(amount)
    granted, house = -accounts.pop("grants", 0), accounts.pop("house", 0)

    held = Counter({f"wallet:{row.player_id}": row.balance for row in rows[wallets]})
    for row in rows[stakes]:
        assert row.table_id in open_tables, "a stake outlived its table"
        held[f"table:{row.table_id}"] += row.amount
    assert all(amount >= 0 for amount in held.values())
    assert held == accounts, "the ledger does not explain the balances"
    assert granted == sum(row.granted for row in rows[wallets])
    assert held.total() + house == granted
    return house
