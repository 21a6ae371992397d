"""A casino goes through `dump` and `restore`, and play goes on."""

import copy
import gzip

import pytest
import sqlalchemy as sa

from sopel_casino.cli.upkeep.blueprints import blank_database
from sopel_casino.store.schema import metadata
from tests.cli.upkeep.conftest import RELEASES, execute, stored
from tests.support.books import audit
from tests.support.chat import write_config

ASKED = (
    "!utop alltime",
    "!unorecords",
    "!rich",
    "!fair",
    "!casino settings",
    "!chips bobby",
    "!badges alice",
    "!badges bob",
)
BUSY = "#Café💥"


def answers(chat):
    return [chat.say("op", question).text for question in ASKED]


def follow(new, old):
    """The same people are in the same channels. Returns what the bot says on coming back."""
    new.stop()
    new.members = copy.deepcopy(old.members)
    new.accounts, new._hosts, new.now, new.seeds = old.accounts, old._hosts, old.now, old.seeds
    return new.start()


@pytest.fixture
def busy(chat):
    chat.accounts["alice"] = "alice"
    chat.bot.db.alias_nick("bob", "bobby")
    chat.bot.db.alias_nick("stranger", "stranger2")
    chat.script("alice !daily", "bob !casino me words on", "op !casino set hand_size 3")
    chat.play_out(chat.script("alice !uno 50", "bob jo", "alice !start"))
    chat.script("alice !poker 100", "alice !deal", "bob !deal", "alice !start", channel=BUSY)
    assert chat.table(BUSY).is_dealt
    return chat


def test_a_casino_moves_in_and_out_again(database_url, busy, run, open_chat, tmp_path):
    expected, dump = answers(busy), tmp_path / "casino.dump"
    busy.stop()
    assert run("dump", "--out", dump).status == 0
    assert dump.stat().st_mode & 0o777 == 0o600
    assert "stranger" not in dump.read_text("utf-8")

    moved = open_chat(name="moved", core={"db_url": database_url})
    moved.bot.db.get_nick_id("first_to_speak", create=True)
    execute(moved.engine, "INSERT INTO casino_settings VALUES ('server:x:1', 'slowdown', '1 0')")
    assert run("restore", dump, bot="moved").status == 0
    assert stored(moved.engine) == stored(busy.engine)
    assert run("check", bot="moved").status == 0

    moved.stop()
    assert run("dump", "--out", dump, bot="moved").status == 0
    back = open_chat(name="back")
    assert run("restore", dump, bot="back").status == 0
    assert stored(back.engine) == stored(busy.engine)

    for chat in (moved, back):
        resumed = follow(chat, busy)
        assert answers(chat) == expected
        assert "Pot: 200" in chat.play_out(resumed, BUSY).text
        chat.play_out(chat.script("newcomer !uno 10", "bobby jo", "newcomer !start"))
        assert chat.record("bob")[0] == 2
        assert audit(chat.engine) == 0


def games_after(run, open_chat, dump, name="new"):
    """The channels that still have one. The others' stakes must be back in their wallets."""
    engine = open_chat(name=name).engine
    ran = run("restore", dump, bot=name)
    with engine.connect() as connection:
        channels = connection.exec_driver_sql("SELECT channel FROM casino_tables").scalars().all()
    assert ("refunded the stakes" in ran.out) or channels
    assert audit(engine) == 0 or channels
    assert run("check", bot=name).status == 0
    return channels


def test_a_game_is_refunded_if_the_bot_ran_during_the_dump(chat, run, open_chat, tmp_path):
    chat.script("alice !poker 100", "alice !deal", "bob !deal", "alice !start")
    run("dump", "--out", tmp_path / "dump")
    chat.stop()
    assert games_after(run, open_chat, tmp_path / "dump") == []
    assert "1,000" in open_chat(name="new").say("bob", "!chips").text


def test_a_game_is_refunded_if_the_bot_has_run_since(busy, run, open_chat, tmp_path):
    busy.stop()
    run("dump", "--out", tmp_path / "dump")
    busy.start()
    assert games_after(run, open_chat, tmp_path / "dump", "running") == []
    busy.stop()
    assert games_after(run, open_chat, tmp_path / "dump", "stopped") == []


def test_a_game_carries_over_only_once(busy, run, open_chat, tmp_path):
    busy.stop()
    run("dump", "--out", tmp_path / "dump")
    assert BUSY in games_after(run, open_chat, tmp_path / "dump", "first")
    assert games_after(run, open_chat, tmp_path / "dump", "second") == []


def test_one_stopped_bot_does_not_vouch_for_another(chat, run, open_chat, tmp_path):
    other = open_chat(name="other", core={"db_filename": "bot.db"})
    other.seeds = chat.seeds
    chat.say("alice", "!uno")
    other.say("bob", "!poker", "#other")
    chat.stop()
    run("dump", "--out", tmp_path / "dump")
    assert games_after(run, open_chat, tmp_path / "dump") == ["#cards"]


@pytest.mark.parametrize("release", ["1.0", "1.1"])
def test_an_older_dump_cannot_tell_so_its_games_are_refunded(run, open_chat, release):
    assert games_after(run, open_chat, RELEASES / f"{release}.dump") == []


def test_a_refund_on_any_database_keeps_the_books(database_url, run, tmp_path):
    write_config(tmp_path / "moved.cfg", {"db_url": database_url}, {})
    assert "refunded" in run("restore", RELEASES / "1.1.dump", bot="moved").out
    assert run("check", bot="moved").status == 0


def sample(column, number):
    kinds = {
        sa.Boolean: number == 1,
        sa.BigInteger: 2**62 + number,
        sa.Integer: 2**30 + number,
        sa.LargeBinary: bytes(range(256)) * 300,
        sa.String: f"{number}💥'\"\\%s:x\n\u2028",
    }
    if column.nullable and number == 2:
        return None
    return next(value for kind, value in kinds.items() if isinstance(column.type, kind))


def test_every_column_of_every_table_survives(run, database_url, tmp_path):
    source = blank_database(url=f"sqlite:///{tmp_path}/bot.db").engine
    found = sa.MetaData()
    found.reflect(source, only=list(metadata.tables.keys() - {"casino_lock", "casino_passes"}))
    with source.begin() as connection:
        for table in found.tables.values():
            rows = [{column.name: sample(column, n) for column in table.c} for n in (1, 2)]
            connection.execute(table.insert(), rows)
    write_config(tmp_path / "moved.cfg", {"db_url": database_url}, {})
    first, second = tmp_path / "first.gz", tmp_path / "second"
    assert run("dump", "--out", first).out == f"Dumped {2 * len(found.tables)} rows to {first}.\n"
    assert run("restore", first, "--resume", bot="moved").status == 0
    assert run("dump", "--out", second, bot="moved").status == 0
    lines = gzip.decompress(first.read_bytes()).splitlines(), second.read_bytes().splitlines()
    assert sorted(lines[0][1:-1]) == sorted(lines[1][1:-1])


def test_a_database_of_1_0_is_dumped_as_it_is(first_release, run, tmp_path):
    before = first_release.read_bytes()
    assert run("dump", "--out", tmp_path / "dump").status == 0
    assert first_release.read_bytes() == before
    lines, kept = (
        path.read_bytes().splitlines() for path in (tmp_path / "dump", RELEASES / "1.0.dump")
    )
    assert lines[1:-1] == kept[1:-1]


def test_an_older_dump_is_restored_as_its_database_is_upgraded(
    database_url, first_release, run, open_chat, tmp_path
):
    write_config(tmp_path / "moved.cfg", {"db_url": database_url}, {})
    assert run("restore", RELEASES / "1.0.dump", "--resume", bot="moved").status == 0
    engine = sa.create_engine(database_url, poolclass=sa.pool.NullPool)
    assert stored(engine) == stored(blank_database(url=f"sqlite:///{first_release}").engine)

    chat = open_chat(name="moved", core={"db_url": database_url})
    chat.accounts |= {"alice": "alice", "bob": "bob"}
    chat.members["#duel"] = dict.fromkeys(("op", "alice", "bob"))
    assert "Pot: 40" in chat.play_out(chat.bot_joins("#duel"), "#duel").text
    audit(chat.engine)


def test_each_of_two_bots_keeps_its_own_games(chat, open_chat, run, tmp_path):
    other = open_chat(name="other", core={"db_filename": "bot.db"})
    other.seeds = chat.seeds
    chat.say("alice", "!uno")
    other.say("bob", "!poker", "#other")
    run("dump", "--out", tmp_path / "dump")
    for folder, name, expected in (("a", "renamed", "renamed"), ("b", "other", "bot")):
        (tmp_path / folder).mkdir()
        ran = run("restore", tmp_path / "dump", "--resume", bot=f"{folder}/{name}")
        assert f"of {'bot' if name == 'other' else 'other'}.cfg wait" in ran.out
        with sa.create_engine(f"sqlite:///{tmp_path}/{folder}/{name}.db").connect() as connection:
            filed = connection.exec_driver_sql("SELECT channel, bot FROM casino_tables").all()
        assert dict(filed) == {"#cards": expected, "#other": "other"}


def test_aliases_join_what_sopel_already_knows(busy, open_chat, run, tmp_path):
    run("dump", "--out", tmp_path / "dump")
    one, both = open_chat(name="one").bot.db, open_chat(name="both").bot.db
    one.set_nick_value("bobby", "seen", "today")
    assert "apart" not in run("restore", tmp_path / "dump", bot="one").out
    assert one.get_nick_value("bob", "seen") == "today"

    both.set_nick_value("bob", "seen", "today")
    both.set_nick_value("bobby", "seen", "never")
    assert "apart here: bob, bobby" in run("restore", tmp_path / "dump", bot="both").out
    assert both.get_nick_value("bob", "seen") == "today"
