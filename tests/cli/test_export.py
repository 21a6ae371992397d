import csv
import io
import json
import time

import pytest

from tests.scoreboard.club import Club, loss, shown, win
from tests.scoreboard.terminal import Terminal


@pytest.fixture
def club(sqlite_database, monkeypatch):
    club = Club(sqlite_database)
    monkeypatch.setattr(time, "time", lambda: club.now)
    club.beat("zoë", "=cmd|x", 90, seconds=75)
    club.play({"-bob": win(**shown("TWO_PAIR", 9, 4, 2)), "zoë": loss()}, "poker")
    return club


@pytest.fixture
def export(tmp_path, capsys):
    terminal = Terminal(tmp_path, capsys)
    return lambda *words: terminal.run("export", "--channel", "#games", "--format", *words)


def test_json_has_the_boards_and_records_under_the_bots_calendar(club, export):
    status, out, err = export("json")
    assert (status, err) == (0, "")
    games = json.loads(out)["games"]
    boards = games["uno"]["boards"]
    assert list(boards) == ["current", "last", "month", "lastmonth", "alltime"]
    assert (boards["current"]["first_day"], boards["last"]["rows"]) == ("2025-03-10", [])
    assert [(row["rank"], row["player"], row["challenge"]) for row in boards["month"]["rows"]] == [
        (1, "zoë", 90),
        (2, "=cmd|x", -60),
    ]
    assert games["uno"]["records"]["fastest"] == {
        "player": "zoë",
        "value": 75,
        "at": "2025-03-12T21:00:00+01:00",
    }
    assert games["poker"]["records"]["best_hand"]["value"] == "two pair, nines and fours"


def test_csv_keeps_names_as_text_and_numbers_as_numbers(club, export):
    rows = csv.DictReader(io.StringIO(export("csv")[1]))
    ever = [(r["game"], r["player"], r["challenge"]) for r in rows if r["board"] == "alltime"]
    assert ever == [
        ("uno", "zoë", "90"),
        ("uno", "'=cmd|x", "-60"),
        ("poker", "'-bob", "0"),
        ("poker", "zoë", "0"),
    ]


def test_a_channels_name_is_no_formula_either(club, export):
    Club(club.database, channel="+sum").beat("alice", "bob")
    assert export("csv", "--channel", "+sum")[1].splitlines()[1].startswith('"\'+sum"')


def test_a_file_is_replaced_through_a_link_and_keeps_its_mode(club, export, tmp_path):
    page, link = tmp_path / "page.html", tmp_path / "link.html"
    page.touch(0o640)
    link.symlink_to(page)
    assert export("html", "--out", link) == (0, "", "")
    assert "<bdi>zoë</bdi>" in page.read_text(encoding="utf-8")
    assert page.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize("place", ["no/such/folder.csv", "."])
def test_a_place_that_cannot_be_written_is_reported(club, export, tmp_path, place):
    status, _, err = export("csv", "--out", tmp_path / place)
    assert (status, "cannot write" in err) == (1, True)


def test_a_channel_without_scores_gets_an_empty_page_and_a_note(export):
    status, out, err = export("html")
    assert (status, err) == (0, "sopel-casino: #games has no scores yet\n")
    assert "No games." in out
