"""A quiet table's players can follow it from their private lines alone."""

import re

import pytest

from sopel_casino.tables.table import Volume
from tests.support.chat import CHANNEL, Lines


def deal(chat, opener, volume=Volume.QUIET):
    chat.script(f"alice {opener}", "bob !join", "carol !join")
    casino = chat.runtime.casino
    with casino.committer.commit() as commit:
        commit.change(casino.tables.find(CHANNEL)).table.volume = volume
    return chat.say("alice", "!start")


@pytest.mark.parametrize(("volume", "public"), [(Volume.QUIET, 2), (Volume.SILENT, 0)])
def test_the_channel_hears_at_most_the_start_and_the_result(open_chat, volume, public):
    chat = open_chat(hand_size=3)
    heard = chat.play_out(deal(chat, "!uno", volume))
    assert len(heard.public) == public
    for nick in ("alice", "bob", "carol"):
        assert " wins with " in heard.to(nick)[-1].text
    chat.restart()
    assert "missed" not in chat.wait(2).text


def test_each_player_reads_every_card_that_the_channel_would_have(open_chat):
    def plays(lines):
        return re.findall(r"\w+ (?:draws, then )?plays \[\w+\]", lines.text)

    loud, quiet = (open_chat(name=name, hand_size=3) for name in ("loud", "quiet"))
    expected = plays(loud.play_out(deal(loud, "!uno", Volume.ALOUD)).public)
    heard = quiet.play_out(deal(quiet, "!uno"))
    assert len(expected) > 5
    for nick in ("alice", "bob", "carol"):
        assert plays(heard.to(nick)) == expected


def test_the_story_outlasts_a_restart(chat):
    deal(chat, "!holdem")
    first = chat.awaited()
    chat.say(first, "!call")
    second = chat.awaited()
    lines = chat.restart()
    assert not lines.public
    assert f"{first} calls" in lines.to(second).text
    assert "to call" in lines.to(second).text.lower()


def test_a_question_is_answered_in_private_and_a_vote_reaches_everyone(chat):
    deal(chat, "!uno")
    assert "Turn:" in chat.say("bob", "!status").refusal_for("bob")
    assert {line.target for line in chat.say("bob", "!stop")} == {"alice", "bob", "carol"}


def test_a_move_ahead_of_ones_turn_loses_none_of_the_story(chat):
    deal(chat, "!holdem")
    first = chat.awaited()
    chat.say(first, "!call")
    second = chat.awaited()
    (third,) = set(chat.seated()) - {first, second}
    heard = Lines(chat.say(third, "!check/fold") + chat.say(second, "!raise 40"))
    assert f"{first} calls" in heard.to(third).text
