"""How the page looks and behaves in Chromium, at tables that the test arranges."""

import re
import subprocess
import sys

import pytest
from msgspec.structs import replace
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from sopel_casino.games.uno.cards import Card, Rank
from tests.support.chromium import start_chromium
from tests.support.tabs import LINK
from tests.web.screen import DESKTOP, PHONE, Screen

pytestmark = pytest.mark.server

OTHERS = ["W" * 30, "Maximiliane_von_Hohenstein|afk", *(f"guest{n}" for n in range(7))]
WILD = Card(None, Rank.WILD)


@pytest.fixture(scope="module")
def driver(tmp_path_factory):
    with start_chromium(tmp_path_factory.mktemp("profile")) as driver:
        yield driver


@pytest.fixture
def screen(driver, club):
    """ann's."""
    screen = Screen(driver, club.chat.bot.tick)
    screen.set_up(PHONE)
    screen.enter(LINK.search(club.chat.say("ann", "!web").text)[0])
    yield screen
    screen.open("about:blank")
    assert screen.errors() == []


def deal(chat, game, others):
    chat.script(f"ann !{game}", *(f"{nick} !join" for nick in others), "ann !start")


def give_ann_the_turn(chat, *extra):
    """At UNO, with these cards too."""
    table = chat.table()
    ann, *others = table.state.seats
    seats = (replace(ann, hand=(*ann.hand, *extra)), *others)
    table.round.state = replace(table.state, seats=seats)
    chat.script("ann co r", "ann dr", "ann pa")
    while (nick := chat.awaited()) != "ann":
        chat.script(f"{nick} co r", f"{nick} dr", f"{nick} pa")


@pytest.mark.parametrize("game", ["uno", "holdem", "blackjack 20", "poker"])
def test_nothing_is_cramped_at_a_full_table(club, screen, game):
    deal(club.chat, game, OTHERS)
    if game == "uno":
        give_ann_the_turn(club.chat, *club.chat.table().state.deck[:17])
        screen.until(lambda: len(screen.texts("[data-card]")) == 25)
    screen.until(lambda: screen.has("[data-card]"))
    assert len(screen.texts(".seat")) == club.chat.table().format.most
    for size in (PHONE, (820, 1100), DESKTOP):
        screen.set_up(size)
        assert screen.cramped() == []


def test_a_tournament_s_large_field_fits_a_phone(club, screen):
    club.chat.script("ann !tournament uno 100", *(f"guest{n} !enter" for n in range(58)))
    screen.until(lambda: len(screen.texts(".seat")) == 59)
    assert screen.run("return document.querySelector('#felt').offsetHeight") < PHONE[1]
    for size in (PHONE, DESKTOP):
        screen.set_up(size)
        assert screen.cramped() == []


def test_a_fold_that_cost_nothing_is_no_tie(club, screen):
    club.chat.script("bob !holdem", "ann !join", "cat !join", "dan !join", "bob !start")
    screen.until(lambda: screen.has("[data-card]"))
    assert not screen.has("#own .chips"), "ann must have no blind"
    while club.chat.table().is_dealt:
        club.chat.say(club.chat.awaited(), "!fold")
    assert screen.until(lambda: screen.texts(".result h2")) == ["Not this time"]


def test_only_own_cards_are_named_and_a_wild_asks_for_its_colour(club, screen):
    deal(club.chat, "uno", ["bob"])
    give_ann_the_turn(club.chat, WILD)
    screen.until(lambda: screen.has("button[data-card=w]"))
    assert len(screen.texts("[data-card]")) == len(club.chat.table().state.seats[0].hand)
    assert screen.driver.title.startswith("● Your turn")
    screen.set_up(PHONE, motion="no-preference")
    screen.run(
        "const animate = Element.prototype.animate; window.moved = [];"
        "Element.prototype.animate = function (...given) {"
        "  moved.push(this.dataset.key); return animate.apply(this, given); };"
    )
    screen.press("button[data-card=w]")
    assert screen.texts("dialog [data-move]") == ["red", "green", "blue", "yellow"]
    screen.press("[data-move='play w b']")
    screen.until(lambda: screen.texts(".colour") == ["blue"])
    assert any(key.startswith("pile w ") for key in screen.run("return moved"))
    assert screen.has("span[data-card]")
    assert not screen.has("button[data-card]")
    assert not screen.driver.title.startswith("●")


def test_the_slider_sizes_a_raise_and_a_win_is_seen(club, screen):
    deal(club.chat, "holdem", ["bob"])
    if club.chat.awaited() == "bob":
        club.chat.say("bob", "!call")
    screen.until(lambda: screen.has("[type=range]"))
    screen.set_up(PHONE, motion="no-preference")
    screen.driver.find_element(By.CSS_SELECTOR, "[type=range]").send_keys(Keys.RIGHT * 7)
    screen.press("[data-move=raise]")
    screen.until(lambda: "ann raises to 27" in club.chat.heard.text)
    club.chat.say("bob", "!fold")
    screen.until(lambda: screen.has(".confetti"))
    assert screen.texts(".result h2") == ["You win!"]


def test_cards_are_selected_and_then_swapped(club, screen):
    deal(club.chat, "poker", ["bob"])
    for place in (1, 3):
        screen.press(f"button[data-card]:nth-child({place})")
    assert screen.texts("#buttons [data-move]", "data-move") == ["draw 1 3"]
    club.chat.say("bob", "!keep")
    screen.press("[data-move='draw 1 3']")
    screen.until(lambda: screen.has(".result"))


def test_a_double_tap_takes_one_card(club, screen):
    club.chat.script("ann !blackjack", "ann !start")
    hit = screen.until(lambda: screen.driver.find_elements(By.CSS_SELECTOR, "[data-move=card]"))
    ActionChains(screen.driver, duration=0).click(hit[0]).pause(0.15).click().perform()
    screen.until(lambda: len(screen.texts("[data-card]")) > 2)
    club.chat.bot.tick()
    assert len(club.chat.table().state.seats[0].hands[0].cards) == 3


def test_names_and_typed_words_stay_text(club, screen):
    markup = "<img/src=x/onerror=f()>"
    club.script("ann !uno", f"{markup} !join", "ann !cut <b>x</b>")
    club.bridge().say("<script>f()</script>", "!join")
    screen.until(lambda: len(screen.texts(".seat")) == 3)
    assert markup in screen.texts(".seat bdi")
    assert any("<b>x</b>" in line for line in screen.texts("#lines li"))
    assert screen.run("return document.querySelectorAll('img, body script').length") == 0


def test_opening_a_link_does_not_use_it_and_an_ended_pass_shows_a_code(club, screen):
    link = LINK.search(club.chat.say("bob", "!web").text)[0]
    screen.open(link)
    screen.until(lambda: screen.has("#enter"))
    screen.enter(link)
    screen.until(lambda: screen.texts(".whose") == ["bob"])
    club.chat.say("bob", "!web off")
    screen.until(lambda: re.fullmatch("!web [A-Z]{6}", "".join(screen.texts("#code"))))
    screen.open(link)
    screen.press("#enter")
    screen.until(lambda: screen.has(".warning"))


def test_play_web_deals_a_hand_in_two_clicks(driver, tmp_path, capfd):
    main = "from sopel_casino.cli.main import main; exit(main())"
    command = [sys.executable, "-c", main, "play", "--web", "--home", tmp_path]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as play:
        try:
            link = next(filter(None, (LINK.search(line.decode()) for line in play.stdout)))
            screen = Screen(driver)
            screen.open(link[0])
            screen.press("[data-move='uno start']")
            screen.until(lambda: len(screen.texts("[data-card]")) >= 7)
            assert screen.has(".avatar.computer")
        finally:
            play.terminate()
    assert "DEBUG" not in capfd.readouterr().err
