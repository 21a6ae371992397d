import gzip
import shutil

import pytest

from tests.cli.importing.test_importer import all_time
from tests.scoreboard.club import FIXTURES, Club
from tests.scoreboard.terminal import Terminal

MARCH = "--month", "2025-03"
EVERYONE = "1. wren 3,300 · 2. mabel 1,655 · 3. Otto 1,210 · 4. [pip] 875 · 5. zoë 340"
ROLLED_OVER = "Fast=Tilly 60\nHigh=Tilly 100\nRecordPlayed=Tilly 100\nRecordHigh=wren 100\n"


@pytest.fixture
def terminal(tmp_path, capsys):
    return Terminal(tmp_path, capsys)


@pytest.fixture
def club(sqlite_database):
    return Club(sqlite_database)


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(FIXTURES / "marky", tmp_path / "old", copy_function=shutil.copyfile)


@pytest.fixture
def run(terminal):
    return lambda *words: terminal.run("import", "--channel", "#games", *words)


@pytest.fixture
def board(club):
    return lambda: all_time(club).replace("otto", "Otto")


def test_a_folder_is_one_import_with_one_report(run, old, board):
    (old / "eggdrop.conf").write_bytes(b"\xff\0")
    (old / "UnoScores.bak").write_text("cheat 9 9999")
    (old / "UnoScores.Jan").touch()
    (old / "logs").mkdir()
    (old / "logs" / "UnoScores").write_text("cheat 9 9999")
    status, out, err = run(old, *MARCH)
    assert (status, err, board()) == (0, "", EVERYONE)
    headings = [line.partition(":")[0] for line in out.splitlines() if line[0] != " "]
    assert headings[:4] == ["UnoScores.Feb", "UnoScores", "uno.cfg", "In all, without the repeats"]
    assert "UnoScores.Jan and UnoScores.bak." in out
    assert "1 other file: eggdrop.conf" in out
    assert run(old, *MARCH)[1].endswith("Nothing to import.\n")
    assert run("--undo", 1)[0] == 0
    assert board() == ""


@pytest.mark.parametrize(
    ("setting", "names"),
    [
        ("", ("UnoScores", "UnoScores.Feb", "scripts/uno.cfg")),
        ("", ("UNOSCORES", "UNOSCORES.FEB", "UNO.CFG")),
        ("", ("UnoScores.txt", "UnoScores February.csv", "uno.cfg.txt")),
        ("scorefile = 'data/cards.db' ; moved", ("data/cards.db", "data/cards.db.Feb", "uno.cfg")),
    ],
)
def test_files_are_found_as_people_keep_them(run, old, board, setting, names):
    with (old / "uno.cfg").open("a") as config:
        config.write(setting)
    for usual, name in zip(("UnoScores", "UnoScores.Feb", "uno.cfg"), names, strict=True):
        (old / name).parent.mkdir(exist_ok=True)
        (old / usual).rename(old / name)
    out = run(old, *MARCH)[1]
    assert (board(), "Passed over" in out, "February 2025" in out) == (EVERYONE, False, True)


def test_both_bots_may_share_a_folder(run, old, board):
    shutil.copy(FIXTURES / "unobot-json/unoscores.txt", old)
    (old / "unoscores-2024-11.txt").write_text("wren 30 20 2000")
    run(old, *MARCH)
    assert board().startswith("1. wren 5,915")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("UnoScores.Jan", "wren 1 40\notto one 9", "UnoScores.Jan, line 2: wins must be"),
        ("uno.cfg", "Fast=otto 52\nHigh=wren", "uno.cfg, line 2: expected a nick"),
        ("UnoScores.csv", "wren,1,9000", "UnoScores and UnoScores.csv are for the same time"),
        ("UnoScores.2099-01", "wren 1 40", "has not begun"),
    ],
)
def test_one_bad_file_stops_the_folder(run, old, board, name, text, message):
    (old / name).write_text(text)
    status, out, err = run(old, *MARCH)
    assert (status, out, message in err, board()) == (1, "", True, "")


def test_the_folder_a_month_later_counts_each_game_once(run, old, board):
    run(old, *MARCH)
    (old / "UnoScores.Mar").write_text((old / "UnoScores").read_text("utf-8") + "\nwren 1 100")
    (old / "UnoScores").write_text("wren 1 7")
    run(old, "--month", "2025-04")
    assert board() == EVERYONE.replace("3,300", "3,407")
    run("--undo", 1)
    assert board() == EVERYONE.replace("3,300", "3,407")


def test_two_months_that_ended_alike_both_count(run, tmp_path, board):
    for name in ("UnoScores.Jan", "UnoScores.Feb", "UnoScores"):
        (tmp_path / name).write_text("wren 1 50")
    for _ in range(2):
        run(tmp_path, *MARCH)
        assert board() == "1. wren 150"


def test_skip_leaves_out_rows_and_records(run, old, club, board):
    out = run(old, *MARCH, "--skip", "WREN,{pip}", "--skip", "wern")[1]
    assert board() == "1. mabel 1,655 · 2. Otto 1,210 · 3. zoë 340"
    assert "wren" not in club.ask("unorecords")
    assert "no wern here" in out


def test_skip_with_replace_mends_an_earlier_import(run, old, club, board):
    run(old, *MARCH)
    assert "use --replace" in run(old, *MARCH, "--skip", "wren")[1]
    run(old, *MARCH, "--skip", "wren", "--replace")
    assert "wren" not in board() + club.ask("unorecords")


@pytest.mark.parametrize("name", ["", "uno.cfg"])
@pytest.mark.parametrize(("row", "is_bot"), [("tilly 0 0 0", True), ("Tilly 1 100", False)])
def test_the_old_bot_is_known_by_placeholders_and_zeros(run, old, club, name, row, is_bot):
    (old / "uno.cfg").write_text(ROLLED_OVER)
    (old / "UnoScores").write_text(f"{row}\nwren 0 0 0")
    out = run(old / name, *MARCH)[1]
    records = club.ask("unorecords")
    assert ("Tilly" in records, "--skip Tilly" in out) == (not is_bot, not is_bot)
    assert "wren is left out" not in out


@pytest.mark.parametrize("form", ["csv", "json"])
@pytest.mark.parametrize("saved_again", [False, True])
def test_our_own_export_is_refused(run, terminal, old, board, form, saved_again):
    run(old, *MARCH)
    path = old / "UnoScores.Jan"
    terminal.run("export", "--channel", "#games", "--format", form, "--out", path)
    if saved_again:
        text = path.read_text("utf-8")
        text = text.replace('"', "").replace(",", ";") if form == "csv" else text.replace("\n", "")
        path.write_text(text, "utf-16")
    for asked in (path, old):
        status, _, err = run(asked)
        assert (status, "sopel-casino restore" in err, board()) == (1, True, EVERYONE)


@pytest.mark.parametrize(("name", "pack"), [("a.dump", bytes), ("a.dump.gz", gzip.compress)])
def test_a_dump_is_refused(run, tmp_path, name, pack):
    (tmp_path / name).write_bytes(pack(b'{"format":"sopel-casino dump","version":1}\n'))
    status, _, err = run(tmp_path / name)
    assert (status, "sopel-casino restore" in err) == (1, True)
