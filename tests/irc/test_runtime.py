"""The parts that need a paced link, with the test as the server."""

import threading

import pytest

from sopel_casino.irc import runtime
from sopel_casino.irc.notes import RECOVERY_SECONDS
from sopel_casino.store.database import Database

FLOODED = "ERROR :Closing link: (bot@test) [Excess Flood]"


def is_slowed(chat):
    return chat.runtime.network.status().slowed_after_flood


def test_catching_up_waits_for_the_server_and_then_for_the_commands_before_its_answer(open_chat):
    chat = open_chat(paced=True)
    network, written, release = chat.runtime.network, [], threading.Event()
    chat.bot.backend.irc_send = written.append
    since = chat.now
    assert not network.has_caught_up(since)
    chat.runtime.drain()
    (probe,) = written
    assert not network.has_caught_up(since)

    chat.runtime.worker.submit("a slow move", release.wait)
    chat.bot.on_message(f":server PONG server :{probe.split()[1].decode()}")
    network.outbox.drain()
    was_early = network.has_caught_up(since)
    release.set()
    chat.runtime.drain()
    assert (was_early, network.has_caught_up(since)) == (False, True)
    assert not network.has_caught_up(since + 1)


@pytest.mark.parametrize(
    "punishment",
    [
        [FLOODED],
        [":*status!znc@znc.in PRIVMSG Casino :Error from server: Closing link [Excess Flood]"],
        [":server KICK #cards Casino :Message flood (trigger is 5 messages in 3 seconds)"],
        [":server 404 Casino #cards :Flooding (Limit is 5 lines per 10 seconds)"],
    ],
)
def test_a_punishment_for_flooding_is_remembered_for_a_month(open_chat, punishment):
    chat = open_chat(paced=True)
    chat.say("alice", "!uno")
    chat.feed(*punishment)
    chat.restart(after=RECOVERY_SECONDS - 1)
    assert is_slowed(chat)
    assert not is_slowed(open_chat(paced=True, core={"port": 7000}))
    chat.restart(after=1)
    assert not is_slowed(chat)


@pytest.mark.parametrize(
    "line",
    [
        "ERROR :Closing link: (bot@test) [Ping timeout]",
        ":op!o@test KICK #cards Casino :not now",
        ":op!o@test KICK #cards alice :flooding",
        ":alice!a@test PRIVMSG Casino :Error from server: Excess Flood",
    ],
)
def test_nothing_else_slows_the_bot(open_chat, line):
    chat = open_chat(paced=True)
    assert chat.say("alice", "!uno")
    chat.feed(line)
    assert not is_slowed(chat)


def test_the_log_says_what_a_kicked_bot_needs(chat, caplog):
    chat.say("alice", "!uno")
    chat.feed(":op!o@test KICK #cards alice :out")
    assert "kicked" not in caplog.text
    chat.feed(":op!o@test KICK #cards Casino :out")
    assert "kicked from #cards, so games there wait. It needs to join again" in caplog.text


def test_a_reload_returns_while_the_database_hangs_and_the_casino_starts_after_it(
    chat, monkeypatch
):
    thawed, begin = threading.Event(), Database._begin
    chat.say("alice", "hello")
    monkeypatch.setattr(runtime, "_PATIENCE_SECONDS", 0.1)
    monkeypatch.setattr(Database, "_begin", lambda *args: thawed.wait(60) and begin(*args))
    chat.bot.on_message(chat.line("alice", "!chips"))
    chat.bot.reload_plugin("casino")
    thawed.set()
    assert "1,000" in chat.say("alice", "!chips").text
