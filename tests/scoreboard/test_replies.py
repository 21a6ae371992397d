import pytest

from sopel_casino.core.phrases import Refusal
from sopel_casino.games.outcome import Placing, Verdict
from sopel_casino.scoreboard.scoreboard import COMMANDS
from tests.scoreboard.club import COMPUTER, Club, at, loss, shown, win
from tests.support.databases import open_database

WALKOVER = Placing(verdict=Verdict.WALKOVER, counts={"cards_played": 3})
FLUSH = shown("FLUSH", 13, 9, 7, 4, 2)
PERIOD = "this period (10 Mar to 23 Mar)"
RESET = "Next period in 11 d 4 h"


@pytest.fixture(scope="module")
def season(tmp_path_factory):
    """Only for asking."""
    database = open_database(f"sqlite:///{tmp_path_factory.mktemp('season') / 'casino.db'}")
    club = Club(database, now="2025-02-27 20:00")
    club.beat("bob", "alice", 1400, cards=90, seconds=45)
    club.now = at("2025-03-12 20:00")
    club.beat("carol", "bob", 120, cards=61, seconds=200)
    club.play({"alice": win(51, card_points=21, cards_played=9), "bob": loss(21)}, seconds=95)
    club.beat("alice", "carol", 69)
    split = win(hands=2, hands_won=1, hands_pushed=1)
    club.play({"bob": split, "carol": loss(busts=1)}, "blackjack")
    club.play({"bob": win(hands_won=1, naturals=1)}, "blackjack")
    hands = {"carol": win(**FLUSH), "bob": loss(**shown("PAIR", 6, 9, 4, 2))}
    club.play(hands, "poker")
    return club


ANSWERS = {
    "unowon": "UNO, alice: 120 points and 2 wins this month | 120 points and 2 wins in all",
    "unowon BOB lol": "UNO, bob: 0 points and 0 wins this month | 1,400 points and 1 win in all",
    "unowon zed": "No UNO scores for zed here yet.",
    "unotop10": "UNO, March 2025, by points: 1. alice 120 · 1. carol 120",
    "unotop10 Games please": "UNO, March 2025, by wins: 1. alice 2 · 2. carol 1",
    "unotop10 21": (
        "Blackjack, March 2025, by wins: 1. bob 2\nUNO wins worth exactly 21: 1. alice 1"
    ),
    "unotop3last": (
        "UNO, February 2025, by points: 1. bob 1,400\nUNO, February 2025, by wins: 1. bob 1"
    ),
    "unofast": "UNO, March 2025 | Fastest game: alice, 95 s",
    "unohigh anyone?": "UNO, March 2025 | Highest score: carol, 120 points",
    "unostats": (
        "UNO, March 2025 | Fastest game: alice, 95 s | Highest score: carol, 120 points"
        " | Most cards played: carol, 61 cards"
    ),
    "unorecords": (
        "UNO, all time | Fastest game: bob, 45 s | Highest score: bob, 1,400 points"
        " | Most cards played: bob, 90 cards"
        " | Most points in a month: bob, 1,400 points in February 2025"
        " | Most wins in a month: alice, 2 wins in March 2025"
    ),
    "unorow": "UNO streak: alice, 2 wins in a row.",
    "utop": f"UNO, {PERIOD}, by points: 1. alice 120 · 1. carol 120 · 3. bob 0 | {RESET}",
    "utop WINS last": (
        f"UNO, last period (24 Feb to 9 Mar), by wins: 1. bob 1 · 2. alice 0 | {RESET}"
    ),
    "utop alltime challenge who is best": (
        f"UNO, all time, by challenge score: 1. bob 1,289 · 2. carol 81 · 3. alice -1,250 | {RESET}"
    ),
    "utop periodscore": (
        "UNO, all time, by best period's points: 1. bob 1,400 · 2. alice 120 · 2. carol 120"
        f" | {RESET}"
    ),
    "uscore": "UNO, this period: alice is number 1 of 3 with 120 points.",
    "uscore bob": "UNO, this period: bob is number 3 of 3 with 0 points.",
    "ustats carol": (
        f"UNO, carol, {PERIOD}: 120 points · 2 games · 1 win · 1 loss · best game 120"
        " · challenge score 81"
    ),
    "ustats alltime": (
        "UNO, alice, all time: 120 points · 3 games · 2 wins · 1 loss · best game 69"
        " · challenge score -1,250 · longest streak 2 (now 2) · best period 120 points"
        " · best period's challenge score 120"
    ),
    "ustats carol last": "No UNO games for carol last period.",
    "ustats last carol": "No UNO games for carol last period.",
    "blackjack top": f"Blackjack, {PERIOD}, by wins: 1. bob 2 · 2. carol 0 | {RESET}",
    "blackjack top last": f"No blackjack scores last period. | {RESET}",
    "blackjack stats": (
        "Blackjack, all time: 4 hands · 2 wins · 1 push · 1 bust · 1 natural"
        " | Best player: bob, 2 wins"
    ),
    "poker top alltime": f"Poker, all time, by wins: 1. carol 1 · 2. bob 0 | {RESET}",
    "poker stats": (
        f"Poker, {PERIOD}, by wins: 1. carol 1 · 2. bob 0 | 2 hands played"
        f" | Best hand: carol, a flush, king high | {RESET}"
    ),
}


@pytest.mark.parametrize("line", ANSWERS)
def test_answers(season, line):
    assert season.ask(line) == ANSWERS[line]


def test_no_answer_highlights_anyone(season):
    said = " ".join(line for command in COMMANDS for line in season.raw(command))
    assert "b\u200bob" in said
    assert not any(nick in said for nick in ("alice", "bob", "carol"))


def test_an_empty_board_says_so(database):
    club = Club(database)
    for command in COMMANDS:
        assert club.ask(command).startswith("No "), command


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("utop best", '!utop does not know "best". It takes current, last or alltime; points,'),
        ("utop alltime winz", '"winz"'),
        ("unotop10 22", "games, 21"),
        ("poker top points", "current, last or alltime"),
    ],
)
def test_an_unknown_word_is_refused_with_the_known_ones(season, line, hint):
    with pytest.raises(Refusal) as refusal:
        season.ask(line)
    assert hint in str(refusal.value)


def test_the_web_link_ends_the_board(season):
    assert season.ask("utop", web_link="https://cards.example/a.html").endswith("example/a.html")


def test_nearme_centres_on_the_asker_as_far_as_the_board_allows(club):
    club.play({f"p{rank}": win(100 - rank) for rank in range(1, 31)})

    def ranks(asker):
        rows = club.ask("utop nearme", asker=asker).split(": ")[1].split(" | ")[0].split(" · ")
        return [int(row.split(".")[0]) for row in rows]

    assert ranks("p15") == list(range(11, 21))
    assert ranks("p2") == list(range(1, 11))
    assert ranks("p30") == list(range(21, 31))
    assert "zed is not on this board" in club.ask("utop nearme", asker="zed")


@pytest.mark.parametrize("stem", ["n" * 28, "長" * 60])
def test_the_longest_answers_fit_three_lines(club, stem):
    nicks = [f"{chr(97 + n)}{stem}" for n in range(12)]
    best = win(10**8, card_points=21, cards_played=999, hands_won=1, **FLUSH)
    for game in ("uno", "blackjack", "poker"):
        club.play(dict.fromkeys(nicks, best), game)
    longest = ["unotop10 21", "utop periodchallenge", "utop challenge", "ustats alltime"]
    for line in [*COMMANDS, *longest]:
        lines = club.raw(line, asker=nicks[0], web_link=f"https://cards.example/{'x' * 90}.html")
        assert len(lines) <= 3, line
        assert max(len(said.encode()) for said in lines) <= 400, line
    assert club.ask("utop").count("1. ") == 10


def test_the_computer_is_not_ranked_and_holds_no_record_but_ends_a_streak(club):
    club.beat("alice", COMPUTER, 40, seconds=100)
    assert club.beat(COMPUTER, "alice", 500, cards=99, seconds=5) == []
    assert "1. alice 40 | Next" in club.ask("utop")
    assert "Fastest game: alice, 100 s | Highest score: alice, 40" in club.ask("unorecords")
    assert club.ask("unorow") == "No UNO winning streak is running."
    assert "(now 0)" in club.ask("ustats alltime")


def test_a_walkover_is_a_win_with_no_streak_or_record(club):
    club.beat("alice", "bob")
    assert club.play({"alice": WALKOVER, "bob": loss()}, seconds=2) == []
    assert "50 points · 2 games · 2 wins" in club.ask("ustats")
    assert "1 win in a row" in club.ask("unorow")
    assert "2 min" in club.ask("unofast")


def test_walking_out_ends_a_streak(club):
    club.beat("alice", "bob")
    club.play({"alice": loss()})
    assert club.ask("unorow") == "No UNO winning streak is running."
