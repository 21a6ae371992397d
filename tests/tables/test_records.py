"""Whose scores and chips are whose, as commands see it."""

import pytest

from tests.support.books import audit


@pytest.mark.parametrize("first_words", ["!unowon", "!daily", "!uno nonsense"])
def test_any_command_of_a_login_takes_its_record_out_of_a_strangers_reach(chat, first_words):
    chat.say("alice", "!daily")
    chat.quit("alice")
    chat.join("ally", account="alice")
    chat.say("ally", first_words)
    chat.join("alice", host="stranger.test")
    chat.say("alice", "!blackjack all")
    assert (chat.chips("ally"), chat.chips("alice")) == (1200, 0)


@pytest.mark.parametrize("names", ["bob ally", "ally bob"])
def test_a_nick_and_an_account_are_joined_under_the_account(chat, names):
    chat.join("ally", account="alice")
    said = chat.script("ally !daily", "bob !daily", f"owner !casino merge {names}")
    assert said.text.startswith("The scores and chips of bob now belong to alice.")
    assert chat.chips("alice") == 2400
    assert audit(chat.engine) == 0


def test_a_name_with_two_records_is_not_guessed(chat):
    chat.join("ally", account="alice")
    chat.script("ally !daily", "alice !daily", "bob !daily")
    chat.quit("alice")
    for words in ("merge alice bob", "grant alice 5"):
        assert "nick:alice" in chat.say("owner", f"!casino {words}").refusal_for("owner")
    chat.say("owner", "!casino merge nick:alice bob")
    assert (chat.chips("ally"), chat.chips("bob")) == (1200, 2400)


def test_a_merge_rewrites_the_published_pages(open_chat, tmp_path, monkeypatch):
    chat = open_chat(web_dir=tmp_path / "web")
    chat.script("op !casino set web on", "alice !daily", "bob !daily")
    refreshed = []
    monkeypatch.setattr(chat.runtime.casino.services.pages._publisher, "refresh", refreshed.append)
    chat.wait(1)
    assert refreshed == []
    assert "now belong" in chat.say("owner", "!casino merge alice bob").text
    chat.wait(1)
    assert refreshed == ["#cards"]
