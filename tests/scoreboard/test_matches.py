import csv
import json

import pytest

from sopel_casino.scoreboard.export import as_csv, as_json
from sopel_casino.scoreboard.report import gather
from tests.scoreboard.club import loss, win


@pytest.fixture
def club(club):
    club.beat("carol", "bob")
    for _ in range(2):
        counts = {"alice": {"matches": 1, "match_wins": 1}, "bob": {"matches": 1}}
        club.play({"alice": win(50), "bob": loss()}, counts=counts)
    return club


def test_ustats_shows_matches_only_for_those_who_played_one(club):
    assert club.ask("ustats alice").endswith(" · 2 matches · 2 matches won")
    assert " · 2 matches · 0 matches won · " in club.ask("ustats bob alltime")
    assert "match" not in club.ask("ustats carol")


def test_the_exports_add_them_after_the_columns_of_the_first_release(club):
    report = gather(club.database, club.calendar, club.channel, club.now)
    header, first, *_ = csv.reader(as_csv(report).splitlines())
    assert header[20:24] == ["best_period", "best_period_challenge", "matches", "match_wins"]
    assert first[22:24] == ["2", "2"]
    row = json.loads(as_json(report))["games"]["uno"]["boards"]["month"]["rows"][0]
    assert list(row)[-3:] == ["naturals", "matches", "match_wins"]
