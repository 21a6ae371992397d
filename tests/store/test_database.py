import sqlalchemy as sa


def test_upgrading_twice_changes_nothing(database):
    before = sa.inspect(database.engine).get_table_names()
    database.upgrade()
    assert "casino_players" in before
    assert sa.inspect(database.engine).get_table_names() == before
