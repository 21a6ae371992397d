"""Tables that 1.1 saved with what it knew of kicks, modes, pauses, votes and `!auto`.

`op`, alice and bob play UNO, for 20 each except in #vote.
"""

import pytest

from tests.support.books import audit
from tests.support.releases import install
from tests.tables.series.support import skip_ahead


@pytest.fixture
def chat(tmp_path, open_chat):
    install("1.1-exits.sql", tmp_path)
    chat = open_chat()
    for nick in ("alice", "bob"):
        chat.join(nick, account=nick)
    yield chat
    audit(chat.engine)


def enter(chat, channel, nicks=("op", "alice", "bob")):
    chat.members[channel] = dict.fromkeys(nicks)
    return chat.bot_joins(channel)


@pytest.mark.parametrize("channel", ["#kicked", "#blocked"])
def test_with_everyone_back_the_game_is_played_out(chat, channel):
    assert "Pot: 60 to" in chat.play_out(enter(chat, channel), channel).text


def test_a_kick_is_still_the_kickers_loss(chat):
    before = [chat.chips(nick) for nick in ("op", "alice", "bob")]
    enter(chat, "#kicked", ("op", "alice"))
    assert "op has kicked bob" in skip_ahead(chat, 63).text
    assert [chat.chips(nick) for nick in ("op", "alice", "bob")] == [
        before[0],
        before[1] + 20,
        before[2] + 20,
    ]


def test_a_pause_keeps_its_leaver_and_is_not_had_twice(chat):
    enter(chat, "#paused")
    said = chat.say("op", "!upause", "#paused")
    assert chat.seated("#paused") == ["op", "alice"]
    assert "one pause" in chat.say("op", "!upause", "#paused").text
    assert "Pot: 60 to" in chat.play_out(said, "#paused").text


def test_a_vote_to_stop_stands(chat):
    enter(chat, "#vote")
    assert "bob stops the game" in chat.say("bob", "!stop", "#vote").text


def test_the_next_bet_stands(chat):
    enter(chat, "#auto")
    chat.say("alice", "!stand", "#auto")
    (seat,) = chat.table("#auto").seats
    assert (seat.stake, seat.auto.hands) == (30, 2)
