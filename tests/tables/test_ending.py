"""Boards measure play: what counts, and what is practice."""

import pytest

from tests.tables.series.support import finish_hand, sit
from tests.tables.series.test_match import first_hand

PRACTICE = "Practice, not scored."


def test_one_hand_moves_the_board_by_at_most_100_big_blinds(chat):
    sit(chat, "1/2", players=2)
    chat.script("bob !raise to 999", "alice !allin", "bob !leave")
    assert "1. alice 100.00 · 2. bob -100.00" in chat.say("op", "!holdem top").text


@pytest.mark.parametrize("others", [(), ("bob !join",)])
@pytest.mark.parametrize("words", ["1/1", "tournament"])
def test_holdem_with_any_computer_dealt_in_is_practice_and_says_so_once(chat, words, others):
    chat.script(f"alice !holdem {words}", *others, "alice !aijoin expert", "alice !start")
    for _ in range(3):
        finish_hand(chat, "f")
        chat.wait(5)
    chat.say("alice", "!leave")
    assert (chat.heard.text.count(PRACTICE), chat.games_recorded()) == (1, 0)


def test_someone_who_sits_out_makes_no_hand_count(chat):
    chat.script("alice !holdem", "bob !join", "alice !aijoin random 7", "bob !sitout")
    for _ in range(3):
        finish_hand(chat, "f")
        chat.wait(5)
    assert "Hand 3" in chat.heard.text
    assert chat.games_recorded() == 0


def test_someone_who_leaves_at_once_makes_no_game_count_but_still_loses(open_chat):
    chat = open_chat(hand_size=2)
    said = chat.script("alice !uno", "bob jo", "alice !aijoin random", "alice !start")
    assert PRACTICE in chat.play_out(said + chat.say("bob", "!leave")).text
    assert (chat.record("alice"), chat.record("bob")) == ((0, 0, 0), (1, 0, 1))


@pytest.mark.parametrize(("moves", "record"), [(False, (0, 0, 0)), (True, (1, 1, 0))])
def test_a_walkover_counts_only_over_someone_who_played(chat, moves, record):
    chat.script("alice !uno 100", "bob jo", "alice !start")
    chat.script(*["alice dr", "alice pa", "bob dr"] * moves, "bob !leave")
    assert (chat.record("alice"), chat.record("bob")) == (record, (1, 0, 1))
    assert chat.chips("alice") == 1100


@pytest.mark.parametrize("seconds", [0, 5])
def test_a_walkover_wins_no_match(open_chat, seconds):
    chat = open_chat(hand_size=2)
    first_hand(chat)
    chat.wait(seconds)
    said = chat.script("bob !leave", "carol !leave").text
    assert "The match has no winner. | Pot: 60 to alice" in said
    with chat.engine.connect() as connection:
        counts = connection.exec_driver_sql("SELECT counts FROM casino_seats").scalars().all()
    assert '"match_wins":0' in "".join(counts).replace(" ", "")
    assert '"match_wins":1' not in "".join(counts).replace(" ", "")
