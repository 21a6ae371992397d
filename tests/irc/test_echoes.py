"""On a server without echo-message, Sopel makes up an echo for the plugins that ask for one."""

import pytest
from sopel.plugins.handlers import PyFilePlugin

LISTENER = """
from sopel import plugin

@plugin.{rule}
@plugin.echo
@plugin.thread(False)
def listen(bot, trigger):
    bot.memory.setdefault("heard", []).append(trigger.plain)
"""


def load_listener(chat, folder, rule="rule('.*chips')"):
    path = folder / "listener.py"
    path.write_text(LISTENER.format(rule=rule))
    listener = PyFilePlugin(str(path))
    listener.load()
    listener.register(chat.bot)


@pytest.mark.parametrize("rule", ["search('has 1,000')", "command('has')"])
def test_a_plugin_hears_the_casino_from_the_moment_it_is_loaded(open_chat, tmp_path, rule):
    chat = open_chat(core={"prefix": r"alice\s"})
    assert "has 1,000" in chat.say("alice", "!chips").text
    load_listener(chat, tmp_path, rule)
    chat.say("alice", "!chips")
    assert chat.bot.memory["heard"] == ["alice has 1,000 chips."]


def test_the_made_up_echo_confirms_nothing(open_chat, tmp_path):
    chat = open_chat(paced=True)
    load_listener(chat, tmp_path)
    chat.say("alice", "!chips")
    assert "alice has 1,000 chips." in chat.bot.memory["heard"]
    assert chat.runtime.network.status().backlog == 1
