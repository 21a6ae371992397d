from sopel_casino.store.audit import ledger_faults
from sopel_casino.store.bank import Bank
from sopel_casino.store.players import Players, merge
from sopel_casino.store.saved import SavedTable, SavedTables

ADD_ROW = "INSERT INTO casino_ledger (at, source, target, amount, reason) VALUES (0, {}, 'x')"
TAMPERING = {
    "UPDATE casino_ledger SET amount = 301 WHERE reason = 'win'": "wallet:1 holds 1,130",
    "UPDATE casino_ledger SET amount = 1 WHERE reason = 'settlement'": "table:over holds 0",
    "UPDATE casino_ledger SET target = 'wallet:2' WHERE reason = 'win'": "wallet:2 holds",
    "UPDATE casino_ledger SET source = 'house' WHERE reason = 'prize'": "as granted",
    "DELETE FROM casino_ledger WHERE reason = 'gift'": "wallet:1 holds",
    "DELETE FROM casino_ledger": "the ledger gives it 0",
    ADD_ROW.format("'house', 'wallet:1', 5"): "the ledger gives it 1,135",
    ADD_ROW.format("'grants', 'house', 5"): "house counts 0 as granted",
    ADD_ROW.format("'house', 'house', 5"): "moves 5 from house to house",
    ADD_ROW.format("'house', 'mallory', 5"): "mallory holds 0",
    ADD_ROW.format("'house', 'wallet:1', 0"): "moves 0",
    "UPDATE casino_wallets SET balance = 9999 WHERE player_id = 1": "wallet:1 holds 9,999",
    "UPDATE casino_wallets SET granted = 0 WHERE player_id = 1": "counts 0 as granted",
    "UPDATE casino_wallets SET gifts = 0": "counts 0 as gifts",
    "DELETE FROM casino_wallets WHERE player_id = 2": "wallet:2 holds 0",
    "UPDATE casino_stakes SET amount = 41": "table:open holds 41",
    "UPDATE casino_stakes SET forfeited = -1": "has forfeited -1",
    "DELETE FROM casino_stakes": "table:open holds 0",
    "DELETE FROM casino_tables": "which has closed",
}


def keep_books(connection):
    ann, ben, benny = (Players(connection).enrol_named(n).id for n in ("ann", "ben", "benny"))
    bank = Bank(connection, 0)
    bank.stake("over", ann, 100)
    bank.settle("over", [(ann, 300)], "win")
    bank.grant(benny, 70, "prize")
    bank.grant(benny, -20, "fine")
    bank.give(ann, benny, 30)
    merge(connection, benny, ben, 0)
    SavedTables(connection, "bot").save(SavedTable("open", "#games", 2, 1, 0, b""))
    bank.stake("open", ann, 40)


def test_honest_books_balance_and_each_tampering_is_named(database):
    with database.write() as connection:
        keep_books(connection)
        assert list(ledger_faults(connection)) == []
    for statement, expected in TAMPERING.items():
        with database.write() as connection:
            connection.exec_driver_sql(statement)
            assert expected in "\n".join(ledger_faults(connection)), statement
            connection.get_transaction().rollback()
