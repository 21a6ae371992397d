"""Whole games on ngircd, played by clients that read only the bot's lines."""

import re

import pytest

pytestmark = pytest.mark.server

RESULT = r"\bwins?\b|pushes|a push|loses"


def test_uno_under_each_preset_is_scored_and_outlives_the_bot(live):
    players = alice, bob, carol = live.connect("alice", "bob", "carol")
    live.configure()
    live.start_bot(alice)
    points = dict.fromkeys(("alice", "bob", "carol"), 0)
    for opener, joiner, preset in (
        ("!uno", "jo", "classic"),
        ("!ujoin", "!ujoin", "official"),
        ("!start alice bob carol", None, "quick"),
    ):
        if joiner:
            live.ask(alice, opener, preset)
            live.ask(bob, joiner, "bob joins")
            live.ask(carol, joiner, "carol joins")
        game = live.ask(alice, "!start" if joiner else opener, r"\bwins\b", playing=players)
        assert joiner or preset in game
        winner, won = re.search(r"(\w+) wins\D*([\d,]+) points", game).groups()
        points[winner] += int(won)

    live.stop_bot(alice)
    live.start_bot(alice)
    for nick, total in points.items():
        assert re.search(rf"\| {total:,} points", live.ask(alice, f"!unowon {nick}", "in all"))


def test_blackjack_and_poker_while_uno_runs_in_another_channel(live):
    crowd = alice, bob, carol, *_ = live.connect("alice", "bob", "carol", "dave", "erin", "frank")
    others = gina, _ = live.connect("gina", "hal", channel="#uno")
    live.configure(channels=("#cards", "#uno"))
    live.start_bot(alice, gina)
    live.ask(gina, "!start hal", "Turn:")

    def play(opener, joiner, joiners):
        live.ask(alice, opener, "opens")
        for client in joiners:
            live.ask(client, joiner, f"{client.nick} joins")
        return live.ask(alice, "!start", RESULT, playing=crowd)

    assert "Dealer:" in play("!blackjack", "!join", [])
    three = play("!blackjack", "!join", [bob, carol])
    assert all(f"{nick}: [" in three for nick in ("alice", "bob", "carol"))
    duel = play("!blackjack duel", "!join", [bob])
    assert "Your cards:" in duel
    assert "Dealer:" not in duel

    alone = play("!poker", "!deal", [])
    first, last = re.findall(r"Ada: ((?:\[\w+.?\] ?){5})", alone)
    assert first == last, "the bot never draws to its hand"

    live.ask(alice, "!poker", "opens")
    for client in crowd[1:4]:
        live.ask(client, "!deal", f"{client.nick} joins")
    start = len(alice.heard)
    live.ask(crowd[4], "!deal", "Turn:")
    assert "The next game" in live.ask(crowd[5], "!deal", "The next game")
    for client in crowd[:5]:
        client.say("!draw 14")
    live.until(lambda: re.search(RESULT, alice.text(start)))
    assert "frank: [" not in alice.text(start)
    assert alice.text(start).count("erin: [") == 2

    live.ask(gina, "!status", "Turn:")
    for client in others:
        client.say("ca")
    live.until(lambda: " wins" in gina.text(), playing=others)


def test_poker_off_lets_the_hand_finish_and_only_an_operator_switches(live):
    op, bob = live.connect("alice", "bob")
    live.configure()
    live.start_bot(op)
    live.ask(bob, "!poker", "opens")
    live.ask(bob, "!start", "Turn:")
    live.ask(bob, "!poker off", "Only an operator")
    live.ask(op, "!poker off", "after this hand")
    live.ask(bob, "!draw 14", RESULT)

    bob.say("!poker")
    assert "opens" not in live.ask(bob, "!poker on", "Only an operator")
    bob.say("!poker")
    assert "opens" not in live.ask(bob, "!chips", "has 1,000")
    live.ask(op, "!poker on", "turns poker on")
    live.ask(bob, "!poker", "opens")


@pytest.mark.parametrize("core", [{}, {"prefix": "!"}], ids=["default prefix", "bang prefix"])
def test_uno_is_answered_once_and_the_lobby_runs_out_by_itself(live, core):
    (alice,) = live.connect("alice")
    live.configure(core=core, join_seconds=1)
    live.start_bot(alice)
    said = live.ask(alice, "!uno", "Your cards:")
    assert said.count("opens") == 1
    assert "You have a seat" not in said


@pytest.mark.parametrize("kind", ["ngircd", "inspircd"])
def test_ten_hands_at_once_arrive_on_a_server_with_flood_limits(open_live, kind):
    live = open_live(kind, throttled=True)
    players = live.connect(*(f"player{number}" for number in range(10)))
    live.configure()
    live.start_bot(players[0])
    live.ask(players[0], "!chips", "has 1,000")
    players[0].say("!start " + " ".join(client.nick for client in players))
    live.until(lambda: all("Your cards:" in client.text() for client in players))
    live.ask(players[0], "!stop", "stops")
    assert not players[0].saw("Casino", "QUIT")
