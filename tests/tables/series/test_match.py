import re
import threading

import pytest

from sopel_casino.tables import play
from sopel_casino.tables.table import Phase
from tests.support.books import audit
from tests.support.chat import Lines
from tests.support.player import Player

NICKS = ("alice", "bob", "carol")


@pytest.fixture
def chat(open_chat):
    return open_chat(hand_size=2)


def play_hand(chat, said):
    """Returns the result's line."""
    players = [Player(nick) for nick in NICKS]
    while chat.table() and chat.table().is_dealt:
        said = Lines(line for move in chat.answers(said, players) for line in chat.say(*move))
        assert said
    return said.public[-1].text


def first_hand(chat, opener="!uno to 500 20"):
    return play_hand(chat, chat.script(f"alice {opener}", "bob jo", "carol jo", "alice !start"))


def test_a_match_is_played_to_its_points_and_the_pot_goes_to_its_winner(chat):
    results, leads = [first_hand(chat, "!uno to 250 20")], ["alice"]
    while chat.table():
        assert "Pot:" not in results[-1]
        assert not chat.wait(4)
        leads.append(chat.seated()[0])
        results.append(play_hand(chat, chat.wait(1)))
    assert leads == [NICKS[hand % 3] for hand in range(len(results))]

    points = dict.fromkeys(NICKS, 0)
    for result in results:
        nick, won = re.search(r"(\w+) wins with (\d+) points", result).groups()
        points[nick] += int(won)
        standings = re.search(r"Match: ([^|]*) \|", result)[1].split(", ")
        assert {pair.split()[0]: int(pair.split()[1]) for pair in standings} == points
    assert points[nick] >= 250 > sorted(points.values())[-2]
    assert f"{nick} wins the match! | Pot: 60 to {nick}" in results[-1]
    assert (chat.chips(nick), chat.games_recorded()) == (1040, len(results))
    assert re.search(r"1 match\b", chat.say("op", f"!ustats {nick}").text)

    chat.script(*(f"{nick} again" for nick in NICKS))
    assert (chat.table().series.target, chat.table().pot) == (250, 60)
    assert [seat.points for seat in chat.table().seats] == [0, 0, 0]
    audit(chat.engine)


def test_a_match_outlasts_a_restart_between_hands(chat):
    first_hand(chat)
    points = {seat.nick: seat.points for seat in chat.table().seats}
    assert "a match to 500 points" in chat.restart(after=300).text
    assert "I deal to" in chat.wait(5).text
    assert {seat.nick: seat.points for seat in chat.table().seats} == points


def test_leaving_between_hands_leaves_the_stake_in_the_pot(chat):
    first_hand(chat)
    assert "carol leaves the match" in chat.say("carol", "!leave").text
    assert "no stake in it" in chat.say("alice", "!stop").refusal_for("alice")
    assert "The match has no winner. | Pot: 60 to bob" in chat.say("alice", "!leave").text
    assert [chat.chips(nick) for nick in NICKS] == [980, 1040, 980]
    audit(chat.engine)


@pytest.mark.parametrize("seconds", [0, 5])
def test_a_stopped_match_refunds_all_but_its_leavers(chat, seconds):
    first_hand(chat)
    chat.say("carol", "!leave")
    chat.wait(seconds)
    assert "except those of players who left" in chat.say("op", "!stop").text
    assert [chat.chips(nick) for nick in NICKS] == [1000, 1000, 980]
    audit(chat.engine)


def test_a_match_that_everyone_has_deserted_goes_to_its_leader(chat):
    leader = re.search(r"Match: (\w+)", first_hand(chat))[1]
    assert f"Pot: 60 to {leader}" in chat.wait(5 + 3 * 90).text
    assert chat.table() is None


def test_a_newcomer_waits_for_the_next_match(chat):
    first_hand(chat)
    assert "next game" in chat.say("dave", "jo").refusal_for("dave")
    chat.wait(5)
    assert "dave" not in chat.seated()
    chat.script("alice !leave", "bob !leave")
    assert (chat.table().phase, chat.seated()) == (Phase.LOBBY, ["dave"])


def test_each_hand_has_its_own_seed_and_proof(chat):
    first_hand(chat)
    proof = chat.say("bob", "!fair last").text
    assert "sopel-casino verify" in proof
    assert re.search(r"hash (\w{64})", chat.say("bob", "!fair").text)[1] not in proof


def test_several_computers_have_their_own_names(chat):
    assert "1 to 9" in chat.script("alice !uno", "alice !aijoin 10").refusal_for("alice")
    chat.script("op !stop", "op !casino set hand_size 7", "alice !uno")
    assert "Ada, Bix and Cleo join" in chat.say("alice", "!aijoin 3 expert").text
    chat.script("alice !aijoin simple 1", "alice !start", "alice dr")
    assert [seat.computer for seat in chat.table().seats[1:]] == ["expert"] * 3 + ["simple"]
    assert len({*re.findall("Ada|Bix|Cleo|Dot", chat.say("alice", "pa").public.text)}) == 4


def test_another_table_is_served_between_two_computers_moves(chat, monkeypatch):
    chat.script("op !casino set hand_size 7", "alice !uno", "alice !aijoin 9", "alice dr")
    queued, worker, order = threading.Event(), chat.runtime.worker, []
    monkeypatch.setattr(play, "take", lambda *a, take=play.take: (order.append("move"), take(*a)))
    worker.submit("busy", queued.wait)
    chat.bot.on_message(chat.line("alice", "pa"))
    worker.submit("other", lambda: order.append("other table"))
    chat.bot.on_message(chat.line("alice", "tu"))
    queued.set()
    chat.runtime.drain()
    assert order[:3] == ["move", "other table", "move"]
    assert chat.heard[-1].text.startswith("Turn: alice"), "a question waits for the computers"


def test_a_match_counts_once_for_someone_who_leaves_and_joins_again(open_chat):
    chat = open_chat(name="late", hand_size=2, late_join="yes")
    first_hand(chat, "!uno to 5000")
    chat.say("carol", "!leave")
    deal = chat.wait(5)
    play_hand(chat, Lines(deal + chat.say("carol", "jo")[1:]))
    assert "2 games" in (record := chat.say("op", "!ustats carol").text)
    assert "1 match" in record

    chat.script("carol !leave", "bob !leave", "alice again", "carol jo")
    play_hand(chat, chat.heard[-3:])
    assert "2 matches" in chat.say("op", "!ustats carol").text
