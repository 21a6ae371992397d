"""What is remembered about names follows the server when it changes its rules."""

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
    room, me = chat.runtime.network.link.room, chat.bot.users[chat.bot.nick]
    me.user, me.host = "bot", "h" * 40
    before = room(CHANNEL)
    me.host = "h" * 60
    assert room(CHANNEL) == before - 20
