"""Timeouts, sitting out, lost connections and cards that do not arrive."""

import threading

import pytest

from tests.support.books import audit
from tests.tables.series.support import finish_hand, sit, skip_ahead, stacks


def test_a_timeout_checks_if_that_is_free_and_two_sit_a_player_out(chat):
    sit(chat)
    assert not skip_ahead(chat, 102).public
    assert "bob runs out of time and folds." in skip_ahead(chat, 6).text
    chat.say("carol", "c")
    assert "alice runs out of time and checks." in skip_ahead(chat, 108).text
    chat.say("carol", "c")
    assert "alice sits out until they type !back" in skip_ahead(chat, 48).text
    assert "You are sitting out" in chat.say("alice", "!bet 20").refusal_for("alice")
    finish_hand(chat)
    assert not chat.wait(5).to("alice")
    assert chat.say("alice", "!back").text == "alice is back."
    finish_hand(chat, "f")
    assert chat.wait(5).to("alice")


def test_ten_minutes_out_cash_a_player_out(chat):
    sit(chat)
    chat.script("bob !sitout", "bob f", "carol f")
    chat.now += 590
    assert "cashes out" not in chat.wait(6).text
    finish_hand(chat, "f")
    assert "bob leaves the table. bob cashes out 500 and has 1,000." in chat.wait(5).text
    assert sorted(chat.seated()) == ["alice", "carol"]


def test_a_table_waits_a_minute_for_a_second_player_and_closes(chat):
    sit(chat, players=2)
    assert "I wait 60 s" in chat.script("bob !sitout", "bob f").text
    assert not skip_ahead(chat, 60)
    assert "The table closes" in skip_ahead(chat, 9).text
    assert (chat.chips("alice"), chat.chips("bob")) == (1005, 995)


def test_a_cash_seat_is_held_but_not_dealt_to(chat):
    sit(chat)
    chat.say("bob", "f")
    chat.quit("bob")
    chat.say("carol", "f")
    assert "Blinds: alice 5, carol 10" in chat.wait(5).text
    assert "bob is back" in (chat.join("bob") + chat.wait(1))[-1].text
    finish_hand(chat, "f")
    assert chat.wait(5).to("bob")


def test_a_split_that_takes_everyone_voids_the_hand(chat):
    sit(chat)
    chat.say("bob", "!raise 200")
    for nick in chat.seated():
        chat.quit(nick)
    assert "The hand is void" in skip_ahead(chat, 66).text
    assert [chat.chips(nick) for nick in ("alice", "bob", "carol")] == [1000] * 3


def test_a_tournament_deals_to_someone_again_once_they_have_reconnected(chat):
    sit(chat, "tournament 50")
    chat.script("bob f", "carol f")
    chat.quit("carol")
    assert "carol folds." in chat.wait(5).text
    chat.join("carol")
    chat.wait(1)
    finish_hand(chat, "f")
    assert "Your cards" in chat.wait(5).to("carol").text


def test_a_tournament_blinds_off_whoever_sits_out(open_chat):
    chat = open_chat(holdem_level_hands=1, next_seconds=1)
    sit(chat, "tournament 50", players=2)
    chat.script("bob !sitout", "bob f")
    chat.now += 3600
    for _ in range(40):
        chat.wait(1)
        finish_hand(chat, "!allin")
    assert "bob is knocked out" in chat.heard.text
    assert (chat.chips("alice"), chat.chips("bob")) == (1050, 950)


def test_a_player_whose_cards_are_refused_loses_nothing(chat):
    chat.refuse("carol", 716)
    sit(chat)
    chat.say("bob", "!raise 100")
    assert "The hand is void" in skip_ahead(chat, 66).text
    assert chat.chips("carol") == 1000
    assert stacks(chat) == {"alice": 500, "bob": 500}
    assert audit(chat.engine) == 0


def test_a_c_that_comes_before_its_price_was_sent_does_not_call(chat):
    sit(chat)
    release = threading.Event()
    chat.runtime.worker.submit("a slow job", release.wait)
    chat.bot.on_message(chat.line("bob", "!allin"))
    chat.bot.on_message(chat.line("carol", "c"))
    chat.now += 1
    release.set()
    chat.runtime.drain()
    assert "It costs 495 to stay in" in chat.heard.to("carol")[-1].text
    assert "carol calls 495" in chat.say("carol", "c").text


def test_timeouts_without_a_connection_do_not_sit_a_player_out(chat):
    sit(chat, "tournament", players=2)
    chat.say("bob", "c")
    chat.quit("alice")
    assert skip_ahead(chat, 96).text.count("alice runs out of time and checks") == 2
    finish_hand(chat)
    chat.join("alice")
    assert "Your cards" in chat.wait(5).to("alice").text


@pytest.mark.parametrize("restart", [False, True])
def test_whoever_returns_to_a_tournament_in_mid_hand_plays_that_hand(chat, restart):
    sit(chat, "tournament 50")
    chat.script("bob f", "carol f")
    chat.quit("bob")
    assert not chat.wait(5).to("bob")
    if restart:
        chat.members["#cards"]["bob"] = None
    else:
        chat.join("bob")
    said = chat.restart() if restart else chat.wait(1)
    assert said.to("bob").text.count("Your cards") == 1
    assert "Turn: bob" in chat.script("carol c", "alice c").text


def test_reconnecting_does_not_end_a_chosen_sitout(chat):
    sit(chat, "tournament 50")
    chat.script("bob !sitout", "bob f", "carol f")
    chat.quit("bob")
    chat.wait(5)
    chat.join("bob")
    assert "bob is back" in chat.wait(1).text
    assert "bob checks." in chat.script("carol c", "alice c").text


def test_a_reserve_is_used_by_itself_and_lasts_for_the_table(chat):
    sit(chat, players=2)
    assert "bob has 45 s for a move, and 60 s in reserve." in chat.say("bob", "!time").text
    assert not skip_ahead(chat, 66).public
    chat.say("bob", "!fold")
    chat.wait(5)
    chat.say("alice", "!call")
    assert "60 s in reserve" in chat.say("alice", "!time").text
    assert "and 39 s in reserve" in chat.say("bob", "!time").text
    assert not skip_ahead(chat, 81).public
    assert "bob runs out of time and checks" in skip_ahead(chat, 6).text
