"""A connection that ends without a reason may have ended for flooding."""

import pytest

from sopel_casino.core.messages import Message
from sopel_casino.irc.notes import GUESS_SECONDS, RECOVERY_SECONDS
from tests.support.chat import CHANNEL


@pytest.fixture
def chat(open_chat):
    return open_chat(paced=True)


def write_unanswered(chat, lines):
    chat.now += 60
    written = []
    chat.bot.backend.irc_send = written.append
    with chat.runtime.network.outbox.changing() as courier:
        courier.backlog.announce(CHANNEL, [Message("move")] * lines, True, chat.now)
    chat.runtime.drain()
    assert sum(b"move" in line for line in written) == lines


def is_slowed(chat):
    chat.wait(1)
    return chat.runtime.network.status().slowed_after_flood


@pytest.mark.parametrize(
    ("error", "lasts"), [("", GUESS_SECONDS), ("ERROR :Excess Flood", RECOVERY_SECONDS)]
)
def test_lost_in_a_rush_it_slows_the_casino_for_a_while(chat, error, lasts):
    write_unanswered(chat, 6)
    chat.feed(*filter(None, [error]))
    chat.bot.backend.is_connected = lambda: False
    chat.restart(after=lasts - 60)
    assert is_slowed(chat)
    chat.now += 60
    assert not is_slowed(chat)
    chat.restart()
    assert not is_slowed(chat)


@pytest.mark.parametrize("end", ["few lines", "much later", "another reason", "quit", "reload"])
def test_no_other_end_does(chat, end):
    write_unanswered(chat, 2 if end == "few lines" else 6)
    if end == "another reason":
        chat.feed("ERROR :Server shutting down")
    chat.now += 30 * (end == "much later")
    chat.bot.hasquit = end == "quit"
    chat.bot.backend.is_connected = lambda: end == "reload"
    chat.restart()
    assert not is_slowed(chat)
