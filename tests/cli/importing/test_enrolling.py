from sopel.db import NickIDs, Nicknames

from sopel_casino.cli.importing.storing import enrol_all
from sopel_casino.store.players import Players


def test_many_names_get_the_records_that_each_would_get_alone(database):
    with database.write() as connection:
        players = Players(connection)
        account = players.enrol("whoever", "Wren", 0)
        players.enrol_named("mabel")
        connection.execute(NickIDs.__table__.insert().values(nick_id=1))
        connection.execute(
            Nicknames.__table__.insert(),
            [{"nick_id": 1, "slug": slug, "canonical": slug} for slug in ("mabel", "mab")],
        )

        ids = enrol_all(connection, ["wren", "Mab", "[New]", "zoë", "zoe"])

        assert ids == {name: players.enrol_named(name).id for name in ids}
        assert ids["wren"] == account.id
        assert ids["Mab"] == players.named("mabel").id
        assert len(set(ids.values())) == 5
        assert players.named("{new}").name == "[New]"
