"""Insurance and warnings at a real table, with a stacked shoe."""

import pytest

from sopel_casino.games.blackjack import game
from tests.games.blackjack.stacked import cards
from tests.support.books import audit


@pytest.fixture
def stack(monkeypatch):
    return lambda faces: monkeypatch.setattr(game, "shuffled", lambda _shoe, _key: cards(faces))


def test_insurance_is_staked_survives_a_restart_and_is_paid(open_chat, stack):
    chat = open_chat(insurance="yes")
    stack("10 9  10 8  10 7  10 6  A K")
    chat.script("alice !blackjack 25", "bob !join 50", "carol !join all", "dave !join")
    assert "Turn: alice, bob, !insure" in chat.say("alice", "!deal").text
    assert "You are insured" in chat.say("alice", "!insure").refusal_for("alice")
    assert chat.chips("alice") == 963
    assert "Turn: bob, !insure" in chat.restart().text
    assert "Insurance pays: alice 24 chips." in chat.wait(20).text
    assert [chat.chips(nick) for nick in ("alice", "bob", "carol")] == [999, 950, 0]
    assert audit(chat.engine) == 1051


def test_a_player_is_warned_once_before_standing(open_chat, stack):
    chat = open_chat(blackjack_seconds=9)
    stack("10 9  10 7  10 8")
    chat.script("alice !blackjack", "bob !join", "alice !deal")
    warning = chat.wait(8).refusal_for("alice")
    assert "3 s left. Type !card or !enough, or you will stand." in warning
    assert "alice is out of time and stands." in chat.wait(3).public.text


def test_a_duellist_with_21_stands_unwarned_like_anybody_else(chat, stack):
    stack("A K  10 8")
    chat.script("alice !blackjack duel", "bob !join", "alice !deal")
    assert chat.wait(10).text == "alice stands on 2 cards. | Turn: bob, !card or !enough"


@pytest.mark.parametrize("order", [("alice", "bob"), ("bob", "alice")])
def test_stand_declines_insurance_and_stands(open_chat, stack, order):
    chat = open_chat(insurance="yes")
    stack("10 9  10 8  A 7")
    chat.script("alice !blackjack 20", "bob !join 20", "alice !deal")
    assert "stands" in chat.say(order[0], "stand").text
    assert "alice wins 20 chips. bob pushes" in chat.say(order[1], "stand").text
