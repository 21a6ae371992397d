import pytest
from sopel.db import NickIDs, Nicknames
from sopel.tools.identifiers import ascii_lower

from sopel_casino.store.bank import Bank
from sopel_casino.store.players import Players, merge


@pytest.fixture
def connection(database):
    with database.write() as connection:
        yield connection


@pytest.fixture
def players(connection):
    return Players(connection)


def test_a_nick_goes_by_the_servers_case_mapping(connection, players):
    first = players.enrol("[Bob]", None, 0)
    assert players.find("{bob}", None) == first
    strict = Players(connection, ascii_lower)
    assert strict.find("[BOB]", None) == first
    assert strict.enrol("{bob}", None, 0) != first


def test_an_account_is_one_record_under_any_nick_and_no_nick_reaches_it(players):
    alice = players.enrol("alice", "Alice", 0)
    assert players.enrol("away", "alice", 0) == alice
    assert players.find("alice", None) is None
    assert players.enrol("alice", None, 0).id != alice.id
    assert players.find("alice", "alice") == alice


def test_a_first_login_keeps_only_the_record_of_the_nick_that_equals_the_account(players):
    own, borrowed = players.enrol("alice", None, 0), players.enrol("bob", None, 0)
    assert players.enrol("bob", "alice", 0).id == own.id
    assert players.find("alice", None) is None
    assert players.find("bob", None) == borrowed


def test_sopels_nick_aliases_share_a_record_and_lose_nothing(connection, players):
    bank = Bank(connection, 0)
    for nick in ("bob", "rob"):
        bank.grant(players.enrol(nick, None, 0).id, 5, "test")
    connection.execute(NickIDs.__table__.insert().values(nick_id=1))
    rows = [{"nick_id": 1, "slug": nick, "canonical": nick} for nick in ("bob", "rob", "bert")]
    connection.execute(Nicknames.__table__.insert(), rows)
    player = players.enrol("Bert", None, 0)
    assert players.find("bob", None) == players.find("rob", None) == player
    assert bank.wallet(player.id).balance == 2010


def test_merging_a_nick_into_an_account_does_not_open_the_account_to_that_nick(connection, players):
    first, old, new = (players.enrol(*who, 0) for who in (("x", None), ("old", None), ("n", "new")))
    merge(connection, first.id, old.id, 0)
    merge(connection, old.id, new.id, 0)
    assert players.current(first.id) == new.id
    assert players.find("old", None) is players.find("x", None) is None
