import pytest

from sopel_casino.store.scores.calendar import Calendar
from tests.scoreboard.club import FIXTURES, Club, at, loss, shown, win

PARIS = Calendar("Europe/Paris", 14)


@pytest.fixture(autouse=True)
def _without_badges(monkeypatch):
    monkeypatch.setattr("sopel_casino.scoreboard.badges.news", lambda board, game: [])


def test_setting_or_equalling_a_record_is_not_breaking_it(club):
    assert club.beat("alice", "bob") == []
    assert club.beat("bob", "alice") == []
    assert "alice" in club.ask("unohigh")
    assert club.beat("bob", "alice", 51) == [
        "New record: highest score, 51 points (was alice, 50 points)"
    ]


def test_broken_records_share_a_phrase(club):
    club.beat("alice", "bob", 50, seconds=120)
    assert club.beat("bob", "alice", 90, seconds=61) == [
        "New records: fastest game, 61 s (was alice, 2 min);"
        " highest score, 90 points (was alice, 50 points)"
    ]


def test_a_months_record_is_announced_as_that(club):
    for _ in range(2):
        club.beat("alice", "bob", 500)
    club.now = at("2025-04-02 20:00")
    assert club.beat("bob", "alice", 40) == []
    assert club.beat("carol", "alice", 60) == ["New monthly record: highest score, 60 points"]


def test_a_best_month_is_announced_once(club):
    club.beat("alice", "bob", 200)
    club.now = at("2025-04-02 20:00")
    assert [club.beat("bob", "alice", 50) for _ in range(6)] == [
        [],
        ["New record: most wins in a month, 2 wins (was alice, 1 win in March 2025)"],
        [],
        [],
        ["New record: most points in a month, 250 points (was alice, 200 points in March 2025)"],
        [],
    ]


def test_an_imported_record_has_to_be_beaten(club):
    club.take_in(FIXTURES / "marky/uno.cfg")
    assert club.beat("alice", "bob", 238, seconds=33) == []
    assert club.beat("alice", "bob", 239, seconds=33) == [
        "New record: highest score, 239 points (was wren, 238 points)"
    ]


def test_imported_points_count_towards_a_best_month(club):
    club.take_in(FIXTURES / "marky/UnoScores.Feb", "2025-02")
    club.take_in(FIXTURES / "marky/UnoScores", "2025-03")
    assert [club.beat("wren", "otto", 390) for _ in range(4)] == [
        [],
        [],
        [
            "New record: most points in a month, 2,430 points"
            " (was wren, 2,040 points in February 2025)"
        ],
        [],
    ]


def test_a_best_hand_names_its_holder(club):
    club.play({"alice": win(**shown("TWO_PAIR", 13, 6, 2))}, "poker")
    hands = {
        "computer": win(**shown("STRAIGHT_FLUSH", 14)),
        "bob": loss(**shown("FLUSH", 14, 9, 7, 4, 2)),
    }
    assert club.play(hands, "poker") == [
        "New record: best hand by a person, a flush, ace high for bob"
        " (was alice, two pair, kings and sixes)"
    ]
    assert club.play({"alice": win(**shown("FLUSH", 14, 10, 7, 4, 2))}, "poker") == [
        "New record: best hand by a person, a flush, ace high for alice"
        " (was bob, a flush, ace high with lower cards)"
    ]
    assert club.play({"bob": win(**shown("STRAIGHT_FLUSH", 14))}, "poker") == [
        "New record: best hand by a person, a royal flush for bob (was alice, a flush, ace high)"
    ]


TURNS = {
    "month": ("2025-03-31 23:59:59+02:00", "March 2025"),
    "year": ("2024-12-31 23:59:59+01:00", "December 2024"),
    "period": ("2025-03-23 23:59:59+01:00", "The period 10 Mar to 23 Mar"),
    "period into summer time": ("2025-04-06 23:59:59+02:00", "The period 24 Mar to 6 Apr"),
    "period into winter time": ("2025-11-02 23:59:59+01:00", "The period 20 Oct to 2 Nov"),
}


@pytest.mark.parametrize("restarted", [False, True], ids=["running", "down at the turn"])
@pytest.mark.parametrize("turn", TURNS)
def test_the_first_deal_after_midnight_tells_how_it_ended(sqlite_database, turn, restarted):
    last_second, name = TURNS[turn]
    club = Club(sqlite_database, PARIS, now=last_second)
    assert club.deal() == []
    for nick, points in (("alice", 90), ("bob", 60), ("carol", 60), ("dave", 31)):
        club.beat(nick, "erin", points)
    assert club.deal() == []

    if restarted:
        club = Club(sqlite_database, PARIS)
    club.now = at(last_second) + (7200 if restarted else 1)
    assert club.deal() == [f"{name} is over. UNO, by points: 1. alice 90 · 2. bob 60 · 2. carol 60"]
    assert club.deal() == []
    now, before = ("utop", "utop last") if "period" in turn else ("unotop10", "unotop3last")
    assert club.ask(now).startswith("No UNO")
    assert "1. alice 90" in club.ask(before)
    assert "1. alice 90" in club.ask("utop alltime")


def test_the_time_to_the_reset_allows_for_a_short_night(sqlite_database):
    club = Club(sqlite_database, PARIS, now="2025-03-30 00:00:00+01:00")
    assert club.ask("utop").endswith("Next period in 7 d 23 h")


def test_after_a_long_silence_the_last_results_are_still_told(club):
    club.play({"alice": win(hands_won=1)}, "blackjack")
    club.now = at("2025-07-01 12:00")
    assert club.deal("uno") == []
    assert club.deal("blackjack") == [
        "March 2025 is over. Blackjack, by wins: 1. alice 1",
        "The period 10 Mar to 23 Mar is over. Blackjack, by wins: 1. alice 1",
    ]


def test_a_game_across_midnight_counts_when_it_ends_and_hides_no_news(club):
    club.now = at("2025-03-31 23:50")
    club.beat("alice", "bob")
    club.deal()
    club.now = at("2025-04-01 00:05")
    club.beat("bob", "alice", 70)
    assert club.deal() == ["March 2025 is over. UNO, by points: 1. alice 50"]


def test_a_new_calendar_does_not_repeat_the_news(club):
    club.beat("alice", "bob")
    club.now = at("2025-04-02 12:00")
    assert len(club.deal()) == 2
    club.beat("alice", "bob")
    assert Club(club.database, PARIS, now="2025-04-02 13:00").deal() == []
