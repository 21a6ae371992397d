import time

from sopel_casino.chat.messages import Fate, Kind, Message
from sopel_casino.irc.outbox import Outbox
from sopel_casino.irc.pacing import WINDOW, Pacer


class Link:
    def __init__(self):
        self.sent = []
        self.on_ping = None

    def room(self, channel):
        return 400

    def nick_of(self, contact):
        return {1: "alice"}.get(contact)

    def write(self, command, target, text=None):
        self.sent.append((command, target, text))
        if command == "PING" and self.on_ping:
            self.on_ping(target)
        return True


def send_all(outbox):
    outbox.start()
    assert outbox.drain(30)
    outbox.close()


def test_tables_take_turns():
    link = Link()
    outbox = Outbox(link, None, time.time)
    outbox.announce("#busy", [Message("hand", 1)] * 5, False)
    outbox.announce("#quiet", [Message("move")], False)
    send_all(outbox)
    assert [target for _, target, _ in link.sent[:3]] == ["alice", "#quiet", "alice"]


def test_private_lines_count_towards_the_window():
    link = Link()
    outbox = Outbox(link, Pacer(), time.time)
    link.on_ping = outbox.ponged
    outbox.announce("#cards", [Message("hand", 1)] * (WINDOW + 1), False)
    send_all(outbox)
    assert [command for command, *_ in link.sent] == ["NOTICE"] * WINDOW + ["PING", "NOTICE"]


def test_a_line_for_someone_who_has_gone_is_sent_to_nobody():
    link = Link()
    outbox = Outbox(link, None, time.time)
    (receipt,) = outbox.announce("#cards", [Message("hand", 2)], True)
    send_all(outbox)
    assert link.sent == []
    assert receipt.fate is not Fate.WAITING


def test_closing_does_not_wait_for_the_server_and_tells_what_was_not_sent():
    outbox = Outbox(Link(), Pacer(), time.time)
    result = Message("alice wins", kind=Kind.RESULT)
    outbox.announce("#cards", [*[Message("hand", 1)] * 20, result], True)
    outbox.start()
    outbox.close()
    assert outbox.holds_result("#cards")
    assert not outbox.holds_result("#other")


def test_a_result_that_finds_the_link_gone_is_announced_on_the_next(chat, monkeypatch):
    chat.script("alice !poker", "alice !deal", "alice !start")
    monkeypatch.setattr(chat.bot.backend, "is_connected", lambda: False)
    assert not chat.say("alice", "!keep") + chat.wait(2)
    assert " wins" in chat.restart().text
    assert " wins" not in chat.restart().text


def test_the_same_line_after_each_of_ten_moves_arrives_ten_times(chat):
    chat.script("alice !uno", "bob jo", "alice !start")
    for _ in range(10):
        mover = chat.awaited()
        chat.script(f"{mover} dr", f"{mover} pa")
        assert chat.say("alice", "ti").text == "This game has run for 0 s."
    assert "..." not in chat.heard.text
