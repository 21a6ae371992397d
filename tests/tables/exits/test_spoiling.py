"""No way out of a game is worth more than playing on."""

import re

import pytest

from tests.tables.exits.support import chips, mode, staked


@pytest.mark.parametrize(
    "game", ["uno", "uno to 200", "poker", "blackjack duel", "holdem tournament"]
)
def test_a_player_who_kicks_the_other_loses_the_stake_and_the_other_has_theirs_back(chat, game):
    staked(chat, "bob", game=game)
    assert "held for 60 s" in chat.part("bob", kicked=True).text
    chat.say("op", "!keep")
    assert "op has kicked bob" in chat.wait(60).text
    assert chat.table() is None
    assert chips(chat, "op", "bob") == [800, 1000]


def test_the_others_play_on_for_the_kickers_stake(chat):
    staked(chat, "bob", "carol", "dave")
    chat.part("bob", kicked=True)
    chat.wait(60)
    assert chat.seated() == ["carol", "dave"]
    assert "Pot: 600 to" in chat.play_out(chat.say(chat.awaited(), "ca")).text
    assert chips(chat, "op", "bob") == [800, 1000]
    assert (chat.record("op"), chat.record("bob")) == ((1, 0, 1), (0, 0, 0))


def test_a_kick_at_a_cash_table_folds_the_kicker_first(chat):
    staked(chat, "bob", game="holdem")
    chat.part("bob", kicked=True)
    chat.wait(60)
    op, bob = chips(chat, "op", "bob")
    assert op < 1000 < bob


def test_a_move_while_the_bot_is_muted_is_told_so_once(chat):
    staked(chat, "bob")
    mode(chat, "+m")
    said = chat.say("op", "dr")
    assert sorted(line.target for line in said) == ["bob", "op"]
    assert "voice" in said.text
    assert "ban" not in said.text


def test_a_player_pauses_once(chat):
    staked(chat, "bob")
    assert "pause is over" in chat.script("op !upause", "op !upause").text
    assert "one pause" in chat.say("op", "!upause").refusal_for("op")
    assert "pauses" in chat.say("owner", "!upause").text


@pytest.mark.parametrize("command", ["!stop", "!unoremove bob"])
def test_a_second_connection_has_the_stake_of_the_first(chat, command):
    staked(chat, "bob")
    chat.join("owner", host=chat.source("op").partition("@")[2])
    assert "chips on this game" in chat.say("owner", command).refusal_for("owner")


def test_held_time_is_limited_for_each_game(chat):
    chat.script("alice !uno", "bob jo", "carol jo", "alice !start")
    mover, holds = chat.awaited(), []
    while mover in chat.seated():
        holds += re.findall(r"held for (\d+) s", chat.quit(mover).text)
        chat.wait(50)
        chat.join(mover)
        chat.wait(1)
    assert holds == ["60", "60", "18"]


def test_a_game_of_drawing_and_passing_ends_unscored(chat):
    chat.script("alice !uno 50", "bob jo", "alice !start")
    turns = 0
    while chat.table():
        said = chat.script(*(f"{chat.awaited()} {move}" for move in ("dr", "pa")))
        turns += 1
    assert turns == 30
    assert re.search(r"going nowhere.*Lowest hand.*Pot:", said.text)
    assert chat.games_recorded() == 0


def test_a_win_over_someone_who_never_moved_is_nothing_and_drafts_are_limited(chat):
    chat.join("bob")
    for _ in range(2):
        chat.script("alice !start bob", "alice dr", "alice pa")
        assert "Nobody else moved" in chat.wait(90).text
    assert chat.games_recorded() == 0
    assert "do not deal in bob" in chat.say("alice", "!start bob").refusal_for("alice")
    chat.now += 600
    assert "Turn:" in chat.say("alice", "!start bob").text


def test_a_player_can_refuse_drafts(chat):
    assert "Nobody can deal you in" in chat.say("bob", "!casino me drafts off").text
    assert "do not deal in bob" in chat.say("alice", "!start bob").refusal_for("alice")
    assert "Turn:" in chat.say("bob", "!start alice").text


def test_a_turn_that_was_dodged_by_leaving_costs_a_card(open_chat):
    chat = open_chat(late_join="yes")
    chat.script("alice !uno", "bob jo", "carol jo", "alice !start")
    assert chat.awaited() == "alice"
    assert "back with 7 cards" in chat.script("bob !leave", "bob jo").text
    assert "back with 8 cards" in chat.script("bob !leave", "alice dr", "alice pa", "bob jo").text
    assert "back with 8 cards" in chat.script("carol !leave", "carol jo").text


def test_someone_who_leaves_in_a_pause_goes_when_it_is_over(chat):
    chat.script("alice !uno 200", "bob jo", "alice !start", "op !upause")
    state = chat.table().state
    assert "when the pause is over" in chat.say("bob", "!leave").text
    assert chat.table().state == state
    assert "Pot: 400 to alice" in chat.say("op", "!upause").text


def test_a_stop_in_that_pause_does_not_save_them(chat):
    chat.script("alice !uno 200", "bob jo", "alice !start", "op !upause", "bob !leave", "op !stop")
    assert chips(chat, "alice", "bob") == [1000, 800]
    assert chat.record("bob") == (1, 0, 1)


def test_of_two_merged_seats_only_the_leavers_stake_is_forfeited(chat):
    chat.script("alice !uno 200", "bob jo", "carol jo", "alice !start")
    chat.script("owner !casino merge bob alice", "bob !leave", "op !stop")
    assert chips(chat, "alice") == [1800]


def test_a_duel_won_by_default_adds_to_no_streak(chat):
    chat.script("alice !blackjack duel", "bob !join", "alice !start")
    chat.table().seats[1].moved = True
    chat.say("bob", "!leave")
    with chat.engine.connect() as connection:
        verdicts = connection.exec_driver_sql("SELECT verdict FROM casino_seats ORDER BY seat")
        assert verdicts.scalars().all() == ["walkover", "loss"]


@pytest.mark.parametrize(("cards", "holds_record"), [(1, False), (4, False), (7, True)])
def test_only_a_game_dealt_with_seven_cards_is_the_fastest(open_chat, cards, holds_record):
    chat = open_chat(hand_size=cards)
    said = chat.script("alice !uno", "bob jo", "alice !start")
    chat.wait(5)
    assert " wins with" in chat.play_out(said).text
    assert ("5 s" in chat.say("op", "!unofast").text) is holds_record


@pytest.mark.parametrize(("seconds", "half"), [(90, 45), (0, 90)])
def test_skip_ends_a_turn_that_has_run_half_its_time(open_chat, seconds, half):
    chat = open_chat(turn_seconds=seconds)
    chat.script("alice !uno", "bob jo", "carol jo", "alice !start")
    chat.wait(half - 1)
    assert "in 1 s" in chat.say("carol", "!skip").refusal_for("carol")
    chat.wait(1)
    assert not chat.say("eve", "!skip")
    assert "another player's" in chat.say("alice", "!skip").refusal_for("alice")
    assert "alice is out of time" in chat.say("carol", "!skip").text


def test_there_is_no_skip_with_chips(chat):
    chat.script("alice !uno 20", "bob jo", "carol jo", "alice !start")
    chat.wait(60)
    assert "full time" in chat.say("carol", "!skip").refusal_for("carol")


def test_a_word_given_before_a_long_break_stakes_nothing(chat):
    chat.script("alice !blackjack 10", "alice !auto", "alice !start", "carol !join 500")
    said = chat.restart(after=80_000)
    assert "off the list" in said.to("carol").text
    assert "Type again" in chat.say("alice", "!stand").text
    assert chat.chips("carol") == 1000


def test_kicking_the_bot_does_not_freeze_a_private_hand(chat):
    chat.say("op", "!blackjack 100", "Casino")
    chat.feed(f"{chat.source('op')} KICK #cards Casino :out")
    chat.wait(61)
    chat.bot_joins("#cards")
    assert "Dealer:" in chat.say("op", "!last", "Casino").text


def test_a_split_that_takes_everyone_in_a_hand_voids_it(chat):
    chat.script("alice !holdem 500", "bob !join", "carol !join", "alice !start")
    folder = chat.awaited()
    chat.script(f"{folder} !fold")
    for nick in {"alice", "bob", "carol"} - {folder}:
        chat.quit(nick)
    assert "The hand is void" in chat.wait(60).text
    assert chips(chat, "alice", "bob", "carol") == [1000] * 3
