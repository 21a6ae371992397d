"""A private line takes the first way that reaches its reader."""

import pytest

from sopel_casino.core.messages import Fate, Message, Receipt
from tests.support.chat import CHANNEL


class Page:
    """A way that shows lines at once, to whoever has it open."""

    def __init__(self):
        self.open_for, self.shown, self.receipts = set(), [], []
        self.fate = Fate.ACCEPTED

    def reaches(self, contact):
        return contact in self.open_for

    def announce(self, channel, messages, new_turn):
        self.reply(channel, messages)
        self.receipts = [Receipt(self.fate) for _ in messages]
        return self.receipts

    def reply(self, channel, messages):
        self.shown += (message.text for message in messages)

    def obstacle_to(self, contact):
        return None


@pytest.fixture
def page(chat):
    """alice has it open, in a lobby with bob."""
    chat.script("alice !uno", "bob jo")
    page, network = Page(), chat.runtime.network
    network.ways.prefer(page)
    page.open_for.add(network.by_nick(CHANNEL, "alice").contact)
    return page


def test_a_hand_that_another_way_has_shown_is_not_sent_on_irc(chat, page):
    lines = chat.say("alice", "!start")
    assert {line.target for line in lines} == {CHANNEL, "bob"}
    assert ["Your cards:" in text for text in page.shown] == [True]


def test_a_hand_that_another_way_has_dropped_goes_by_irc(chat, page):
    page.fate = Fate.SENT
    chat.say("alice", "!start")
    assert not chat.wait(3).to("alice")
    page.open_for.clear()
    for receipt in page.receipts:
        receipt.fate = Fate.DROPPED
    assert "Your cards:" in chat.wait(1).to("alice").text


def test_a_line_for_someone_whom_no_way_reaches_is_dropped_at_once(chat):
    (receipt,) = chat.runtime.network.announce(CHANNEL, [Message("cards", 404)], True)
    assert receipt.fate is Fate.DROPPED
