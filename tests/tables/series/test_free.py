"""Free tables, in a channel and in private."""

import pytest

from tests.tables.series.support import (
    finish_hand,
    on_tables,
    sit,
    skip_ahead,
    stacks,
    written_hands,
)


def test_a_free_table_touches_no_wallet_and_refills_an_empty_stack(chat):
    sit(chat, "")
    assert chat.say("bob", "!hint").refusal_for("bob").startswith("Hint: ")
    assert "carol takes a fresh 1,000." in finish_hand(chat, "!allin").text
    assert stacks(chat) == {"alice": 1000, "bob": 3000, "carol": 1000}
    assert on_tables(chat.engine) == 0
    chat.say("bob", "!leave")
    assert chat.chips("bob") == 1000


def test_a_lone_player_gets_the_computer_and_may_hurry_the_next_hand(chat):
    sit(chat, "", players=1)
    assert stacks(chat) == {"alice": 1000, "Ada": 1000}
    finish_hand(chat, "f")
    assert "Hand 2" in chat.say("alice", "!start").text
    assert "The table closes" in chat.say("alice", "!leave").text


def test_a_private_table_says_nothing_in_the_channel_and_keeps_no_history(chat):
    assert "Hand 1" in chat.say("alice", "!holdem", "Casino").text
    chat.say("alice", "!sitout", "Casino")
    assert chat.say("alice", "f", "Casino").text.endswith("I wait 60 s for !back.")
    chat.restart()
    chat.say("alice", "!back", "Casino")
    assert "Hand 2" in chat.wait(5).text
    assert "The table closes." in skip_ahead(chat, 606).text
    assert (chat.heard.public, written_hands(chat.engine)) == ([], [])
    assert "for a channel" in chat.say("alice", "!holdem 500", "Casino").text


@pytest.mark.parametrize("between_hands", [False, True])
def test_computers_make_room_at_a_full_table(chat, between_hands):
    chat.script("alice !holdem", "alice !aijoin simple 8")
    if between_hands:
        finish_hand(chat, "f")
    assert "Hal makes room." in chat.say("bob", "!join").public.text
    assert "Gus makes room." in chat.say("carol", "!join").public.text
    chat.restart()
    finish_hand(chat, "f")
    assert "Your cards" in chat.wait(5).to("carol").text
    assert len(chat.table().seats) == len(stacks(chat)) == 9
    assert not {"Gus", "Hal"} & set(stacks(chat))


def test_nine_people_fill_a_table(chat):
    sit(chat, "", players=9)
    assert "All 9 seats are taken" in chat.say("judy", "!join").refusal_for("judy")
