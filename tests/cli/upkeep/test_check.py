import pytest

from tests.cli.upkeep.conftest import execute
from tests.support.chat import write_config


def facts(ran):
    return dict(map(str.strip, line.split(":", 1)) for line in ran.out.splitlines()[:-1])


def test_the_config_is_shown_as_the_bot_understands_it(run, tmp_path):
    casino = {"channels": '"#a", "#b"', "admins": "ann $a:ben", "hand_sise": 5}
    write_config(tmp_path / "bot.cfg", {"admins": "cyd", "enable": "clock"}, casino)
    ran = run("check")
    assert ran.status == 0
    assert facts(ran)["Channels"] == "#a, #b"
    assert facts(ran)["Admins"] == "owner, cyd, ann, $a:ben"
    assert "hand_size?" in ran.out
    assert "does not load the casino" in ran.out
    assert not (tmp_path / "bot.db").exists()


def test_a_bad_setting_is_a_fault_and_the_books_are_still_audited(first_release, run, tmp_path):
    write_config(tmp_path / "bot.cfg", {}, {"timezone": "Mars/Olympus"})
    ran = run("check")
    assert ran.status == 1
    assert "timezone" in facts(ran)["Fault"]
    assert facts(ran)["Ledger"] == "the books balance"


def test_a_database_of_1_0_is_checked_and_left_as_it_is(first_release, run):
    before, ran = first_release.read_bytes(), run("check")
    assert (ran.status, ran.err) == (0, "")
    assert facts(ran)["Schema"].startswith("2, upgraded to")
    assert first_release.read_bytes() == before


@pytest.mark.parametrize(
    ("statement", "fault"),
    [
        ("UPDATE casino_ledger SET amount = 11 WHERE amount = 10", "but the ledger gives it"),
        ("UPDATE casino_wallets SET balance = balance + 1", "wallet:1 holds 991"),
        ("UPDATE casino_tables SET body = x'00'", "The saved game in #cards is unreadable"),
        ("UPDATE casino_tables SET format = 99", "saved by a newer"),
        ("UPDATE casino_version SET version_num = '999'", "newer sopel-casino"),
        ("DROP TABLE casino_version", "casino_version"),
        ("DROP TABLE casino_ledger", "The table casino_ledger is missing"),
        ("DROP INDEX casino_games_by_board", "The index casino_games_by_board is missing"),
        ("ALTER TABLE casino_proofs RENAME words TO talk", "casino_proofs.words is missing"),
        ("DELETE FROM casino_lock", "casino_lock"),
    ],
)
def test_damage_is_a_fault(chat, run, statement, fault):
    chat.say("alice", "!uno 10")
    assert run("check").out.endswith("All is well.\n")
    execute(chat.engine, statement)
    ran = run("check")
    assert (ran.status, fault in ran.out) == (1, True), ran.out


def test_a_flood_of_faults_is_counted(chat, run):
    for player in range(30):
        execute(chat.engine, f"INSERT INTO casino_stakes VALUES ('gone', {player}, 0, 0, 0)")
    assert run("check").out.endswith("... and 10 more.\nFound 30 faults.\n")


def test_a_file_that_is_no_database_is_a_fault(run, tmp_path):
    (tmp_path / "bot.db").write_text("not a database\n" * 100)
    ran = run("check")
    assert (ran.status, "not a database" in facts(ran)["Fault"]) == (1, True)
