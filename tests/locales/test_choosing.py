import re

import pytest

from sopel_casino.locales.languages import named


@pytest.fixture(autouse=True)
def two_more(own_languages):
    own_languages.add_pseudo("de")
    own_languages.add_pseudo("fr", lambda english: f"«{english}»")


def language_of(lines):
    (language,) = {
        "fr" if "«" in line.text else "de" if re.search("[ж-я]", line.text) else "en"
        for line in lines
    }
    return language


@pytest.mark.parametrize(
    ("language", "spellings"),
    [
        ("de", "de DE Deutsch deutsch de_DE de-at de_DE.UTF-8 German allemand"),
        ("fr", "fr Français francais FRENCH französisch franzosisch fr_CA"),
        ("en", "en en_US English englisch"),
        (None, "klingon d deu ../de . _ it"),
    ],
)
def test_a_language_is_named_as_people_type_it(language, spellings):
    assert {named(word) for word in spellings.split()} == {language}


def test_two_channels_and_a_player_each_have_their_own(open_chat):
    chat = open_chat(language="Deutsch")
    assert language_of(chat.say("owner", "!casino set language en", "#english")) == "en"
    assert language_of(chat.say("bob", "!casino me language FR")) == "fr"
    for channel, spoken in (("#cards", "de"), ("#english", "en")):
        dealt = chat.script("alice !uno", "bob jo", "alice !start", channel=channel)
        assert [language_of(dealt.to(to)) for to in (channel, "alice", "bob")] == [spoken] * 2 + [
            "fr"
        ]
    assert language_of(chat.say("bob", "!casino me language off")) == "de"


def test_a_change_reaches_the_game_in_progress_and_outlasts_a_restart(chat):
    chat.script("alice !uno", "bob jo", "alice !start")
    assert language_of(chat.say("op", "!casino set language de")) == "de"
    assert language_of(chat.say(chat.awaited(), "dr")) == "de"
    assert language_of(chat.restart()) == "de"
    assert language_of(chat.say("op", "!casino unset language")) == "en"


def test_a_saved_result_is_told_in_each_readers_language(chat):
    chat.play_out(chat.script("alice !uno", "bob jo", "alice !start"))
    chat.script("op !casino set language de", "bob !casino me language fr")
    assert "wins" not in chat.say("alice", "!last").text
    assert "«bob" in chat.say("bob", "!last").text or "«alice" in chat.say("bob", "!last").text


def test_in_private_one_reads_the_language_of_ones_channels(chat):
    chat.script("op !casino set language de", "alice !chips")
    assert language_of(chat.say("alice", "!blackjack 10", "Casino")) == "de"
    chat.join("alice", "#english")
    assert language_of(chat.say("alice", "!chips", "Casino")) == "en"


def test_an_unknown_language_is_refused(chat):
    assert "en, de or fr" in chat.say("bob", "!casino me language xx").refusal_for("bob")
    assert 'not "xx"' in chat.say("op", "!casino set language xx").refusal_for("op")
