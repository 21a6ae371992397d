"""The page in Chromium."""

import re

import pytest
from selenium.webdriver.common.by import By

from sopel_casino.core.phrases import ENGLISH
from sopel_casino.scoreboard import page
from sopel_casino.scoreboard.report import gather
from tests.scoreboard.club import FIXTURES, loss, win
from tests.scoreboard.season import REGULARS, play_season
from tests.support.chromium import start_chromium

pytestmark = pytest.mark.server

MARKUP = "<img/src=x/onerror=alert(1)>"
LONG_NICKS = ("W" * 30, "Maximiliane_von_Hohenstein|afk", *REGULARS)
GERMAN = {
    "Challenge": "Herausforderung",
    "Best game": "Bestes Einzelspiel",
    "Best period": "Bester Wertungszeitraum",
    "This period": "Dieser Wertungszeitraum",
    "Last period": "Letzter Wertungszeitraum",
    "Streak": "Siegesserie",
    "Losses": "Niederlagen",
    "Busts": "Überkauft",
    "Net big blinds": "Big Blinds unterm Strich",
    "Tournaments won": "Gewonnene Turniere",
    "Net won": "Nettogewinn",
    "Chips": "Spielmarken",
    "Most points in a month": "Höchste Monatspunktzahl",
}
# Opens each board, and names all text that leaves the window, its cell or its card, or is missing.
CUT_OFF = """
const faults = [];
const boards = [...document.querySelectorAll(".board")];
for (const board of boards) {
  history.replaceState(null, "", "#" + board.id);
  dispatchEvent(new Event("hashchange"));
  board.querySelector(".more")?.click();
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const text = walker.currentNode, parent = text.parentElement, range = new Range();
    if (!text.data.trim() || parent.closest("[hidden], script, svg, h2, .fan, th.rank")) continue;
    range.selectNode(text);
    const { left, right, width } = range.getBoundingClientRect();
    const frames = ["td, th, a, dd, dt", ".scroller", ".card", "body"]
      .map((frame) => parent.closest(frame)?.getBoundingClientRect());
    if (!width || frames.some((box) => box && (left < box.left - 1 || right > box.right + 1)))
      faults.push(`${board.id}: ${text.data}`);
  }
  for (const box of [document.documentElement, ...board.querySelectorAll(".scroller")])
    if (box.scrollWidth > box.clientWidth) faults.push(`${board.id} scrolls sideways`);
}
return [boards.length, faults];
"""


class Reader:
    def __init__(self, browser, folder):
        self.browser = browser
        self.folder = folder

    def open(self, club, voice=ENGLISH, width=1280):
        report = gather(club.database, club.calendar, club.channel, club.now, chips=True)
        self.show(page.render(report, voice), width)

    def show(self, html, width):
        path = self.folder / "games.html"
        path.write_text(html, encoding="utf-8")
        self.resize(width)
        self.browser.get(path.as_uri())

    def resize(self, width):
        metrics = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": width < 600}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def click(self, label):
        """Returns the names that are then listed."""
        found = self.browser.find_elements(By.XPATH, f'//*[self::a or self::button][.="{label}"]')
        (visible,) = (element for element in found if element.is_displayed())
        visible.click()
        return self.visible("tbody .name")

    def visible(self, selector, read="textContent"):
        return self.browser.execute_script(
            "return [...document.querySelectorAll(arguments[0])]"
            f".filter((found) => found.checkVisibility()).map((found) => found.{read})",
            selector,
        )


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with start_chromium(tmp_path_factory.mktemp("profile")) as browser:
        yield browser


@pytest.fixture
def reader(browser, tmp_path):
    yield Reader(browser, tmp_path)
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []
    assert browser.get_log("browser") == []


@pytest.fixture
def german(own_languages):
    own_languages.add("de", GERMAN)
    return ENGLISH.speaking("de")


def test_tabs_and_headings_on_a_desktop_and_a_phone(club, reader):
    club.beat("carol", MARKUP, 1200)
    club.beat("Bob", "carol", 900)
    for _ in range(2):
        club.beat("alice", "Bob", 40)
    club.play({"dave": win(), "alice": loss()}, "poker")
    for width in (1280, 320):
        reader.open(club, width=width)
        assert reader.click("Wins") == ["alice", "carol", "Bob", MARKUP]
        assert reader.click("Wins") == [MARKUP, "carol", "Bob", "alice"]
        assert reader.click("Points") == ["carol", "Bob", "alice", MARKUP]
        assert reader.click("Challenge") == ["Bob", "carol", "alice", MARKUP]
        assert reader.click("Player") == [MARKUP, "alice", "Bob", "carol"]
        assert reader.click("Last period") == []
        assert reader.click("Poker") == ["dave", "alice"]


def test_sorting_does_not_read_the_printed_numbers(club, reader, german):
    for nick, net in {"ann": 950, "bob": 120000, "cy": -25, "di": 99900}.items():
        counts = {nick: {"net_big_blinds": net, "biggest_pot": abs(net) // 100}}
        club.play({nick: win()}, "holdem", counts=counts)
    reader.open(club, german)
    assert reader.visible("td.sorted") == ["1.200,00", "999,00", "9,50", "-0,25"]
    assert reader.click("Biggest pot") == ["bob", "di", "ann", "cy"]


def test_blanks_sort_last_either_way(club, reader):
    club.take_in(FIXTURES / "unobot-lines/unoscores.txt")
    club.beat("alice", "bob", 90)
    reader.open(club)
    reader.click("All time")
    assert reader.click("Challenge") == ["alice", "bob", "wren", "zoë", "t|m"]
    assert reader.click("Challenge") == ["bob", "alice", "wren", "zoë", "t|m"]


def test_no_column_is_cut_off(club, reader, german):
    club.channel = "#" + "kartenspielerinnen" * 2
    play_season(club, LONG_NICKS, days=14, scale=1000)
    for voice in (ENGLISH, german):
        reader.open(club, voice)
        for width in (320, 390, 700, 1024, 1280):
            reader.resize(width)
            assert reader.browser.execute_script(CUT_OFF) == [21, []], (voice.language, width)
        reader.click("UNO")
        reader.click("All time")
        assert set(reader.visible("tbody tr", "computedStyleMap().get('display').value")) == {
            "table-row"
        }


def test_a_phone_labels_each_number_and_keeps_a_long_board_short(club, reader):
    club.play({f"p{n}": win(100 - n) for n in range(13)})
    reader.open(club, width=320)
    label = "checkVisibility() && getComputedStyle(found, '::before').content"
    labels = reader.visible("tbody tr:first-child td:not(.rank)", label)
    assert labels == [f'"{heading}"' for heading in reader.visible("thead button")[1:]]
    assert len(labels) == 6
    assert len(reader.visible("tbody .name")) == 10
    assert len(reader.click("Show 3 more players")) == 13


def test_without_the_script_every_board_is_there_and_a_wide_one_scrolls(club, reader):
    club.beat("alice", "bob")
    html = page.render(gather(club.database, club.calendar, club.channel, club.now))
    reader.show(re.sub("<script>.*</script>", "", html, flags=re.S), 320)
    assert len(reader.visible(".board")) == 20
    assert reader.visible("html", "scrollWidth") == [320]
    assert reader.visible("#uno-alltime .scroller", "scrollWidth > found.clientWidth") == [True]
