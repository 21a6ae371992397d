"""What is remembered about names follows the server when it changes its rules."""

import pytest

from sopel_casino import plugin
from sopel_casino.store import preferences
from sopel_casino.store.names import widest_fold
from tests.support.chat import CHANNEL


def test_names_fold_by_the_rules_that_the_server_last_named(chat):
    fold = chat.runtime.network.fold
    assert fold("[Pip]") == "{pip}"
    chat.feed(":server 005 Casino CASEMAPPING=ascii :are supported by this server")
    assert fold("[Pip]") == "[pip]"


def test_a_member_is_found_in_any_spelling(chat):
    chat.feed(f":[Pip]!pip@host JOIN {CHANNEL}")
    assert chat.runtime.network.by_nick(CHANNEL.upper(), "{PIP}").nick == "[Pip]"


def test_lines_get_shorter_when_the_bots_host_gets_longer(chat):
    room, me = chat.runtime.network.link.capacity, chat.bot.users[chat.bot.nick]
    me.user, me.host = "bot", "h" * 40
    before = room(CHANNEL)
    me.host = "h" * 60
    assert room(CHANNEL) == before - 20


@pytest.mark.parametrize("rules", ["CASEMAPPING=ascii UTF8MAPPING=rfc8265", "CASEMAPPING=precis"])
def test_where_case_folds_beyond_ascii_both_spellings_are_one_player(chat, rules):
    chat.feed(f":server 005 Casino {rules} :are supported by this server")
    chat.say("Émile", "!daily")
    chat.quit("Émile")
    assert "émile has 1,200" in chat.say("émile", "!chips").text


def test_on_ngircd_channels_that_differ_in_brackets_have_a_table_each(chat):
    chat.feed(":server 005 Casino CASEMAPPING=ascii :are supported on this server")
    chat.bot_joins("#a[b]", "#a{b}")
    for nick, channel in (("ann", "#a[b]"), ("bob", "#a{b}")):
        assert {line.target for line in chat.say(nick, "!uno", channel).public} == {channel}
    assert (chat.seated("#a[b]"), chat.seated("#a{b}")) == (["ann"], ["bob"])
    chat.feed(":server MODE #a{b} +o ann")
    assert "turns" not in chat.say("ann", "!casino off", "#a[b]").text
    plugin.shutdown(chat.bot)
    plugin.setup(chat.bot)
    members = chat.runtime.network.members
    assert [{p.nick for p in members(name)} for name in ("#a[b]", "#a{b}")] == [
        {"op", "ann"},
        {"op", "bob"},
    ]
    assert (chat.seated("#a[b]"), chat.seated("#a{b}")) == (["ann"], ["bob"])


@pytest.mark.parametrize(("first", "second"), [("#a[b]", "#a{b}"), ("#é", "#É")])
def test_twin_channels_have_their_own_settings_bans_and_boards(chat, first, second):
    ascii_rules = ":server 005 Casino CASEMAPPING=ascii :are supported on this server"
    with chat.engine.begin() as connection:  # as 1.1 stored it
        preferences.write(connection, widest_fold(first), "min_bet", "20")
    chat.feed(ascii_rules)
    chat.bot_joins(first, second)
    chat.script("ann hi", "op !casino ban ann", "op !poker off", channel=second)
    chat.script("bob !blackjack 10", "bob !start", "bob stand", channel=second)
    chat.stop()
    chat.start(join=False)
    chat.feed(ascii_rules)
    chat.bot_joins(second, first)
    assert "from 20" in chat.say("ann", "!poker 10", first).text
    assert not chat.script("ann !blackjack", "bob !poker", channel=second)
    assert "bob" not in chat.say("op", "!blackjack top", first).text
    assert "bob" in chat.say("op", "!blackjack top", second).public.to(second).text
    assert "bob" in chat.say("bob", f"!blackjack top {second}", "Casino").text
    assert "bob" not in chat.say("ann", f"!blackjack top {first},2", "Casino").text


def test_where_brackets_fold_both_spellings_are_one_channel(chat):
    chat.bot_joins("#a[b]")
    chat.script("op !casino set min_bet 20", channel="#a[b]")
    del chat.members["#a[b]"]
    chat.restart()
    assert "from 20" in chat.say("ann", "!poker 10", "#a{b}").text


@pytest.mark.parametrize(
    ("numeric", "advice"), [(404, "can give me voice."), (477, "can give me an account.")]
)
def test_players_hear_what_would_let_the_bot_speak(chat, numeric, advice):
    chat.script("alice !uno", "bob jo", "alice !start")
    chat.refuse(CHANNEL, numeric)
    mover = chat.awaited()
    told = chat.say(mover, "dr") + chat.say(mover, "pa") + chat.wait(2)
    told += chat.say(chat.awaited(), "dr")
    waits = [line.text for line in told if "the game waits" in line.text]
    assert len(waits) > 1
    assert all(line.endswith(advice) for line in waits)
