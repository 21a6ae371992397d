import pytest

from tests.support.player import Player


def deal(chat, *others, opener="!uno"):
    chat.script(f"alice {opener}", *(f"{nick} jo" for nick in others), "alice !start")


def go_round(chat):
    """Until everyone has moved."""
    while not all(seat.moved for seat in chat.table().people):
        nick = chat.awaited()
        chat.script(f"{nick} dr", f"{nick} pa")


@pytest.mark.parametrize("line", ["op !stop", "owner !end", "op !unostop", "op !ustop"])
def test_an_operator_or_an_admin_stops_at_once_unscored(chat, line):
    deal(chat, "bob", "carol")
    assert "not scored" in chat.script(line).text
    assert chat.table() is None
    assert chat.games_recorded() == 0


def test_more_than_half_of_the_seated_people_stop_a_game(chat):
    deal(chat, "bob", "carol", "dave")
    assert "1 of 3" in chat.say("bob", "!stop").text
    chat.say("bob", "!stop").refusal_for("bob")
    chat.say("eve", "!stop").refusal_for("eve")
    chat.say("carol", "!stop")
    assert chat.table()
    assert "a loss for bob, carol and dave" in chat.say("dave", "!stop").text
    assert chat.table() is None
    assert (chat.record("alice"), chat.record("dave")) == ((0, 0, 0), (1, 0, 1))


def test_anyone_stops_a_game_that_has_stood_for_three_minutes(open_chat):
    chat = open_chat(turn_seconds=0)
    deal(chat, "bob")
    chat.wait(179)
    chat.say("eve", "!stop").refusal_for("eve")
    chat.wait(1)
    idler = chat.awaited()
    assert f"stops the game. It counts as a loss for {idler}" in chat.say("eve", "!stop").text


def test_an_opener_who_stops_has_left_and_the_others_play_on(chat):
    deal(chat, "bob", "carol")
    assert "alice leaves" in chat.say("alice", "!stop").text
    assert " wins with" in chat.play_out(chat.say(chat.awaited(), "ca")).text
    assert chat.record("alice") == (1, 0, 1)


def test_an_opener_without_a_seat_cannot_stop_a_game_that_is_moving(chat):
    chat.script("bob hi", "carol hi", "alice !start bob carol")
    go_round(chat)
    assert "still moving" in chat.say("alice", "!stop").refusal_for("alice")


@pytest.mark.parametrize("game", ["uno", "poker", "blackjack"])
@pytest.mark.parametrize("opener", ["alice", "bob"])
def test_stopping_a_hand_that_was_seen_is_a_loss_for_whoever_plays_alone(chat, game, opener):
    chat.script(f"{opener} !{game}", "alice !join", "bob !leave", "op !start")
    assert "a loss for alice" in chat.say("alice", "!stop").text
    assert chat.games_recorded() == 1


def test_an_opener_who_completes_a_majority_does_not(chat):
    deal(chat, "bob")
    go_round(chat)
    assert "not scored" in chat.script("bob !stop", "alice !stop").text
    assert chat.games_recorded() == 0


@pytest.mark.parametrize("command", ["!leave", "!uquit", "!unoremove", "!unoremove BOB"])
def test_leaving_after_a_move_is_a_loss_and_the_last_player_wins_no_points(chat, command):
    deal(chat, "bob")
    go_round(chat)
    assert "alice wins" in chat.say("bob", command).text
    assert (chat.record("alice"), chat.record("bob")) == ((1, 1, 0), (1, 0, 1))
    assert "0 points and 1 win" in chat.say("alice", "!unowon").text


def test_leaving_a_hand_that_was_seen_is_a_loss_before_any_move(chat):
    deal(chat, "bob")
    assert "bob leaves" in chat.say("bob", "!leave").text
    assert chat.record("bob") == (1, 0, 1)


def test_a_leavers_loss_stands_when_the_game_is_stopped_later(chat):
    deal(chat, "bob", "carol")
    go_round(chat)
    chat.script("bob !leave", "op !stop")
    assert (chat.record("bob"), chat.record("carol")) == ((1, 0, 1), (0, 0, 0))


def test_leaving_the_computer_is_a_loss_too(chat):
    deal(chat)
    go_round(chat)
    chat.say("alice", "!leave")
    assert chat.table() is None
    assert chat.record("alice") == (1, 0, 1)


@pytest.mark.parametrize(
    ("settings", "nick", "allowed"),
    [
        ({}, "owner", True),
        ({}, "alice", False),
        ({}, "op", False),
        ({"ops_are_admins": "yes"}, "op", True),
        ({"core": {"admins": "Eve"}}, "eve", True),
        ({"admins": "someone, EVE"}, "eve", False),
        ({"admins": "*!*@eves.test"}, "eve", True),
        ({"admins": "*!*@other.test"}, "eve", False),
        ({"admins": "evelyn"}, "eve", True),
        ({"admins": "$a:evelyn"}, "eve", True),
        ({"admins": "$a:eve"}, "eve", False),
    ],
)
def test_only_admins_remove_someone_else(open_chat, settings, nick, allowed):
    chat = open_chat(**settings)
    chat.join("eve", account="evelyn", host="eves.test")
    deal(chat, "bob", "carol")
    said = chat.say(nick, "!unoremove bob")
    assert f"{nick} removes bob" in said.text if allowed else "admin" in said.refusal_for(nick)
    assert ("bob" not in chat.seated()) == allowed


def test_the_others_can_finish_or_stop_after_the_opener_quits(chat):
    for ending in ("finish", "stop"):
        deal(chat, "bob", "carol")
        chat.quit("alice")
        chat.wait(60)
        assert chat.seated() == ["bob", "carol"]
        if ending == "finish":
            assert " wins" in chat.play_out(chat.say(chat.awaited(), "ca")).text
        else:
            chat.script("bob !stop", "carol !stop")
        assert chat.table() is None


def test_a_stop_that_arrives_with_the_win_leaves_the_result_once(chat):
    said = chat.script("alice !poker", "alice !deal", "alice !start")
    said = chat.feed(chat.line("alice", "!keep"), chat.line("op", "!stop"))
    assert said.text.count(" wins") == 1
    assert "stops" not in said.text
    assert chat.games_recorded() == 1


def test_the_last_to_leave_a_lobby_closes_it(chat):
    chat.script("alice !uno", "bob jo", "alice !leave")
    assert chat.seated() == ["bob"]
    assert "closes" in chat.say("bob", "!leave").text
    assert chat.table() is None


def test_a_stop_cannot_undo_a_win_while_the_others_play_on(open_chat):
    chat = open_chat(play_on="yes", hand_size=1)
    deal(chat, "bob", "carol")
    while not chat.table().state.places:
        lines = chat.say(chat.awaited(), "ca")
        chat.say(*next(chat.answers(lines, [Player(chat.awaited())])))
    winner = chat.table().seats[chat.table().state.places[0]].nick
    assert f"{winner} wins" in chat.say("op", "!stop").text
    assert chat.record(winner) == (1, 1, 0)
