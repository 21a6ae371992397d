"""Tournaments on a real server, from a scheduled start to the prizes, through two `kill -9`.

With CASINO_FULL_NIGHT=1 they have their full size and the usual rules, and two people play in
Chromium. That takes some minutes each.
"""

import os
import re
import select
from contextlib import suppress
from tempfile import TemporaryDirectory

import pytest
import sqlalchemy as sa
import websocket

from sopel_casino.store.schema import wallets
from sopel_casino.store.scores.tournaments import held_in
from tests.support.books import audit
from tests.support.chat import CHANNEL
from tests.support.chromium import start_chromium
from tests.support.live import NETWORK_MARKS
from tests.support.night import CardNight
from tests.support.servers import free_port
from tests.support.tabs import LINK, Tab, use_link
from tests.web.screen import PHONE, Screen

pytestmark = NETWORK_MARKS

IS_FULL = bool(os.environ.get("CASINO_FULL_NIGHT"))
FIELDS = {"uno": 12, "holdem": 20} if IS_FULL else {"uno": 6, "holdem": 10}
RULES = {} if IS_FULL else {"hand_size": 2, "holdem_level_hands": 1}
ENTRY = 100


class TabPlayer:
    """Connects again by itself, as the page does."""

    def __init__(self, answer):
        self.address, self.tab, self.taps = use_link(answer), None, 0

    def play(self):
        try:
            self.tab = tab = self.tab or Tab(*self.address)
            while select.select([tab.socket.sock], [], [], 0)[0]:
                tab.read()
            if moves := [m for m in tab.game_moves if tab.is_on_turn and not m["amounts"]]:
                bold = [m for m in moves if m["command"] == "allin" and self.taps % 2 == 0]
                tab.tap((bold or moves)[0])
                self.taps += 1
        except (OSError, ValueError, websocket.WebSocketException):
            self.close()

    def close(self):
        if self.tab:
            self.tab.socket.shutdown()
        self.tab = None


class ChromiumPlayer:
    CHOICES = (
        "dialog[open] [data-move]",
        "button[data-card]",
        *(f"[data-move={move}]:not(.early)" for move in ("draw", "pass", "call", "check")),
        "[data-move^=colour]",
    )

    def __init__(self, answer):
        self._profile = TemporaryDirectory(ignore_cleanup_errors=True)
        self.screen, self.taps = Screen(start_chromium(self._profile.name)), 0
        self.screen.set_up(PHONE)
        self.screen.enter(LINK.search(answer)[0])

    def play(self):
        shown = "return arguments[0].find((one) => document.querySelector(one))"
        if choice := self.screen.run(shown, self.CHOICES):
            self.taps += self.screen.try_to_press(choice)

    def close(self):
        with suppress(Exception):
            self.screen.driver.quit()
        self._profile.cleanup()


@pytest.mark.parametrize("game", FIELDS)
def test_people_on_irc_and_on_pages_play_to_the_prizes(live, game):
    size, patience = FIELDS[game], 400 if IS_FULL else 90
    night = CardNight(live, size, web_listen=free_port(), next_seconds=1, **RULES)
    kinds = [TabPlayer, TabPlayer, *[ChromiumPlayer] * 2 * IS_FULL]
    for client, kind in zip(night.people, kinds, strict=False):
        night.move_to_page(client, kind)
        live.cleanup.callback(night.pages[-1].close)
    live.ask(night.op, f"!tournament {game} {ENTRY} in {size}s", "signs you up")
    night.enter(night.people)

    night.play_until_crash("unsaved", patience)
    night.play_until_crash("untold", patience)
    night.play_until_said("wins the tournament", patience)

    with live.engine.connect() as connection:
        (held,) = held_in(connection, CHANNEL)
        balances = dict(connection.execute(sa.select(wallets.c.player_id, wallets.c.balance)).all())
    assert sorted(one.name for one in held.finishers) == sorted(c.nick for c in night.people)
    assert f"{held.champion.name} wins the tournament" in night.said.splitlines()[-1]
    assert sum(one.prize for one in held.finishers) == size * ENTRY
    assert all(balances[one.player_id] == 1000 - ENTRY + one.prize for one in held.finishers)
    assert audit(live.engine) == 0
    assert any(page.taps for page in night.pages)  # one may never hold a card that fits
    assert not re.search("out of time|leaves", "".join(c.text() for c in night.people))
