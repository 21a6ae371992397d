import os
import re

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By

from sopel_casino.scoreboard import report
from sopel_casino.scoreboard.web import chart, page
from tests.scoreboard.club import FIXTURES, loss, readable, win
from tests.support.needs import program

MARKUP = "<img/src=x/onerror=alert(1)>"
FLAGS = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
]


def gathered(club):
    return report.gather(club.database, club.calendar, club.channel, club.now)


def uno_chart(club):
    found = gathered(club)
    return chart.draw(found, found.games[0].trails)


@pytest.fixture
def browser(tmp_path):
    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium")
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    for flag in [*FLAGS, f"--user-data-dir={tmp_path / 'profile'}", *as_root]:
        options.add_argument(flag)
    with webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver"))) as browser:
        yield browser


@pytest.mark.server
def test_in_a_browser(club, browser, tmp_path):
    club.beat("carol", MARKUP, 1200)
    club.beat("Bob", "carol", 900)
    for _ in range(2):
        club.beat("alice", "Bob", 40)
    club.play({"dave": win(), "alice": loss()}, "poker")
    path = tmp_path / "games.html"
    path.write_text(page.render(gathered(club)), encoding="utf-8")
    browser.get(path.as_uri())

    def click(label):
        found = browser.find_elements(By.XPATH, f"//*[self::a or self::button][.='{label}']")
        (visible,) = (element for element in found if element.is_displayed())
        visible.click()
        names = browser.find_elements(By.CSS_SELECTOR, "tbody .name")
        return [name.text for name in names if name.is_displayed()]

    assert click("Wins") == ["alice", "carol", "Bob", MARKUP]
    assert click("Wins") == [MARKUP, "carol", "Bob", "alice"]
    assert click("Points") == ["carol", "Bob", "alice", MARKUP]
    assert click("Challenge") == ["Bob", "carol", "alice", MARKUP]
    assert click("Player") == [MARKUP, "alice", "Bob", "carol"]
    assert click("Last period") == []
    assert click("Poker") == ["dave", "alice"]

    phone = {"width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": True}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    click("UNO")
    assert browser.execute_script("return document.documentElement.scrollWidth") == 360
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []
    assert browser.get_log("browser") == []


def test_names_stay_text_and_nothing_is_fetched(club):
    club.channel = f"#{MARKUP}"
    club.beat(MARKUP, "bob")
    html = page.render(gathered(club))
    assert "<img" not in html
    assert "<title>#&lt;img" in html
    assert not re.search(r"https?:|url\(|@import", html)


def test_a_long_board_keeps_the_leader_of_every_column(club, monkeypatch):
    monkeypatch.setattr(page, "ROWS", 12)
    club.play({f"p{n}": win(100 - n) for n in range(30)})
    club.play({"p29": loss()})
    html = page.render(gathered(club))
    assert "<bdi>p29</bdi>" in html
    assert "<bdi>p28</bdi>" not in html
    assert "13 players are listed" in html


def test_a_trail_rises_from_the_imported_total_to_the_present_one(club):
    club.take_in(FIXTURES / "marky/UnoScores")
    assert uno_chart(club) is None
    club.beat("wren", "otto", 140)
    club.now += 9 * 86400
    club.beat("wren", "otto", 100)

    drawn = uno_chart(club)
    assert drawn.levels == [1500, 1000, 500, 0]
    assert readable(drawn.dates) == ["12 Mar", "15 Mar", "18 Mar", "21 Mar"]
    points = drawn.lines[0].points.split()
    assert (points[0], points[60], points[-1]) == ("0.0,16.0", "50.0,6.7", "100.0,0.0")
    assert [(line.name, line.total) for line in drawn.lines[:2]] == [("wren", 1500), ("[pip]", 731)]


def test_leaders_who_never_played_here_do_not_take_the_chart_away(club, tmp_path):
    path = tmp_path / "unoscores.txt"
    path.write_text("".join(f"old{number} 90 30 5000\n" for number in range(5)))
    club.take_in(path)
    club.beat("alice", "bob", 50)
    assert [(line.name, line.total) for line in uno_chart(club).lines] == [("alice", 50)]


def test_the_chart_starts_where_the_shortest_trail_does(club, monkeypatch):
    monkeypatch.setattr(report, "TRAIL_GAMES", 2)
    for _ in range(4):
        club.now += 6 * 86400
        club.beat("alice", "bob", 50)
    drawn = uno_chart(club)
    assert (readable(drawn.dates)[0], drawn.lines[0].points.split()[0]) == ("30 Mar", "0.0,25.0")
