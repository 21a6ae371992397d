"""`!join` at a table that is resting after a hand."""

import pytest

from tests.support.books import audit


def play(chat, opener, *others):
    lines = chat.script(f"alice {opener}", *(f"{nick} jo" for nick in others), "alice !start")
    chat.play_out(lines)


@pytest.mark.parametrize("typed", ["!join", "jo", "join", "!join 20"])
def test_a_newcomer_opens_the_next_lobby_at_the_tables_price(chat, typed):
    play(chat, "!blackjack duel 20", "bob")
    assert "carol is in for 20 chips" in chat.say("carol", typed).text
    chat.script("alice again", "bob !leave")
    assert chat.table().is_dealt
    assert chat.seated() == ["carol", "alice"]
    audit(chat.engine)


def test_another_amount_than_the_price_stakes_nothing(chat):
    play(chat, "!blackjack duel 20", "bob")
    assert "20" in chat.say("carol", "!join 50").refusal_for("carol")
    assert (chat.table(), chat.chips("carol")) == (None, 1000)


@pytest.mark.parametrize(("typed", "stake"), [("!join", 0), ("!join 30", 30)])
def test_against_the_dealer_it_bets_only_what_it_names(chat, typed, stake):
    play(chat, "!blackjack 50", "bob")
    chat.say("alice", typed)
    assert [(seat.nick, seat.stake) for seat in chat.table().seats] == [("alice", stake)]


def test_once_the_table_has_closed_it_is_silent(chat):
    play(chat, "!blackjack", "bob")
    chat.wait(121)
    assert not chat.say("carol", "jo")
