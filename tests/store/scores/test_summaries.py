import pytest

from sopel_casino.store.scores import history, summaries
from sopel_casino.store.scores.calendar import Calendar
from sopel_casino.store.scores.recount import Recount
from tests.scoreboard.club import Club, at, loss, win


@pytest.fixture
def club(sqlite_database):
    return Club(sqlite_database)


def test_a_game_counts_once(club):
    for _ in range(2):
        club.play({"alice": win(50), "bob": loss()}, table_id="same")
    assert "50 points and 1 win in all" in club.ask("unowon")


def test_channels_are_apart_but_their_case_does_not_matter(sqlite_database):
    Club(sqlite_database, channel="#Games[1]").beat("alice", "bob")
    assert "alice 50" in Club(sqlite_database, channel="#games{1}").ask("unotop10")
    assert "No UNO" in Club(sqlite_database, channel="#other").ask("unotop10")


def test_a_change_of_calendar_and_back_loses_nothing(club):
    club.now = at("2025-03-31 22:00")
    club.beat("alice", "bob", 80)

    tokyo = Club(club.database, Calendar("Asia/Tokyo", 7), now="2025-04-02 12:00")
    tokyo.beat("alice", "bob", 40)
    assert tokyo.ask("unotop10") == "UNO, April 2025, by points: 1. alice 120"

    back = Club(club.database, now="2025-04-02 13:00")
    assert back.ask("unotop10") == "UNO, April 2025, by points: 1. alice 40"
    assert "March 2025, by points: 1. alice 80" in back.ask("unotop3last")


def test_a_bot_far_behind_another_records_at_once_and_counts_later(club, monkeypatch):
    monkeypatch.setattr(summaries, "GAMES_PER_STEP", 2)
    other = Club(club.database, Calendar("Asia/Tokyo", 7))
    for _ in range(7):
        other.beat("alice", "bob", 90)
    assert club.beat("alice", "bob", 60) == []
    assert "being counted" in club.ask("unowon")
    Recount(club.database, club.calendar).run()
    assert "690 points and 8 wins in all" in club.ask("unowon")


def test_a_streak_is_followed_across_pages(club, monkeypatch):
    monkeypatch.setattr(history, "_PAGE", 2)
    club.beat("bob", "alice")
    for _ in range(5):
        club.beat("alice", "bob")
    assert "alice, 5 wins in a row" in club.ask("unorow")


def test_two_records_that_sat_in_one_game_can_be_merged(club):
    club.beat("alice", "bob", 60)
    club.beat("al", "alice", 90)
    club.beat("alice", "bob", 40)
    club.merge("al", "alice")
    assert "190 points · 4 games · 3 wins · 1 loss" in club.ask("ustats alltime")
    assert "longest streak 3" in club.ask("ustats alltime")
    assert "alice, 90 points" in club.ask("unohigh")
