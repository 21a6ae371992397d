"""The wallets that 1.0 stored, on each kind of database."""

import sqlalchemy as sa

from sopel_casino.store.bank import Bank, Wallet
from sopel_casino.store.database import Database
from sopel_casino.store.schema import ledger, players
from tests.store.scores.test_upgrade import restore_first_release


def test_earlier_gifts_are_totalled_also_through_a_merge(database_url, tmp_path):
    database = Database(sa.create_engine(database_url))
    restore_first_release(database.engine, tmp_path)
    with database.engine.begin() as connection:
        connection.execute(players.insert().values(id=9, name="bobby", merged_into=2))
        for giver, taker, amount in ((1, 2, 30), (1, 9, 5), (2, 1, 10), (9, 2, 1)):
            accounts = {"source": f"wallet:{giver}", "target": f"wallet:{taker}"}
            connection.execute(
                ledger.insert().values(at=0, amount=amount, reason="gift", **accounts)
            )
    database.upgrade()
    with database.read() as connection:
        assert [Bank(connection, 0).wallet(player) for player in (1, 2)] == [
            Wallet(1100, 1200, 739685, last_bailout=0, gifts=-25),
            Wallet(900, 1000, 0, last_bailout=0, gifts=25),
        ]
    database.engine.dispose()
