import json
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sopel_casino.cli.importing.sheets import BadFile, ScoreRow, SheetKind
from tests.cli.importing.test_importer import all_time
from tests.cli.importing.test_reading import read
from tests.scoreboard.terminal import Terminal

KEYS = ("name", "points", "plays", "wins", "losses", "best", "challenge")
MABEL = ("mabel", 2150, 31, 12, 17, 305, 880)
ZOE = ("zoë", 415, 11, 2, 9, 260, -75)
TIME = b"\x11" * 8


def name(text):
    data = text.encode()
    return (
        bytes([len(data)] if len(data) < 128 else [len(data) % 128 + 128, len(data) // 128]) + data
    )


def stats_dat(*players, version=4):
    def board(rows, extra=b""):
        gap, end = (TIME, TIME + extra) if version == 4 else (b"\x22" * 12, b"")
        return struct.pack("<h", len(rows)) + b"".join(
            name(nick) + struct.pack("<qiiii", *most) + gap + struct.pack("<q", last) + end
            for nick, *most, last in rows
        )

    period = board([("mabel", 90, 2, 1, 1, 90, 70)])
    extra = struct.pack("<hh", -2, 4) + TIME + b"\1\0\0\0" * 5 + (b"\x07" * 8 + TIME) * 2
    streaks = (b"\1\0" + name("mabel") + b"\3\0") * 2 if version == 3 else b""
    return struct.pack("<h", version) + period + board([]) + board(players, extra) + TIME + streaks


def web_json(*players):
    rows = [{k: v for k, v in zip(KEYS, player, strict=True) if k != "best"} for player in players]
    return json.dumps({"version": 4, "current": rows[:1], "last": [], "alltime": rows}).encode()


@pytest.fixture
def run(tmp_path, capsys):
    terminal = Terminal(tmp_path, capsys)

    def run_import(data, *options, name="stats.dat"):
        (tmp_path / name).write_bytes(data)
        return terminal.run("import", tmp_path / name, "--channel", "#games", *options)

    run_import.terminal = terminal
    return run_import


@pytest.mark.parametrize(
    "data",
    [
        *(stats_dat(MABEL, ZOE, version=version) for version in (2, 3, 4)),
        web_json(MABEL, ZOE),
        web_json(MABEL, ZOE).replace(b"-75", b"-75.0"),
    ],
    ids=["2", "3", "4", "json", "json with points"],
)
def test_each_form_gives_the_all_time_board(data):
    (sheet,) = read(data, "copy").sheets
    assert sheet.kind is SheetKind.CBOT
    assert sheet.lines == {
        "mabel": ScoreRow(31, 12, 17, 2150, caught=1270),
        "zoë": ScoreRow(11, 2, 9, 415, caught=490),
    }


def test_a_long_name_a_late_joiner_and_a_quitter():
    long = "민" * 50
    (sheet,) = read(stats_dat((long, 40, 0, 1, 0, 40, 40), ("q", -9, 3, 0, 3, 0, -9)), "x").sheets
    assert sheet.lines == {long: ScoreRow(1, 1, 0, 40), "q": ScoreRow(3, 0, 3, -9)}


def test_the_boards_get_challenge_scores_and_the_best_game_until_it_is_undone(club, tmp_path):
    (tmp_path / "stats.dat").write_bytes(stats_dat(MABEL, ZOE))
    club.take_in(tmp_path / "stats.dat")
    assert all_time(club) == "1. mabel 2,150 · 2. zoë 415"
    assert "mabel 880 · 2. zoë -75" in club.ask("utop challenge alltime")
    assert "305" in club.ask("unorecords")
    club.undo(1)
    assert "No UNO scores" in club.ask("utop alltime")
    assert "305" not in club.ask("unorecords")


def test_the_report_the_dry_run_and_the_other_file(run):
    assert run(stats_dat(MABEL, ZOE), "--dry-run")[1].splitlines() == [
        "stats.dat: CBot, 2 rows",
        "  2 players, 42 games, 14 wins, 2,565 points",
        "  mabel: 2,150 points, 12 wins",
        "  zoë: 415 points, 2 wins",
        "  highest score: mabel, 305 points",
        "Counts for all time.",
        "Dry run: nothing was imported.",
    ]
    assert "Imported into" in run(stats_dat(MABEL, ZOE))[1]
    assert "Already imported" in run(web_json(MABEL, ZOE), name="UNO-stats.json")[1]
    after_quitting = ("zoë", 410, 12, 2, 10, 260, -80)
    assert "A later copy" in run(stats_dat(MABEL, after_quitting))[1]
    assert "CBot's scores are for all time" in run(stats_dat(MABEL), "--month", "2024-01")[2]


def test_the_record_passes_on_when_its_holder_is_skipped(run):
    assert "highest score: zoë, 260" in run(stats_dat(MABEL, ZOE), "--skip", "mabel")[1]


def test_it_is_found_in_the_bots_folder(run, tmp_path):
    (tmp_path / "cbot/data/UNO").mkdir(parents=True)
    (tmp_path / "cbot/data/UNO/stats.dat").write_bytes(stats_dat(MABEL, ZOE))
    (tmp_path / "cbot/UNO-stats.json").write_bytes(web_json(MABEL))
    out = run.terminal.run("import", tmp_path / "cbot", "--channel", "#games")[1]
    assert "stats.dat: CBot, 2 rows" in out
    assert "Passed over 1 other file: UNO-stats.json" in out


@pytest.mark.parametrize("version", [2, 3, 4])
def test_a_file_cut_anywhere_is_refused(version):
    whole = stats_dat(MABEL, ZOE, version=version)
    for size in range(len(whole)):
        with pytest.raises(BadFile, match="cut short"):
            read(whole[:size], "stats.dat")


@pytest.mark.parametrize(
    ("data", "kind", "message"),
    [
        (b"\4\0\xff\x7f" + bytes(99), None, "no room for the 32,767 rows"),
        (b"\4\0\xff\xff" + bytes(99), None, "no room for the -1 rows"),
        (b"\5\0" + bytes(99), None, "version 5"),
        (stats_dat(MABEL) + b"\0", None, "goes on after the end"),
        (stats_dat(), None, "no scores"),
        (stats_dat(("x", 2**60, 1, 1, 0, 0, 0)), None, "no game could have made"),
        (stats_dat(("x", 5, -1, 1, 0, 0, 0)), None, "no game could have made"),
        (stats_dat(("a b", *MABEL[1:])), None, "is not a nick"),
        (stats_dat(ZOE).replace(b"\xc3", b"\xff"), None, "not text"),
        (stats_dat(MABEL), SheetKind.UNOBOT, "--format says unobot"),
        (web_json(MABEL)[:-9], None, "not valid JSON"),
        (web_json(("x", "many", 1, 1, 0, 0, 0)), None, "points must be a whole number"),
        (web_json(("x", 1, 10**12, 1, 0, 0, 0)), None, "plays is too large"),
        (b"wren 9 1260", SheetKind.CBOT, "neither"),
        (b'{"wren": {"games": 1, "wins": 0, "points": 0}}', SheetKind.CBOT, "neither"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_is_named(data, kind, message):
    with pytest.raises(BadFile, match=message):
        read(data, "copy", kind)


@given(st.integers(0, 300), st.binary(max_size=4), st.integers(0, 4))
def test_fuzz_a_damaged_file_is_read_or_refused(start, put, taken):
    whole = stats_dat(MABEL, ZOE)
    try:
        (sheet,) = read(whole[:start] + put + whole[start + taken :], "stats.dat").sheets
    except BadFile:
        return
    assert all(0 <= row.wins <= row.plays for row in sheet.lines.values())
