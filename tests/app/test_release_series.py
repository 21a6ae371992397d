"""What release 1.1 stores that 1.0 did not, from its database and from its dump."""

import pytest

from tests.support.books import audit
from tests.support.releases import install
from tests.tables.series.support import finish_hand, skip_ahead, stacks

PEOPLE = ("carol", "dave", "erin")


@pytest.fixture(params=["1.1.sql", "1.1.dump"])
def chat(request, tmp_path, open_chat):
    install(request.param, tmp_path)
    chat = open_chat()
    for nick in PEOPLE:
        chat.join(nick, account=nick)
    yield chat
    audit(chat.engine)


def enter(chat, channel):
    chat.members[channel] = dict.fromkeys(("op", *PEOPLE))
    return chat.bot_joins(channel)


def test_imports_corrections_bans_and_languages_hold(chat):
    assert "1. wren 1,260" in chat.say("op", "!utop alltime").text
    assert chat.record("carol") == (1, 0, 1)
    assert "Game 3 is void" in chat.say("owner", "!casino games").text
    assert "hidden" in chat.say("op", "!stats erin").text
    assert "mallory" in chat.say("op", "!casino bans").text
    enter(chat, "#karten")
    assert "language de*" in chat.say("op", "!casino rules", "#karten").text
    assert "fr, par notice" in chat.say("erin", "!casino me", "#karten").text


def test_stacks_go_on_from_the_middle_of_a_hand_and_from_between_two(chat):
    assert "Stacks: dave 280 (bet 10), carol 280 (bet 30)" in chat.say("dave", "!stacks").text
    finish_hand(chat, "!fold")
    assert stacks(chat) == {"carol": 320, "dave": 280}

    assert "Stacks: dave 1,490, carol 1,510" in enter(chat, "#tournament").text
    assert "Hand 2" in skip_ahead(chat, 6).to("#tournament").text
    assert "Pot: 80 to dave" in chat.say("carol", "!leave", "#tournament").text


def test_a_match_ends_and_its_waiting_list_is_seated(chat):
    enter(chat, "#match")
    result = chat.say("dave", "!leave", "#match").text
    assert "The match has no winner" in result
    assert "Pot: 50 to carol" in result
    assert chat.seated("#match") == ["erin"]


def test_auto_and_a_private_table_play_on(chat):
    enter(chat, "#auto")
    assert "Next hand in 5 s, with carol" in chat.say("carol", "stand", "#auto").text
    assert "dave loses 15 chips" in chat.say("dave", "stand", "Casino").text
