"""Games with chips on them outlive the process, the server and a reload."""

import re

import pytest

from tests.support.books import audit
from tests.support.live import answer

pytestmark = pytest.mark.server

RESULT = r"\bwins?\b|pushes|loses"


def deal(live, game, first, second):
    """Returns once a staked game is waiting for a move."""
    while True:
        live.ask(first, f"!{game} 50", "opens")
        live.ask(second, "!join 50", f"{second.nick} joins")
        if "Turn:" in live.ask(first, "!start", f"Turn:|{RESULT}"):
            return


def hand(live, client):
    return re.findall(r"Your cards: ([^|]*)", live.ask(client, "ca", "Your cards:"))[-1]


def finish(live, clients, marks):
    """Answer what each client has heard since its mark, and play to the end."""
    for client, mark in zip(clients, marks, strict=True):
        for line in client.heard[mark:]:
            answer(client, line)
    pairs = list(zip(clients, marks, strict=True))
    live.until(lambda: all(re.search(RESULT, c.text(mark)) for c, mark in pairs), playing=clients)


def test_kill_9_in_the_middle_of_each_game(live):
    games = ("uno", "blackjack", "poker")
    tables = {game: live.connect(f"{game}1", f"{game}2", channel=f"#{game}") for game in games}
    everyone = [client for pair in tables.values() for client in pair]
    live.configure(channels=[f"#{game}" for game in games])
    live.start_bot(*everyone)
    for game, pair in tables.items():
        deal(live, game, *pair)
    first, _ = tables["uno"]
    mark = len(first.heard)
    for client in tables["uno"]:
        client.say("dr")
        client.say("pa")
    live.until(lambda: " draws." in first.text(mark))
    live.ask(tables["poker"][0], "!draw 14", "draws")
    live.ask(tables["uno"][1], "ti", "has run")
    before = hand(live, first)

    live.stop_bot(first, kill=True)
    marks = [len(client.heard) for client in everyone]
    live.start_bot(*everyone)
    live.until(lambda: all("Turn:" in c.text(m) for c, m in zip(everyone, marks, strict=True)))
    assert all("I am back" in c.text(m) for c, m in zip(everyone, marks, strict=True))
    live.until(lambda: "Your cards:" in first.text(marks[0]))
    assert before in first.text(marks[0])

    finish(live, everyone, marks)
    audit(live.engine)
    assert "Pot: 100 to" in first.text(marks[0])
    with live.engine.connect() as connection:
        assert connection.exec_driver_sql("SELECT count(*) FROM casino_stakes").scalar() == 0


def test_the_server_restarts_under_the_bot(live):
    players = live.connect("alice", "bob")
    live.configure()
    live.start_bot(*players)
    deal(live, "uno", *players)
    before = hand(live, players[0])

    live.wait(6)  # a link that is lost in a rush of lines slows the bot down
    live.server.stop()
    live.server.start()
    players = alice, _ = live.connect("alice", "bob")
    live.until(lambda: "Your cards:" in alice.text())
    assert before in alice.text()
    finish(live, players, [0, 0])
    assert "Pot: 100 to" in alice.text()
    assert audit(live.engine) == 0


def test_the_plugin_is_reloaded_in_mid_hand(live):
    *players, owner = live.connect("alice", "bob", "owner")
    live.configure()
    live.start_bot(owner)
    deal(live, "uno", *players)
    before = hand(live, players[0])
    hand(live, players[1])

    marks = [len(client.heard) for client in players]
    live.ask(owner, "Casino: reload casino", "I am back")
    live.until(lambda: "Your cards:" in players[0].text(marks[0]))
    assert before in players[0].text(marks[0])
    live.ask(owner, "!time", "has run")
    finish(live, players, marks)
    assert owner.text().count("has run") == 1
    assert "Pot: 100 to" in players[0].text()
    assert audit(live.engine) == 0


def test_a_bot_that_is_stopped_leaves_its_mark_until_it_starts(live):
    (alice,) = live.connect("alice")
    live.configure(channels=["#cards"])
    mark = live.folder / "bot.casino-stopped"
    live.start_bot(alice)
    live.stop_bot(alice)
    assert mark.exists()
    live.start_bot(alice)
    assert not mark.exists()
