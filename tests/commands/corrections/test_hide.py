import pytest

from sopel_casino.games.holdem.phh.reading import read
from sopel_casino.scoreboard import export
from sopel_casino.scoreboard.page import render
from sopel_casino.scoreboard.report import gather
from sopel_casino.store.database import Database
from tests.commands.corrections.support import holds, load_first_release
from tests.scoreboard.club import UTC, Club
from tests.tables.series.support import finish_hand, sit, written_hands


@pytest.fixture
def club(chat):
    club = Club(Database(chat.engine), channel="#cards", now="2026-03-10 11:00")
    club.beat("carol", "bob", 60)
    club.beat("bob", "carol", 70)
    club.beat("alice", "bob", 200)
    chat.script("alice !daily", "bob !daily")
    return club


def everything_public(chat):
    report = gather(Database(chat.engine), UTC, "#cards", chat.now)
    asked = ("!utop", "!unotop10", "!unorecords", "!unostats", "!unorow", "!rich", "!holdem top")
    said = [chat.say("op", question).text for question in asked]
    files = (export.as_csv(report), export.as_json(report), render(report))
    return "\n".join([*said, *files, *written_hands(chat.engine)])


def test_a_hidden_record_is_nowhere_and_comes_back_whole(chat, club):
    sit(chat, players=2)
    finish_hand(chat, "f")
    before = everything_public(chat)
    assert "Only an admin" in chat.say("op", "!casino hide alice").text
    assert "now hidden" in chat.say("owner", "!casino hide ALICE").public.text
    assert not holds(everything_public(chat), "alice")
    assert "1. bob 70 · 2. carol 60 |" in chat.say("op", "!utop").text
    assert "bob, 70 points" in chat.say("op", "!unohigh").text
    assert sorted(read(written_hands(chat.engine)[0]).names) == ["bob", "p1"]
    for question in ("!stats", "!ustats", "!unowon", "!uscore", "!unorank"):
        assert chat.say("op", f"{question} alice").text == "The scores of alice are hidden."
    assert "hidden already" in chat.say("owner", "!casino hide alice").text
    assert "back on the boards" in chat.say("owner", "!casino unhide alice").text
    assert everything_public(chat) == before


def test_records_are_news_only_among_those_who_are_shown(chat, club):
    chat.say("alice", "!casino me hide")
    assert club.beat("alice", "bob", 300) == []
    assert "highest score, 90 points (was bob, 70 points)" in club.beat("carol", "bob", 90)[0]
    chat.say("alice", "!casino me hide off")
    assert "alice, 300 points" in chat.say("op", "!unohigh").text


def test_neither_undoes_the_others_hiding(chat, club):
    def is_shown():
        return "alice" in chat.say("op", "!utop").text

    chat.say("owner", "!casino hide alice")
    assert "only an admin" in chat.say("alice", "!casino me unhide").refusal_for("alice")
    assert not is_shown()
    chat.say("alice", "!casino me hide")
    assert "has chosen to be hidden" in chat.say("owner", "!casino unhide alice").text
    assert not is_shown()
    assert "are on the boards" in chat.say("alice", "!casino me unhide").text
    assert is_shown()


def test_the_runner_up_is_found_among_the_first_releases_scores(tmp_path, open_chat):
    load_first_release(tmp_path)
    chat = open_chat()
    club = Club(Database(chat.engine), channel="#cards", now="2026-03-10 13:00")
    club.beat("alice", "bob", 500)
    chat.say("owner", "!casino hide alice")
    assert "bob, 85 points" in chat.say("op", "!unohigh").text


def test_a_players_settings_say_whether_they_are_hidden(chat):
    assert chat.say("alice", "!casino me").text.endswith("hide keeps you off the boards.")
    assert chat.script("alice !casino me hide", "alice !casino me").text.endswith("them again.")
    assert "An admin has" in chat.script("owner !casino hide alice", "alice !casino me").text


def test_a_stranger_under_the_nick_cannot_show_a_hidden_record(chat):
    chat.script("ann !daily", "ann !casino me hide")
    chat.quit("ann")
    chat.join("ann", host="stranger.example")
    assert "another address" in chat.say("ann", "!casino me unhide").refusal_for("ann")
    assert "are hidden" in chat.say("op", "!chips ann").text
