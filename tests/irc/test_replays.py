from datetime import datetime, timezone

import pytest

from tests.support.chat import CHANNEL

GIVE = "PRIVMSG Casino :!casino grant op 5"
HOUR = 3600


def dated(seconds):
    return f"@time={datetime.fromtimestamp(seconds, timezone.utc):%Y-%m-%dT%H:%M:%S}.000Z"


@pytest.mark.parametrize("skew", [-HOUR, 0, HOUR])
def test_a_line_from_before_the_connection_does_not_run_whatever_the_servers_clock(chat, skew):
    chat.say("op", "!daily")
    start, owner = chat.now + skew, chat.source("owner")
    chat.feed(f"{dated(start)} :server CAP Casino ACK :server-time")
    chat.feed(f"{dated(start - 50 * HOUR)} :server 001 Casino :Welcome, as stored by a bouncer")
    assert not chat.feed(f"{dated(start - 5)} {owner} {GIVE}")
    chat.now += 300  # a line that is merely late is not a replay
    assert chat.feed(f"{dated(start + 1)} {owner} {GIVE}")
    assert chat.chips("op") == 1205


def test_without_any_word_of_the_servers_clock_the_bots_own_decides(chat):
    assert not chat.feed(f"{dated(chat.now - 60)} {chat.source('owner')} {GIVE}")
    assert chat.feed(f"{dated(chat.now + 1)} {chat.source('owner')} {GIVE}")


@pytest.mark.parametrize("target", ["Casino", CHANNEL])
def test_a_line_in_a_batch_does_not_run(chat, target):
    line = chat.line("alice", "!chips", target)
    assert not chat.feed(f":znc BATCH +1 znc.in/playback {target}", f"@batch=1 {line}")
    assert chat.feed(":znc BATCH -1", line)
