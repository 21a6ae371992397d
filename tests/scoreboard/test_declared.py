"""A game that the scoreboard knows only from its declaration."""

import csv
import io
import json
from types import SimpleNamespace

import pytest

from sopel_casino.games.catalog import GAMES
from sopel_casino.games.scores import WINS, ChannelStats, Column, Feat, Scores
from sopel_casino.scoreboard import export, page, replies
from sopel_casino.scoreboard.page import draw_chart
from sopel_casino.scoreboard.report import gather
from sopel_casino.scoreboard.scoreboard import COMMANDS
from sopel_casino.store.scores.calendar import Calendar
from tests.scoreboard.club import Club, loss, win

NET = Column("net", "Net", "net gain", lambda n: f"{n / 100} up", decimals=2)
POT = Column("pot", "Pot", "biggest pot", lambda n: f"{n} chips", keeps_best=True)
CUPS = Column("cups", "Cups", "cups", lambda n: f"{n} cups")
BIGGEST = Feat("pot", "Biggest pot", "biggest pot", POT.amount, lambda seat: seat.counts["pot"])
DICE = Scores(
    heading="Dice",
    noun="dice",
    columns=(NET, WINS, POT),
    own_columns=(NET, POT, CUPS),
    sorts={"net": NET, "pot": POT, "cups": CUPS},
    records=(BIGGEST,),
    announced=(BIGGEST,),
    stats=ChannelStats({"plays": lambda n: f"{n} throws", "cups": CUPS.amount}, (BIGGEST,)),
)


@pytest.fixture(autouse=True)
def _dice(monkeypatch):
    monkeypatch.setitem(GAMES, "dice", SimpleNamespace(scores=DICE))
    for name, command in replies.commands_of(GAMES).items():
        monkeypatch.setitem(COMMANDS, name, command)


def throw(club, winner, loser, net, pot, **more):
    club.now += 3600
    counts = {winner: {"net": net, "pot": pot, **more}, loser: {"net": -net}}
    return club.play({winner: win(), loser: loss()}, "dice", counts=counts)


def evening(club):
    throw(club, "bob", "alice", 250, 40, cups=1)
    throw(club, "alice", "bob", 1075, 30, cups=1)
    throw(club, "alice", "carol", 50, 20, cups=1)


def board(club, words=""):
    return club.ask(f"dice top alltime {words}").split(" | ")[0]


def test_its_columns_are_counted_merged_and_counted_again(database):
    club = Club(database)
    evening(club)
    assert board(club) == (
        "Dice, all time, by net gain: 1. alice 8.75 · 2. carol -0.50 · 3. bob -8.25"
    )
    assert board(club, "pot").endswith("pot: 1. bob 40 · 2. alice 30 · 3. carol 0")
    club.merge("carol", "bob")
    for bot in (club, Club(database, Calendar("Asia/Tokyo", 3))):
        assert board(bot).endswith(": 1. alice 8.75 · 2. bob -8.75")
        assert board(bot, "cups").endswith(": 1. alice 2 · 2. bob 1")


def test_its_stats_and_records_are_told(club):
    assert club.ask("dice stats") == "No dice scores here yet."
    evening(club)
    assert club.ask("dice stats") == (
        "Dice, all time: 6 throws · 3 cups | Biggest pot: bob, 40 chips"
        " | Best player: alice, 8.75 up"
    )
    assert throw(club, "carol", "bob", 1, 41) == [
        "New record: biggest pot, 41 chips (was bob, 40 chips)"
    ]


def test_the_exports_and_the_page_show_it(club):
    evening(club)
    club.beat("alice", "bob")
    report = gather(club.database, club.calendar, club.channel, club.now)

    dice = json.loads(export.as_json(report))["games"]["dice"]
    last = dice["boards"]["alltime"]["rows"][-1]
    assert [last[key] for key in ("player", "net", "pot", "cups")] == ["bob", -8.25, 40, 1]
    assert dice["records"]["pot"]["value"] == 40
    rows = csv.DictReader(io.StringIO(export.as_csv(report)))
    firsts = [(r["game"], r["net"]) for r in rows if (r["board"], r["rank"]) == ("alltime", "1")]
    assert firsts == [("uno", ""), ("dice", "8.75")]

    cells = '<td data-value="-825">-8.25</td><td data-value="1">1</td><td data-value="40">40</td>'
    assert f"<bdi>bob</bdi></th>{cells}" in page.render(report)
    drawn = draw_chart(report, report.games[-1].trails)
    assert drawn.levels == [1000, 500, 0, -500]
    assert drawn.lines[0].points.split()[1] == "0.8,83.3"


def test_a_game_that_only_a_later_release_knows_does_not_stop_the_start(club):
    evening(club)
    club.beat("alice", "bob")
    del GAMES["dice"]
    assert "1. alice 50" in Club(club.database, Calendar("UTC", 7)).ask("utop")
