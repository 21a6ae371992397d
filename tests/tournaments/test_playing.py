"""Tournaments of several tables, as their players and their channel read them."""

import re

import pytest

from tests.support.books import audit
from tests.tables.series.support import skip_ahead
from tests.tournaments.support import (
    NICKS,
    begin,
    champion,
    finish,
    heats,
    play_until,
    sign_up,
    step,
    tables,
)


@pytest.fixture
def chat(open_chat):
    return open_chat(hand_size=2, holdem_level_hands=1)


def until_said(chat, text):
    return play_until(chat, lambda: text in chat.heard.public.text)


def test_twelve_play_three_quiet_rounds_and_a_final_in_the_channel(chat):
    begin(chat, "uno 100", 12)
    assert [len(heat.people) for heat in heats(chat)] == [4, 4, 4]
    until_said(chat, "Round 2")
    asked = chat.say("ala", "!tournament")
    assert "Round 2 of 3: 3 tables are playing. Standings: " in asked.public.text
    assert re.search(r"You are in place \d+ of 12, with .*Your table: .*ala", asked.to("ala").text)
    chat.restart()
    until_said(chat, "The final:")
    before = chat.heard.public
    assert len(before) <= 20
    assert "plays" not in before.text
    standings = re.findall(r"(\w+) (\d+)", before[-1].text.partition(" | ")[0])
    assert sum(int(points) for _nick, points in standings) >= 3 * 3 * 24
    finalists = [nick for nick, _points in standings[:4]]
    assert chat.seated() == finalists
    assert "in place 12." in chat.heard.to(standings[-1][0])[-1].text

    final = finish(chat)
    order = re.findall(r"(\w+) \d+", final.text.partition("after 3 of 3 hands: ")[2])[:4]
    assert champion(final) == order[0]
    assert [chat.chips(nick) - 900 for nick in order] == [480, 300, 240, 180]
    assert (chat.games_recorded(), audit(chat.engine)) == (1, 0)
    assert chat.record(order[0]) == (1, 1, 0)


def test_holdem_grows_past_one_table_by_itself(chat):
    chat.script("ala !holdem tournament 100", *(f"{nick} !join" for nick in NICKS[1:20]))
    assert "20 players are at 3 tables" in chat.say("ala", "!start").public.text
    assert sorted(len(heat.people) for heat in heats(chat)) == [6, 7, 7]
    until_said(chat, "at 2 tables")
    chat.restart()
    said = finish(chat)
    assert chat.chips(champion(said)) == 900 + 700
    told = re.findall(r"(\w+) is knocked out in place (\d+)", chat.heard.text)
    assert sorted(int(place) for _nick, place in set(told)) == list(range(2, 21))
    assert all(
        f"{nick} is knocked out" in chat.heard.to(nick).text for nick, p in told if int(p) > 9
    )
    assert (chat.games_recorded(), audit(chat.engine)) == (1, 0)


def test_entries_are_open_for_two_minutes_and_can_be_taken_back(chat):
    assert "2 min" in chat.say("ala", "!uno tournament 50").text
    chat.script("alb !enter", "alc !tournament uno", "ald jo", "alb !withdraw")
    assert (chat.seated(), chat.chips("alb")) == (["ala", "alc", "ald"], 1000)
    assert "people only" in chat.say("ala", "!aijoin").refusal_for("ala")
    assert "not enough" in chat.say("ala", "!start").refusal_for("ala")
    assert not skip_ahead(chat, 115)
    assert "Not enough players" in skip_ahead(chat, 9).text
    assert chat.chips("ala") == 1000


def test_computers_play_only_at_one_table(chat):
    sign_up(chat, "holdem", 9)
    assert "fits one table" in chat.say("ala", "!aijoin").refusal_for("ala")
    assert "Hand 1" in chat.script("alb !withdraw", "ala !aijoin").text


def test_an_idler_holds_up_one_round_for_two_short_turns_and_a_leaver_gets_nothing(chat):
    begin(chat, "uno 100", 5)
    chat.say("ala", "!leave")
    idler, began = "alb", chat.now
    play_until(chat, lambda: "Round 2" in chat.heard.public.text, idle=[idler])
    assert chat.now - began <= 2 * 45 + 20
    play_until(chat, lambda: not tables(chat), idle=[idler])
    assert chat.chips("ala") == chat.chips(idler) == 900
    assert audit(chat.engine) == 0


@pytest.mark.parametrize(("game", "players"), [("uno", 6), ("holdem", 10)])
class TestWaysToEnd:
    def test_a_walkover_takes_the_pot_and_no_title(self, chat, game, players):
        begin(chat, f"{game} 100", players)
        chat.script(*(f"{nick} !leave" for nick in NICKS[1:players]))
        finish(chat)
        assert "has no winner. | Pot: " in chat.heard.public[-1].text
        assert chat.chips("ala") == 900 + 100 * players
        assert "Nobody has won" in chat.say("op", "!champions").text

    def test_only_an_operator_cancels_it_and_entries_go_back(self, chat, game, players):
        begin(chat, f"{game} 100", players)
        assert "part of a tournament" in chat.say("ala", "!stop").refusal_for("ala")
        assert "Only an operator" in chat.say("ala", "!tournament cancel").refusal_for("ala")
        assert "has begun" in chat.say("zed", "!enter").refusal_for("zed")
        assert "has begun" in chat.say("ala", "!withdraw").refusal_for("ala")
        assert f"with {players} players" in chat.say("zed", "!tables").text
        chat.script("alb !leave", "op !tournament cancel")
        assert not tables(chat)
        assert [chat.chips(nick) for nick in NICKS[:3]] == [1000, 900, 1000]
        assert audit(chat.engine) == 100

    def test_off_ends_it_after_the_running_hands(self, chat, game, players):
        begin(chat, f"{game} 100", players)
        chat.say("op", f"!{game} off")
        assert all(heat.is_dealt for heat in heats(chat))
        said = finish(chat)
        assert "switched off" in said.public.text
        assert not re.search("I deal|Hand 2|wins the tournament", said.text)
        assert audit(chat.engine) == 0

    def test_it_ends_when_nobody_moves(self, chat, game, players):
        begin(chat, f"{game} 100", players)
        for nick in NICKS[:players]:
            chat.quit(nick)
        finish(chat)
        assert "wins the tournament" not in chat.heard.text
        assert [chat.chips(nick) for nick in NICKS[:players]] == [1000] * players

    def test_someone_who_is_kicked_has_their_entry_back(self, chat, game, players):
        begin(chat, f"{game} 100", players)
        chat.part("ala", kicked=True)
        assert champion(finish(chat))
        assert (chat.chips("ala"), audit(chat.engine)) == (1000, 0)

    def test_a_kicker_forfeits_even_from_another_table(self, chat, game, players):
        sign_up(chat, f"{game} 100", players)
        chat.script("op !enter", "op !start")
        victim = (
            next(h for h in heats(chat) if all(s.nick != "op" for s in h.people)).people[0].nick
        )
        chat.part(victim, kicked=True)
        skip_ahead(chat, 66)
        assert f"op has kicked {victim}, and forfeits" in chat.heard.to("op").text
        finish(chat)
        assert (chat.chips(victim), chat.chips("op")) == (1000, 900)

    def test_a_table_that_is_lost_refunds_everyone(self, chat, game, players):
        begin(chat, f"{game} 100", players)
        with chat.engine.begin() as connection:
            connection.exec_driver_sql(
                "DELETE FROM casino_tables WHERE id = ?", (heats(chat)[0].id,)
            )
        chat.restart()
        assert "is lost" in chat.heard.public.text
        assert (tables(chat), chat.chips("ala"), audit(chat.engine)) == ([], 1000, 0)


def test_an_onlooker_cannot_stop_a_free_one_whose_tables_are_moving(chat):
    begin(chat, "uno", 8)
    for _ in range(7):
        skip_ahead(chat, 30)
        step(chat)
    chat.say("zed", "!stop")
    assert tables(chat)


@pytest.mark.parametrize("typed", ["!again", "!auto"])
def test_nobody_is_promised_a_next_game_after_a_tournament(chat, typed):
    begin(chat, "uno 100", 4)
    assert "hands follow by themselves" in chat.say("ala", typed).refusal_for("ala")
