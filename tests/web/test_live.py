"""Chromium, a real Sopel and a real IRC server. ann is in one browser, dana in another and behind
a bridge, and bob on IRC.
"""

import re
import subprocess
import time
from contextlib import ExitStack

import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By

from tests.support.books import audit
from tests.support.bridges import matterbridge
from tests.support.chromium import start_chromium
from tests.support.live import Live
from tests.support.needs import program
from tests.support.player import Player
from tests.support.servers import ROOT, free_port
from tests.support.tabs import LINK, fetch
from tests.web.screen import DESKTOP, PHONE, Screen

pytestmark = pytest.mark.server

MOVES = (
    "dialog[open] [data-move]",
    "[data-game=uno] button[data-card]",
    *(f"#buttons [data-move^={word}]:not(.early)" for word in ("colour", "pass", "draw", "keep")),
    *(f"#buttons [data-move={word}]:not(.early)" for word in ("enough", "check", "call")),
    "#buttons [data-move]:not(.early)",
)
NGINX = """\
daemon off; master_process off; pid {folder}/nginx.pid; error_log {folder}/nginx.log; events {{}}
http {{
    access_log off;
    client_body_temp_path {folder}; proxy_temp_path {folder}; fastcgi_temp_path {folder};
    uwsgi_temp_path {folder}; scgi_temp_path {folder};
    server {{ listen 127.0.0.1:{port}; {location} }}
}}
"""


class Night:
    """The bot is behind nginx, under a path, with the block that the manual gives."""

    def __init__(self, stack, folder):
        self.live = live = Live()
        stack.callback(live.close)
        clients = live.connect("owner", "ann", "bob", "bridge")
        self.owner, self.irc_ann, self.bob, self.relay = clients
        port, public = free_port(), free_port()
        self.url = f"http://127.0.0.1:{public}/cards/"
        location = re.search("```nginx\n(.*?)```", (ROOT / "docs/browser.md").read_text(), re.S)[1]
        location = location.replace("8080", str(port))
        (folder / "nginx.conf").write_text(
            NGINX.format(folder=folder, port=public, location=location)
        )
        self._nginx = [program("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"]
        self.start_proxy()
        stack.callback(self.stop_proxy)
        live.configure(web_listen=port, web_url=self.url, next_seconds=1)
        live.seed(1)
        live.start_bot(self.owner)
        self._bob_has_read, self._player = 0, Player("bob")
        self.bob_plays, self.game = False, ""
        self.ann, self.dana = (
            Screen(stack.enter_context(start_chromium(folder / nick)), self.listen)
            for nick in ("ann", "dana")
        )
        live.ask(self.owner, "!casino relay bridge", "can now play")
        self.ann.enter(LINK.search(live.ask(self.irc_ann, "!web", "Your seat"))[0])
        self.dana.open(self.url.rstrip("/"))
        (code,) = self.dana.until(lambda: [text for text in self.dana.texts("#code") if text])
        self.relay.say(*matterbridge("dana", code))
        self.dana.until(lambda: self.dana.texts(".whose") == ["dana/discord"])

    def start_proxy(self):
        self._proxy = subprocess.Popen(self._nginx)

    def stop_proxy(self):
        self._proxy.kill()
        self._proxy.wait()

    def listen(self):
        list(self.live.poll(0.02))
        if not self.bob_plays:
            return
        for line in self.bob.heard[self._bob_has_read :]:
            is_private = line.target == "bob"
            if not is_private and "Turn: bob (" in line.text and self.game == "holdem":
                self.bob.say("!call" if "to call" in line.text else "!check")
            elif command := self._player.respond(line.text, is_private):
                self.bob.say(command)
        self._bob_has_read = len(self.bob.heard)

    def deal(self, game):
        self.game = game
        self.ann.press(f"#hall [data-move={game}]")
        self.dana.until(lambda: self.dana.texts(".seat bdi") == ["ann"])
        self.dana.press("[data-move=join]")
        self.live.ask(self.bob, "!join", "bob joins")
        self.ann.until(lambda: len(self.ann.texts(".seat")) == 3)
        self._bob_has_read = len(self.bob.heard)
        self.ann.press("[data-move=start]")
        for screen in (self.ann, self.dana):
            screen.until(lambda screen=screen: screen.has("[data-card]"))

    def play_out(self):
        self.bob_plays, start = True, len(self.bob.heard)

        def is_over():
            for screen in (self.ann, self.dana):
                if screen.has(".turn.mine"):
                    screen.try_to_press(screen.first_of(MOVES))
            return re.search(r"\b(wins?|loses|pushes|split)\b", self.bob.public(start))

        self.ann.until(is_over, patience=280)
        self.bob_plays = False

    def clear(self):
        self.live.ask(self.owner, "!stop", "stop")
        for screen in (self.ann, self.dana):
            screen.until(lambda screen=screen: screen.has("#hall [data-move]"))
            assert screen.errors() == []


@pytest.fixture(scope="module")
def night(tmp_path_factory):
    with ExitStack() as stack:
        yield Night(stack, tmp_path_factory.mktemp("night"))


@pytest.mark.parametrize("game", ["blackjack", "poker", "holdem", "uno"])
def test_each_game_to_its_end_and_again(night, game):
    """ann plays by keyboard alone on a wide screen, and dana by tapping on a phone."""
    night.ann.set_up(DESKTOP)
    night.dana.set_up(PHONE, "dark")
    night.ann.by_keyboard = True
    private = len(night.irc_ann.heard)
    night.deal(game)
    night.play_out()
    if game != "holdem":
        for screen in (night.ann, night.dana):
            screen.until(lambda screen=screen: screen.has(".result"))
            assert screen.cramped() == []
            screen.press("[data-move=again]")
        night.bob.say("again")
    for screen in (night.ann, night.dana):
        screen.until(lambda s=screen: s.has("[data-card]") and not s.has(".result"))
    assert [line for line in night.irc_ann.heard[private:] if line.target == "ann"] == []
    assert {line.target for line in night.relay.heard} == {"#cards"}
    night.clear()


def test_no_mishap_loses_a_move_or_makes_one_twice(night):
    live, ann = night.live, night.ann
    ann.set_up(PHONE)
    ann.by_keyboard = False
    live.ask(night.irc_ann, "!uno 10", "ann opens")
    live.ask(night.bob, "!join", "bob joins")
    live.ask(night.irc_ann, "!start", "Turn: ")

    def draws_once(despite):
        """Both only ever draw and pass, so each of ann's moves shows in her hand."""
        while not ann.has(".turn.mine") or not ann.has("[data-move=draw]"):
            if ann.has(".turn.mine"):
                ann.try_to_press(ann.first_of(["[data-move^=colour]", "[data-move=pass]"]))
            else:
                [night.bob.say(word) for word in ("co r", "dr", "pa")]
            live.wait(0.35)
        before = len(ann.texts("[data-card]"))
        despite(lambda: ann.press("[data-move=draw]"))
        ann.until(lambda: len(ann.texts("[data-card]")) > before)
        live.wait(0.35)
        assert len(ann.texts("[data-card]")) == before + 1

    def reload(draw):
        ann.driver.refresh()
        draw()

    def second_tab(draw):
        first = ann.driver.current_window_handle
        ann.driver.switch_to.new_window("tab")
        ann.open(night.url)
        draw()
        ann.driver.close()
        ann.driver.switch_to.window(first)

    def double_tap(_draw):
        target = ann.driver.find_element(By.CSS_SELECTOR, "[data-move=draw]")
        ActionChains(ann.driver, duration=0).click(target).pause(0.1).click().perform()

    def connection_dropped(draw):
        night.stop_proxy()
        ann.until(lambda: ann.has("#offline"))
        draw()
        night.start_proxy()

    def killed_before_it_hears(draw):
        with live.bot_stalled():
            draw()
            live.process.kill()
        live.stop_bot(night.owner, kill=True)
        ann.until(lambda: ann.has("#offline"))
        live.start_bot(night.owner)

    def plugin_reloaded(draw):
        night.owner.say("Casino: reload casino")
        time.sleep(0.05)
        draw()

    for mishap in (
        reload,
        second_tab,
        double_tap,
        connection_dropped,
        killed_before_it_hears,
        plugin_reloaded,
    ):
        draws_once(mishap)
    night.clear()
    assert audit(live.engine) == 0


def test_the_leaderboards_and_an_onlooker_are_on_the_same_server(night):
    night.live.ask(night.owner, "!casino set web on", f"{night.url}cards.html")
    night.live.until(lambda: fetch(f"{night.url}cards.html").status == 200)
    screen = night.dana
    screen.open(f"{night.url}cards.html")
    assert screen.texts("h1") == ["#cards"]
    assert screen.errors() == []
    night.live.ask(night.bob, "!blackjack", "bob opens")
    screen.open(f"{night.url}?watch=cards")
    screen.until(lambda: screen.texts(".seat bdi") == ["bob"])
    assert not screen.has("[data-move], [data-card]")
    screen.open(night.url)
    night.clear()
