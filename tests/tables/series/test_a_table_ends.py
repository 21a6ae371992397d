"""No series deals on once its game is off, or while no person moves."""

import pytest

from tests.support.books import audit
from tests.tables.series.support import finish_hand, on_tables, sit, skip_ahead
from tests.tables.series.test_match import play_hand

OFF = "This game is switched off"


@pytest.mark.parametrize("words", ["", "500", "tournament", "tournament 100"])
@pytest.mark.parametrize("between_hands", [False, True])
def test_off_closes_a_holdem_table_after_its_hand(chat, words, between_hands):
    sit(chat, words)
    if between_hands:
        finish_hand(chat, "f")
    chat.say("op", "!casino off")
    said = finish_hand(chat, "f").text + chat.wait(6).text
    assert OFF in said
    assert "Next hand" not in said
    assert "Hand 2" not in chat.heard.text
    assert not chat.table()
    assert audit(chat.engine) == on_tables(chat.engine) == 0


@pytest.mark.parametrize("line", ["dave !join", "bob !rebuy 100"])
def test_nobody_brings_chips_for_a_hand_that_will_not_come(chat, line):
    sit(chat)
    chat.say("op", "!casino off")
    assert OFF in chat.script(line).refusal_for(line.split()[0])
    assert on_tables(chat.engine) == 1500


def test_on_before_the_hand_is_over_keeps_the_table(chat):
    sit(chat)
    chat.script("op !holdem off", "op !holdem on")
    assert "Next hand" in finish_hand(chat, "f").text


def test_off_wins_no_match_for_its_leader(open_chat):
    chat = open_chat(hand_size=2)
    dealt = chat.script("alice !uno to 500 20", "bob jo", "alice !start")
    chat.say("op", "!uno off")
    assert "The match has no winner. Stakes go back." in play_hand(chat, dealt)
    assert not chat.table()
    assert (chat.chips("alice"), chat.chips("bob")) == (1000, 1000)


@pytest.mark.parametrize("words", ["uno to 500 20", "holdem tournament 20", "tournament uno 20"])
def test_off_is_no_way_out_for_an_operator_who_has_paid(chat, words):
    chat.script(f"op !{words}", "bob jo", "carol jo", "dave jo", "op !start")
    assert "You have chips" in chat.say("op", "!casino off").refusal_for("op")
    assert "turns poker off" in chat.say("op", "!poker off").text
    assert "off after this hand" in chat.say("owner", "!casino off").text


def test_off_closes_a_private_table(chat):
    chat.say("alice", "!holdem", "Casino")
    chat.say("op", "!casino off")
    for _ in range(3):
        chat.say("alice", "!fold", "Casino")
        chat.wait(6)
    assert OFF in chat.heard.to("alice").text
    assert "Hand 2" not in chat.heard.text


@pytest.mark.parametrize("where", ["#cards", "Casino"])
@pytest.mark.parametrize("blinds", ["1000000/2000000", "26/51"])
def test_blinds_leave_a_free_stack_twenty_big_blinds(chat, where, blinds):
    assert "too high" in chat.say("alice", f"!holdem {blinds}", where).refusal_for("alice")
    assert "25/50" in chat.say("alice", "!holdem 25/50", where).text


def test_a_channels_own_blinds_are_held_to_that_too(open_chat):
    chat = open_chat(holdem_blinds="100/200")
    assert "too high" in chat.say("alice", "!holdem").refusal_for("alice")


def test_blinds_alone_keep_no_table_going(chat):
    chat.script("alice !holdem", "bob !join")
    chat.table().settings["holdem_blinds"] = "1000000/2000000"  # as 1.1 could have saved it
    chat.say("alice", "!start")
    assert "Nobody is moving, so everyone sits out." in skip_ahead(chat, 30).text
    assert "The table closes." in skip_ahead(chat, 66).text
    assert chat.games_recorded() == 3
