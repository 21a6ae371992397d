"""Whatever goes wrong with a dump or a restore, what was there before is still there."""

import gzip
import hashlib
import os

import pytest
import sqlalchemy as sa

from sopel_casino.cli.upkeep import dumpfile
from tests.cli.upkeep.conftest import RELEASES, stored
from tests.support.chat import write_config
from tests.support.databases import KINDS

OLD = RELEASES / "1.0.dump"
WHOLE = OLD.read_bytes()
LINES = WHOLE.splitlines(keepends=True)
SPOILT = {
    "empty": (b"", "does not begin like"),
    "a spreadsheet": (b"nick,points\nann,3\n", "does not begin like"),
    "other json": (b'{"format":"other","version":1}\n', "does not begin like"),
    "brackets": (b"[" * 4000, "does not begin like"),
    "nested": (b'{"x":' + b"[" * 4000, "does not begin like"),
    "line ends": (LINES[0] + b"\n" * 2000, "line 2 is no row"),
    "endless rows": (LINES[0] + b"[]\n" * 2000, "more rows than its first line says"),
    "unnamed gzip": (gzip.compress(WHOLE), "named *.gz"),
    "header only": (LINES[0], "cut off"),
    "half": (WHOLE[: len(WHOLE) // 2], "cut off"),
    "no last line": (b"".join(LINES[:-1]), "cut off"),
    "no last byte": (WHOLE[:-1], "cut off"),
    "added to": (WHOLE + b"[1]\n", "added to"),
    "twice": (WHOLE * 2, "altered"),
    "a row less": (b"".join(LINES[:2] + LINES[3:]), "altered"),
    "a name changed": (WHOLE.replace(b'"alice"', b'"alicf"', 1), "altered"),
    "header changed": (WHOLE.replace(b'"bot":"bot"', b'"bot":"bog"'), "altered"),
    "windows": (WHOLE.replace(b"\n", b"\r\n"), "line ends"),
    "newer format": (WHOLE.replace(b'"version":1', b'"version":2'), "newer sopel-casino"),
    "newer schema": (WHOLE.replace(b'"schema":"2"', b'"schema":"999"'), "newer sopel-casino"),
}


def resealed(dump, old, new):
    """By the manual's recipe."""
    body = b"".join(dump.splitlines(keepends=True)[:-1])
    assert old in body
    body = body.replace(old, new)
    return body + b'{"sha256":"%s"}\n' % hashlib.sha256(body).hexdigest().encode()


@pytest.mark.parametrize("how", SPOILT)
def test_a_spoilt_dump_is_refused_before_the_database_is_opened(run, tmp_path, how):
    content, cause = SPOILT[how]
    (tmp_path / "dump").write_bytes(content)
    ran = run("restore", tmp_path / "dump")
    assert (ran.status, ran.out) == (1, "")
    assert cause in ran.err
    assert ran.err.endswith("Nothing was restored.\n")
    assert not (tmp_path / "bot.db").exists()


def test_a_spoilt_archive_and_what_is_no_file_are_refused(run, tmp_path):
    packed, path = gzip.compress(WHOLE), tmp_path / "dump.gz"
    for content in (packed[:-1], packed[:20], packed[:500] + b"xx" + packed[502:], WHOLE):
        path.write_bytes(content)
        assert "Nothing was restored" in run("restore", path).err
    assert "No such file" in run("restore", tmp_path / "absent").err
    assert "not an ordinary file" in run("restore", tmp_path).err
    assert not (tmp_path / "bot.db").exists()


def test_a_line_is_read_no_further_than_the_limit(run, tmp_path, monkeypatch):
    monkeypatch.setattr(dumpfile, "LONGEST_LINE", 1_000_000)
    cut_off = gzip.compress(LINES[0] + b"[" * 3_000_000)[:-10]
    (tmp_path / "dump.gz").write_bytes(cut_off)
    assert "line 2 is longer than the limit of 1 MB" in run("restore", tmp_path / "dump.gz").err


def test_a_restore_that_fails_at_its_last_table_leaves_no_row(chat, run, database, tmp_path):
    chat.say("alice", "!daily")
    write_config(tmp_path / "new.cfg", {"db_url": database.engine.url}, {})
    good, bad, before = tmp_path / "good", tmp_path / "bad", stored(database.engine)
    run("dump", "--out", good)
    for old, new, cause in (
        (b"[1,1200,", b"[1,-1,", "casino_no_overdraft"),
        (b"[1,1200,", b'[1,"many",', "does not fit"),
        (b"[1,1200,", b"[1,%d," % 2**70, "refuses a row"),
        (b'"columns"', b'"x":' + b"[" * 100_000, "does not fit"),
        (b'"balance"', b'"saldo"', "does not fit its schema"),
    ):
        bad.write_bytes(resealed(good.read_bytes(), old, new))
        ran = run("restore", bad, bot="new")
        assert (ran.status, cause in ran.err) == (1, True), ran.err
        assert stored(database.engine) == before
    assert run("restore", good, bot="new").status == 0


@pytest.mark.parametrize("database_url", KINDS[1:], indirect=True)
def test_text_too_long_for_a_server_is_refused_and_never_cut(run, database, tmp_path):
    write_config(tmp_path / "bot.cfg", {"db_url": database.engine.url}, {})
    (tmp_path / "dump").write_bytes(resealed(WHOLE, b'"daily"', b'"%s"' % (b"x" * 300)))
    assert "too long" in run("restore", tmp_path / "dump").err


def test_a_database_with_casino_data_is_not_even_upgraded(first_release, run):
    before = first_release.read_bytes()
    ran = run("restore", OLD)
    assert (ran.status, "has casino data already" in ran.err) == (1, True)
    assert first_release.read_bytes() == before


def test_one_setting_is_casino_data(chat, run):
    chat.say("op", "!casino set hand_size 5")
    assert "in casino_settings" in run("restore", OLD).err


def test_a_dump_that_fails_keeps_the_last_one(first_release, run, tmp_path, monkeypatch):
    def fill_the_disk(file, header, batches):
        file.write(b"half")
        raise OSError(28, os.strerror(28))

    (tmp_path / "backups").mkdir()
    last = tmp_path / "backups" / "last"
    last.write_bytes(WHOLE)
    monkeypatch.setattr(dumpfile, "write", fill_the_disk)
    assert "No space left" in run("dump", "--out", last).err
    assert {path: path.read_bytes() for path in last.parent.iterdir()} == {last: WHOLE}


def test_a_dump_goes_neither_over_the_bots_files_nor_nowhere(first_release, run, tmp_path):
    before = first_release.read_bytes()
    for own in (first_release, tmp_path / "bot.cfg"):
        assert "the bot's own file" in run("dump", "--out", own).err
    for nowhere in (tmp_path, tmp_path / "absent" / "dump"):
        assert "cannot write" in run("dump", "--out", nowhere).err
    assert first_release.read_bytes() == before


def test_the_wrong_config_does_not_replace_a_backup_with_nothing(run, tmp_path):
    dump = tmp_path / "dump"
    assert "the dump is empty" in run("dump", "--out", dump).err
    assert not sa.inspect(sa.create_engine(f"sqlite:///{tmp_path}/bot.db")).has_table("casino_lock")
    assert "Restored 0 rows" in run("restore", dump, bot="new").out
    dump.write_bytes(WHOLE)
    assert run("dump", "--out", dump).status == 1
    assert dump.read_bytes() == WHOLE


def test_standard_output_gets_the_dump_and_nothing_else(first_release, run, tmp_path):
    (tmp_path / "dump").write_bytes(run("dump", "--out", "-").out.encode())
    assert run("restore", tmp_path / "dump", bot="new").status == 0
