import time

import pytest

from tests.support.bridges import Bridge
from tests.support.tabs import PATIENCE, Tab, cookie_from, fetch, use_link


class Club:
    """A `Chat` with the browser on, and its open tabs."""

    def __init__(self, chat):
        self.chat = chat
        self.tabs = []

    @property
    def url(self):
        return f"http://127.0.0.1:{self.chat.runtime.web.server.port}/"

    def open(self, cookie="", **options):
        self.tabs.append(Tab(self.url, cookie, **options))
        return self.tabs[-1]

    def close(self, tab):
        self.tabs.remove(tab)
        tab.close()

    def pair(self, nick):
        _url, cookie = use_link(self.chat.say(nick, "!web").to(nick).text)
        return self.open(cookie)

    def at_the_door(self):
        """A tab that shows a code."""
        return self.open(cookie_from(fetch(f"{self.url}code", "")))

    def bridge(self):
        return Bridge(self.chat).trusted()

    def settle(self):
        """Every tab has answered all that it was sent, and the bot has read those answers."""
        web = self.chat.runtime.web
        self.chat.bot.tick()
        self.chat.runtime.worker.submit_always(lambda: web.browsers._update(everyone=True))
        self.chat.runtime.drain()
        serial = web.browsers.visitors.serial
        for tab in self.tabs:
            while tab.update["serial"] < serial:
                tab.read()
        pages = web.browsers._pages
        until(lambda: sum(page.shown == serial for page in pages) >= len(self.tabs))

    def during(self, action):
        """What the bot says on IRC."""
        start = len(self.chat.heard)
        action()
        self.settle()
        return type(self.chat.heard)(self.chat.heard[start:])

    def script(self, *lines):
        return self.during(lambda: self.chat.script(*lines))

    def tap(self, tab, move, amount=None):
        return self.during(lambda: tab.tap(move, amount))

    def wait(self, seconds):
        def pass_time():
            for _ in range(seconds):
                self.chat.now += 1
                self.settle()

        return self.during(pass_time)

    def restart(self):
        for tab in list(self.tabs):
            self.close(tab)
        return self.chat.restart()


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.001)


@pytest.fixture
def open_club(open_chat):
    clubs = []

    def open_one(**options):
        clubs.append(Club(open_chat(**{"web_listen": "0"} | options)))
        return clubs[-1]

    yield open_one
    for club in clubs:
        for tab in club.tabs:
            tab.close()


@pytest.fixture
def club(open_club):
    return open_club()
