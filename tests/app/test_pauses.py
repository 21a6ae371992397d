"""A table's pace, on the tests' own clock."""

import re

import pytest

from sopel_casino.irc.network import Network
from sopel_casino.tables.seating import COMPUTER_NAMES

ALL_IN = ("alice !holdem 500", "bob !join 500", "alice !start")
A_MOVE = rf"(?:{'|'.join(COMPUTER_NAMES)})(?= (?:plays|draws|folds|calls \d|checks|raises|bets))"


@pytest.fixture
def chat(open_chat):
    return open_chat(pauses=True)


def pass_the_turn(chat, target="#cards"):
    """Returns what the pass brought."""
    chat.say("alice", "dr", target)
    return chat.say("alice", "pa", target)


def street(text):
    return "".join(re.findall(r"\(the (\w+)\)", text))


def go_all_in(chat):
    chat.script(*ALL_IN)
    chat.say(chat.awaited(), "!allin")
    return chat.say(chat.awaited(), "!call")


def test_a_computer_takes_a_moment_in_a_channel(chat):
    chat.script("alice !uno", "alice !start")
    chat.wait(2)
    assert not pass_the_turn(chat)
    assert re.match(r"alice draws\. Ada ", chat.wait(1).public.text)


def test_a_computer_takes_no_moment_at_a_private_table(chat):
    chat.say("alice", "!uno", "Casino")
    assert "Ada " in pass_the_turn(chat, "Casino").text


@pytest.mark.parametrize(("game", "moves"), [("uno", ("dr", "pa")), ("holdem", ("c",))])
def test_a_line_holds_three_moves_of_computers_and_about_200_characters(open_chat, game, moves):
    chat = open_chat()
    chat.script(f"alice !{game}", "alice !aijoin simple 8", "alice !start")
    for move in moves * 6:
        chat.say("alice", move)
    lines = [line.text for line in chat.heard.public if not re.search("wins|share", line.text)]
    assert max(len(re.findall(A_MOVE, line)) for line in lines) == 3
    assert max(map(len, lines)) <= 220
    assert not [line for line in lines if re.search("Turn: (?!alice)", line)]


def test_the_streets_of_an_all_in_come_two_seconds_apart_and_then_the_clock_starts(chat):
    assert go_all_in(chat).public[-1].text.startswith("Showdown: ")
    seconds = [street(chat.wait(1).public.text) for _ in range(6)]
    assert seconds == ["", "flop", "", "turn", "", "river"]
    assert not chat.wait(64)
    assert "The table closes" in chat.wait(1).text
    assert "In case it was missed" not in chat.heard.text


def test_other_news_from_the_table_brings_out_the_streets_first(chat):
    go_all_in(chat)
    said = chat.say("carol", "!join 500").public
    assert [street(line.text) for line in said] == ["flop", "turn", "river", ""]
    assert "the flop" not in chat.wait(3).text


def test_a_restart_between_the_streets_loses_no_result(chat):
    go_all_in(chat)
    assert re.search(
        "In case it was missed.*the river.*the pot of 1,000", chat.restart().text, re.S
    )


def test_there_are_no_pauses_while_the_link_is_behind(chat, monkeypatch):
    monkeypatch.setattr(Network, "is_behind", lambda *_: True)
    assert "the river" in go_all_in(chat).text
    chat.script("op !stop", "alice !uno", "alice !start")
    assert "Ada " in pass_the_turn(chat).text


@pytest.mark.parametrize("is_behind", [False, True])
def test_a_new_street_repeats_a_players_cards_only_if_the_link_keeps_up(
    chat, monkeypatch, is_behind
):
    monkeypatch.setattr(Network, "is_behind", lambda *_: is_behind)
    chat.script(*ALL_IN)
    said = [chat.say(chat.awaited(), "c") for _ in range(2)][-1]
    assert street(said.public.text) == "flop"
    assert ("Your cards" in said.text) is not is_behind


def test_a_computer_makes_no_move_while_an_operator_has_paused_the_game(chat):
    chat.script("alice !uno", "alice !start")
    chat.wait(2)
    pass_the_turn(chat)
    assert "alice draws." in chat.say("op", "!upause").public.text
    assert not chat.wait(5)
    chat.say("op", "!upause")
    assert "The pause is over. Ada " in chat.wait(2).public.text
