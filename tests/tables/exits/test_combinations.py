"""Ways out that take two steps, or a particular moment."""

import pytest

from tests.tables.exits.support import chips, mode, staked, verdicts
from tests.tables.series.support import finish_hand, skip_ahead


def until_turn_of(chat, nick):
    while chat.awaited() != nick:
        chat.say(chat.awaited(), "c")


@pytest.mark.parametrize("then", ["hi", "!leave"])
def test_a_kicker_who_is_all_in_loses_it_to_the_player_who_could_not_call(chat, then):
    staked(chat, "bob", game="holdem")
    until_turn_of(chat, "op")
    chat.say("op", "!allin")
    chat.part("bob", kicked=True)
    chat.say("op", then)
    said = skip_ahead(chat, 63).text
    assert "op has kicked bob, and forfeits." in said
    assert "What op had bet, 200, goes to bob." in said
    assert "!rebuy" not in said
    assert chips(chat, "op", "bob") == [800, 1200]
    assert verdicts(chat) == ["loss"]


def test_a_kick_does_not_climb_into_the_prizes(chat):
    staked(chat, "bob", "carol", "dave", "erin", game="holdem tournament")
    chat.script("dave !leave", "erin !leave")
    finish_hand(chat)
    chat.part("bob", kicked=True)
    assert "too few players" in skip_ahead(chat, 66).text
    assert chips(chat, "op", "bob", "carol") == [800, 1000, 1000]


@pytest.mark.parametrize("bet", ["", "50"])
@pytest.mark.parametrize("first", ["hi", "!leave"])
def test_an_operator_who_stops_their_own_free_hand_has_lost_it(chat, bet, first):
    chat.script("op !blackjack", f"bob !join {bet}", "op !start", f"op {first}")
    assert "a loss for op" in chat.say("op", "!stop").text


def test_stopping_a_free_holdem_hand_costs_what_folding_does(chat):
    chat.script("op !holdem", "bob !join", "op !start")
    assert "a loss for op" in chat.say("op", "!stop").text
    assert verdicts(chat) == ["loss"]


def test_an_admin_does_not_win_a_free_game_by_removing_the_other(chat):
    chat.script("owner !uno", "bob jo", "owner !start", "owner !unoremove bob")
    assert (chat.record("owner"), chat.record("bob")) == ((1, 0, 1), (0, 0, 0))


def test_a_kick_counts_while_someone_elses_mode_stops_the_game(chat):
    staked(chat, "bob")
    chat.join("mod")
    mode(chat, "+m", by="mod")
    chat.wait(1)
    chat.part("bob", kicked=True)
    mode(chat, "-m", by="mod")
    assert "op has kicked bob" in skip_ahead(chat, 66).text


def test_a_kicker_is_told_from_a_victim_on_the_same_host(chat):
    chat.join("bob", host=chat.source("op").partition("@")[2])
    chat.script("bob !uno 200", "op jo", "bob !start")
    chat.part("bob", kicked=True)
    assert "op has kicked bob" in skip_ahead(chat, 63).text


def test_of_two_who_kick_each_other_the_first_forfeits(chat):
    chat.script("bob !uno 200", "op jo", "bob !start")
    chat.join("bob2", host=chat.source("bob").partition("@")[2])
    chat.part("bob", kicked=True)
    chat.wait(2)
    chat.feed(f"{chat.source('bob2')} KICK #cards op :out")
    assert "op has kicked bob" in skip_ahead(chat, 63).text
    assert chips(chat, "op", "bob") == [800, 1000]


def test_a_kick_in_the_lobby_costs_nobody_anything(chat):
    chat.script("op !uno 200", "bob jo")
    chat.part("bob", kicked=True)
    chat.say("op", "!start")
    assert chips(chat, "op", "bob") == [1000, 1000]


def test_the_first_to_leave_in_a_pause_does_not_win_by_their_seat(chat):
    chat.script("alice !uno 200", "bob jo", "alice !start", "op !upause", "bob !leave")
    assert "Pot: 400 to alice" in chat.say("alice", "!leave").text


def test_computers_play_on_after_a_pause_with_leavers(chat):
    chat.script("alice !uno", "bob jo", "carol jo", "alice !aijoin simple 2", "alice !start")
    chat.script("op !upause", f"{chat.awaited()} !leave", "bob !leave", "op !upause")
    assert " wins with" in chat.play_out(chat.say(chat.awaited(), "ca")).text


def test_a_seat_that_was_taken_again_does_not_leave_after_the_next_pause(open_chat):
    chat = open_chat(late_join="yes")
    chat.script("alice !uno", "bob jo", "carol jo", "alice !start")
    chat.script("op !upause", "bob !leave", "op !upause", "bob jo", "op !upause", "op !upause")
    assert "bob" in chat.seated()


def test_an_excuse_ends_when_the_seat_is_taken_again(open_chat):
    chat = open_chat(late_join="yes")
    chat.script("alice !uno", "bob jo", "carol jo", "alice !start")
    mode(chat, "+b bob!*@*")
    chat.part("bob")
    assert "gets no loss" in skip_ahead(chat, 66).text
    mode(chat, "-b bob!*@*")
    chat.script("bob jo", "bob !leave", "op !stop")
    assert chat.record("bob") == (1, 0, 1)


def test_a_hold_runs_on_from_hand_to_hand(chat):
    chat.script("alice !holdem 200", "bob !join", "carol !join", "alice !start")
    finish_hand(chat)
    chat.quit("carol")
    for _ in range(11):
        skip_ahead(chat, 6)
        finish_hand(chat, "f")
    assert chat.seated() in (["alice", "bob"], ["bob", "alice"])
    assert "carol cashes out" in chat.heard.text


@pytest.mark.parametrize("game", ["poker", "blackjack", "blackjack duel", "holdem"])
def test_skip_works_in_the_other_games(chat, game):
    chat.script(f"alice !{game}", "alice !join", "bob !join", "alice !start")
    if game == "poker":
        chat.say("bob", "!keep")
    other = "bob" if chat.awaited() == "alice" else "alice"
    turn = chat.table().waiting().turn
    chat.wait(31)
    assert f"{other} calls time" in chat.say(other, "!skip").text
    assert not (chat.table() and chat.table().is_dealt) or chat.table().waiting().turn != turn
