"""A sit-and-go: rising blinds, places and prizes."""

import re

import pytest

from tests.support.books import audit
from tests.tables.series.support import NICKS, finish_hand, on_tables, sit, skip_ahead, stacks


def test_everyone_has_1500_and_the_blinds_rise(open_chat):
    chat = open_chat(holdem_level_hands=2)
    assert "Blinds: bob 10, alice 20." in sit(chat, "tournament", players=2).text
    assert stacks(chat) == {"alice": 1500, "bob": 1500}
    assert "rise" not in finish_hand(chat, "f").text
    chat.wait(5)
    assert "The blinds rise to 15/30." in finish_hand(chat, "f").text
    assert "Blinds: bob 15, alice 30." in chat.wait(5).text
    assert "only at a cash table" in chat.say("bob", "!rebuy 100").refusal_for("bob")
    assert "next game" in chat.say("carol", "!join").refusal_for("carol")


def knock_one_out(chat):
    before = chat.seated()
    while chat.table() and len(chat.seated()) == len(before):
        chat.wait(5)
        chat.say(chat.awaited(), "!allin")
        chat.say(chat.awaited(), "!call")
        finish_hand(chat, "f")


def play_to_the_end(chat):
    """Returns the nicks by place."""
    while chat.table():
        knock_one_out(chat)
    out = re.findall(r"(\w+) is knocked out in place (\d)", chat.heard.text)[::-1]
    assert [int(place) for _, place in out] == list(range(2, len(out) + 2))
    return [re.search(r"(\w+) wins the tournament", chat.heard.text)[1], *(n for n, _ in out)]


@pytest.mark.parametrize(
    ("players", "prizes"),
    [(2, [200]), (4, [400]), (5, [325, 175]), (6, [390, 210]), (7, [350, 210, 140])],
)
def test_the_prizes_go_to_those_who_last_longest(chat, players, prizes):
    sit(chat, "tournament 100", players)
    won = [chat.chips(nick) - 900 for nick in play_to_the_end(chat)]
    assert won == prizes + [0] * (players - len(prizes))
    assert "1 tournament won" in chat.say("alice", "!holdem stats").text
    assert audit(chat.engine) == on_tables(chat.engine) == 0


def test_those_who_go_out_together_with_equal_stacks_share_their_prizes(chat):
    sit(chat, "tournament 100", players=9)
    result = finish_hand(chat, "!allin").text
    assert "grace and heidi are knocked out in place 2.\nerin wins the tournament!" in result
    assert sorted(map(chat.chips, NICKS)) == [956] * 8 + [1352]
    assert audit(chat.engine) == 0


def test_stopping_gives_entries_back_except_a_leavers(chat):
    sit(chat, "tournament 100", players=5)
    knock_one_out(chat)
    leaver = chat.seated()[0]
    chat.script(f"{leaver} !leave", "op !stop")
    assert [nick for nick in NICKS[:5] if chat.chips(nick) != 1000] == [leaver]
    assert audit(chat.engine) == 100


def test_again_starts_a_new_tournament_from_a_new_seed(chat):
    sit(chat, "tournament 50")
    seed = chat.table().round.seed
    assert "Pot: 150 to bob" in finish_hand(chat, "!allin").text
    assert seed in chat.script("alice !fair", "carol !fair", "bob !fair").text
    assert "Hand 1:" in chat.script("alice again", "bob again", "carol again").text
    assert (chat.table().round.seed != seed, chat.table().round.number) == (True, 1)
    assert stacks(chat) == dict.fromkeys(NICKS[:3], 1500)
    assert chat.chips("bob") == 1050


def test_computers_do_not_play_on_alone(chat):
    chat.script("alice !holdem tournament", "alice !aijoin simple 2", "alice !start")
    assert "Only computers are left" in chat.say("alice", "!leave").text
    assert not chat.table()


def desert(chat):
    for nick in chat.seated():
        chat.say(nick, "!sitout")
    said = skip_ahead(chat, 70).text
    assert not chat.table()
    assert audit(chat.engine) == on_tables(chat.engine) == 0
    return said


def test_a_deserted_tournament_gives_nothing_back_to_those_who_were_knocked_out(chat):
    sit(chat, "tournament 100")
    assert "alice is knocked out" in chat.script("bob !allin", "carol f", "alice !call").text
    assert stacks(chat) == {"bob": 3010, "carol": 1490}
    assert "Pot: 167 to bob, 133 to carol" in desert(chat)
    assert [chat.chips(nick) for nick in NICKS[:3]] == [900, 1067, 1033]


def test_a_deserted_tournament_pays_the_places_that_were_decided(chat):
    sit(chat, "tournament 100", players=7)
    knock_one_out(chat)
    [loser] = set(NICKS[:7]) - set(chat.seated())
    *leavers, _, _ = chat.seated()
    chat.script(*(f"{nick} !leave" for nick in leavers))
    desert(chat)
    assert [chat.chips(nick) for nick in (loser, *leavers)] == [900 + 140] + [900] * 4


def test_a_tournament_deserted_before_anyone_is_out_is_refunded(chat):
    sit(chat, "tournament 100")
    finish_hand(chat, "f")
    assert "Stakes go back." in desert(chat)
    assert [chat.chips(nick) for nick in NICKS[:3]] == [1000] * 3


def test_blinds_cannot_be_named(chat):
    assert "its own blinds" in chat.say("bob", "!holdem tournament 25/50").refusal_for("bob")
    assert not chat.table()


@pytest.mark.parametrize("seconds", [0, 5])
def test_a_walkover_takes_the_pot_but_wins_no_tournament(chat, seconds):
    sit(chat, "tournament 50", players=2)
    finish_hand(chat)
    chat.wait(seconds)
    assert "has no winner. | Pot: 100 to alice | Chips: " in chat.say("bob", "!leave").text
    assert "0 tournaments won" in chat.say("op", "!holdem stats").text


def test_it_is_ranked_by_place_and_its_chips_are_no_big_blinds_or_pot(chat):
    sit(chat, "tournament", players=9)
    rows = (f"{n + 1}. {nick} {8 - n}" for n, nick in enumerate(play_to_the_end(chat)))
    top = chat.say("op", "!holdem top").text
    assert "by tournament points: " + " · ".join(rows) in top
    assert "big blinds" not in top
    assert "pot" not in chat.say("op", "!holdem stats").text
    assert chat.games_recorded() == 1
    sit(chat)
    finish_hand(chat, "f")
    assert re.search(
        "by net big blinds.*\n.*by tournament points", chat.say("op", "!holdem top").text
    )


def test_nobody_gains_a_point_by_outlasting_someone_who_was_kicked(chat):
    sit(chat, "tournament")
    finish_hand(chat)
    chat.part("carol", kicked=True)
    assert "gets no loss" in skip_ahead(chat, 66).text
    first, second = play_to_the_end(chat)
    assert f"1. {first} 1 · 2. {second} 0 |" in chat.say("op", "!holdem top").text


def test_a_leaver_gets_no_prize_even_by_outlasting_others(chat):
    sit(chat, "tournament 100", players=5)
    leaver = chat.awaited()
    chat.say(leaver, "!leave")
    assert "wins the tournament" in finish_hand(chat, "!allin").text
    assert chat.chips(leaver) == 900
    assert sum(map(chat.chips, NICKS[:5])) == 5000


def test_a_full_one_takes_nobody_onto_its_list(chat):
    sit(chat, "tournament", players=9)
    assert "is full" in chat.say("judy", "!join").refusal_for("judy")
    finish_hand(chat, "!allin")
    assert "Hand 1" not in skip_ahead(chat, 30).text


def test_the_list_deals_nobody_in_alone_unless_they_ask(chat):
    for asks in (False, True):
        sit(chat, "tournament", players=2)
        chat.say("judy", "!join")
        chat.say("bob", "!leave")
        said = chat.say("judy", "!start") if asks else skip_ahead(chat, 30)
        assert ("Hand 1" in said.text) == asks


def test_computers_make_room_for_the_list_in_the_next_one(chat):
    chat.script("alice !holdem tournament", "alice !aijoin random 7", "alice !start")
    chat.script("bob !join", "carol !join", "dave !join")
    while chat.table().is_under_way:
        chat.say("alice", "!allin") if chat.table().awaited else skip_ahead(chat, 6)
    chat.say("alice", "again")
    table = chat.table()
    assert (table.is_dealt, len(table.seats), len(table.people)) == (True, 9, 4)
