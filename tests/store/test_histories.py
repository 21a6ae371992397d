import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from sopel.db import BASE

from sopel_casino.store import histories
from sopel_casino.store.database import Database

HAND = 'blinds_or_straddles = [5, 10, 0, {}]\nmin_bet = 10\ntable = "#a, -1"\n'


def test_an_upgrade_takes_negative_blinds_out_of_stored_hands(database_url):
    engine = sa.create_engine(database_url)
    BASE.metadata.create_all(engine)
    with engine.begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", "sopel_casino.store:migrations")
        command.upgrade(config, "6")
        for blind in (-10, 0):
            histories.keep(connection, f"round {blind}", "#a", HAND.format(blind))
    Database(engine).upgrade()
    with engine.connect() as connection:
        assert list(histories.of_channel(connection, "#a")) == [HAND.format(0)] * 2
    engine.dispose()
