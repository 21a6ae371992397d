import io
import sys

import pytest

from tests.scoreboard.club import FIXTURES, Club
from tests.scoreboard.terminal import Terminal

SCORES = FIXTURES / "marky/UnoScores"


@pytest.fixture
def terminal(tmp_path, capsys):
    return Terminal(tmp_path, capsys)


@pytest.fixture
def club(sqlite_database):
    return Club(sqlite_database)


def test_an_import_reports_what_it_read_and_counts_once(terminal, club):
    words = "import", SCORES, "--channel", "#GAMES", "--month", "2025-03"
    status, out, err = terminal.run(*words)
    assert (status, err) == (0, "")
    assert out.splitlines() == [
        "UnoScores: Marky's Color UNO, 6 rows",
        "  4 players, 23 wins, 2,931 points",
        "  wren: 1,260 points, 9 wins",
        "  [pip]: 731 points, 6 wins",
        "  Otto: 600 points, 5 wins",
        "  zoë: 340 points, 3 wins",
        "Counts for all time and for March 2025.",
        "Imported into #GAMES.",
    ]
    status, out, _ = terminal.run(*words)
    assert (status, out.splitlines()[-1]) == (0, "Nothing to import.")
    assert "1. wren 1,260" in club.ask("unotop10")


def test_a_dry_run_writes_nothing(terminal, club, tmp_path):
    before = (tmp_path / "casino.db").read_bytes()
    status, out, _ = terminal.run("import", SCORES, "--channel", "#games", "--dry-run")
    assert (status, "wren: 1,260 points" in out) == (0, True)
    assert (tmp_path / "casino.db").read_bytes() == before


def test_one_bad_row_stops_the_import(terminal, tmp_path):
    path = tmp_path / "UnoScores"
    path.write_text("wren 9 1260\n\notto four 515\n")
    assert terminal.run("import", path, "--channel", "#games") == (
        1,
        "",
        f'sopel-casino: {path}, line 3: wins must be a whole number like 1480, not "four".'
        " Nothing was imported.\n",
    )
    assert not (tmp_path / "casino.db").exists()


def test_an_open_format_is_asked_for(terminal, club, tmp_path):
    path = tmp_path / "old"
    path.write_text("wren 9 5 3\n")
    status, _, err = terminal.run("import", path, "--channel", "#games")
    assert (status, "--format" in err) == (1, True)
    terminal.run("import", path, "--channel", "#games", "--format", "unobot")
    assert "3 points and 5 wins in all" in club.ask("unowon wren")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["missing"], "No such file"),
        ([FIXTURES], "directory"),
        ([SCORES, "--channel", "games"], "not a channel name"),
        ([SCORES, "--month", "2025-13"], "not a month like"),
        ([SCORES, "--month", "0001-01"], "not a month like"),
        ([SCORES, "--month", "9999-12"], "has not begun"),
        ([FIXTURES / "unobot-json/unoscores.txt", "--month", "2025-03"], "for all time"),
        ([FIXTURES / "unobot-json/unoscores.txt", "--format", "marky"], "this is JSON"),
    ],
)
def test_refusals(terminal, words, message):
    status, out, err = terminal.run("import", "--channel", "#games", *words)
    assert status
    assert not out
    assert message in err


def test_a_bad_time_zone_is_reported(tmp_path, capsys):
    terminal = Terminal(tmp_path, capsys, timezone="Mars/Base")
    status, _, err = terminal.run("import", SCORES, "--channel", "#games")
    assert (status, "Mars/Base" in err) == (1, True)


def test_a_terminal_that_knows_only_ascii(terminal, monkeypatch):
    screen = io.BytesIO()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(screen, encoding="ascii"))
    assert terminal.run("import", SCORES, "--channel", "#games")[0] == 0
    assert b"zo\\xeb: 340 points" in screen.getvalue()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[casino]", "[casino]\ncolor = no\ncolor = yes", "'color'"),
        ("[core]", "", "no section headers"),
        ("[core]", "[core]\ndb_type = postgres", "db_user"),
    ],
)
@pytest.mark.parametrize("command", [("import", SCORES), ("export", "--format", "csv")])
def test_a_broken_config_is_one_line(terminal, tmp_path, command, old, new, message):
    path = tmp_path / "default.cfg"
    path.write_text(path.read_text().replace(old, new))
    status, _, err = terminal.run(*command, "--channel", "#games")
    assert (status, err.count("\n"), message in err) == (1, 1, True)


def test_the_bots_own_nick_is_not_ranked(terminal, club, tmp_path):
    path = tmp_path / "UnoScores"
    path.write_text("casino 10 2000\nwren 1 40\n")
    _, out, _ = terminal.run("import", path, "--channel", "#games")
    assert "Casino is left out" in out
    assert ": 1. wren 40 |" in club.ask("utop alltime")


def test_a_channel_that_the_casino_does_not_play_in_is_refused(terminal, tmp_path):
    with (tmp_path / "default.cfg").open("a") as config:
        config.write('channels = "#Games"\n')
    status, _, err = terminal.run("import", SCORES, "--channel", "#gmaes")
    assert (status, "channels has #Games" in err) == (1, True)
    assert terminal.run("import", SCORES, "--channel", "#games")[0] == 0


def test_an_import_is_listed_and_undone(terminal, club):
    terminal.run("import", SCORES, "--channel", "#games", "--month", "2025-03")
    _, out, _ = terminal.run("import", "--list", "--channel", "#GAMES")
    assert out.startswith("1. ")
    assert out.endswith("UnoScores: 4 players, 2,931 points, March 2025\n")
    undo = "import", "--undo", 1, "--channel", "#games"
    assert terminal.run(*undo, "--dry-run")[0] == 0
    assert "1. wren 1,260" in club.ask("unotop10")
    assert terminal.run(*undo)[0] == 0
    assert club.ask("unotop10").startswith("No UNO")
    status, _, err = terminal.run(*undo)
    assert (status, "has no import 1" in err) == (1, True)


def test_a_config_that_sopel_cannot_decode_names_the_cause(terminal, tmp_path):
    path = tmp_path / "default.cfg"
    path.write_text(path.read_text(), "utf-16")
    status, _, err = terminal.run("import", "--list", "--channel", "#games")
    assert (status, "Save it as UTF-8" in err) == (1, True)


def test_the_configs_folder_may_be_relative(terminal, tmp_path, monkeypatch):
    path = tmp_path / "default.cfg"
    path.write_text(path.read_text().replace("db_filename", "# db_filename"))
    monkeypatch.chdir(tmp_path.parent)
    terminal.folder = tmp_path.name
    assert terminal.run("import", SCORES, "--channel", "#games")[0] == 0
