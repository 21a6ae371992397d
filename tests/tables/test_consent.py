"""Odd sequences in which a stake could be taken that its owner did not mean."""

import pytest

from tests.support.books import audit
from tests.tables.moves import BOT


def dealt(chat, opener="!blackjack 10"):
    chat.script(f"alice {opener}", "alice !start")
    assert chat.table().is_dealt


def stakes(chat):
    audit(chat.engine)
    table = chat.table()
    return [(seat.nick, seat.stake) for seat in table.seats] if table else []


def test_again_does_not_buy_a_seat_at_someone_elses_game(chat):
    dealt(chat, "!blackjack")
    chat.script("alice !stand", "bob !blackjack duel 500")
    assert "500" in chat.say("alice", "!again").refusal_for("alice")
    assert chat.chips("alice") == 1000


def test_a_new_nick_gets_no_second_place_on_the_list(chat):
    dealt(chat)
    chat.say("bob", "!join 20")
    chat.rename("bob", "robert")
    chat.script("robert !join 30", "alice !stand")
    assert stakes(chat) == [("robert", 30)]


def test_two_records_that_were_merged_get_one_seat(chat):
    dealt(chat)
    chat.script("alice !auto", "bob !join 20", "owner !casino merge bob alice", "alice !stand")
    assert stakes(chat) == [("alice", 10)]


def test_a_bet_that_was_taken_back_is_not_repeated(chat):
    dealt(chat)
    chat.script("alice !bet 300", "alice !auto off", "alice !stand", "alice again")
    assert stakes(chat) == [("alice", 10)]


@pytest.mark.parametrize(("down", "expected"), [(60, [("carol", 500)]), (80_000, [])])
def test_a_place_on_the_list_does_not_outlast_a_long_break(chat, down, expected):
    dealt(chat)
    chat.say("carol", "!join 500")
    chat.restart(after=down)
    assert "Chips: alice" in chat.say("alice", "!stand").text
    assert stakes(chat) == expected


def test_a_private_table_goes_on_when_the_bot_loses_one_of_two_shared_channels(chat):
    chat.join("alice")
    chat.join("alice", "#other")
    assert "Turn: alice" in chat.say("alice", "!blackjack 10", BOT).text
    (live,) = chat.runtime.casino.tables
    chat.feed(f"{chat.source('op')} KICK {live.table.channel} {BOT} :out")
    chat.wait(2)
    assert "Chips: alice" in chat.say("alice", "!stand", BOT).text
