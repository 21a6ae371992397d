"""The casino's own bans, and the server's lists, on real servers."""

import pytest

from tests.support.chat import CHANNEL

pytestmark = pytest.mark.server


def test_a_ban_holds_through_a_nick_change_a_reconnect_and_a_restart(live):
    op, troll, alice = live.connect("op", "troll", "alice")
    live.configure(core={"logging_level": "INFO"})
    live.start_bot(op)
    live.until(lambda: " 315 " in live.wire())

    def is_refused(client):
        """The bot answers in order, so a lobby would be announced before the balance."""
        client.say("!uno")
        return "UNO" not in live.ask(client, "!chips", f"{client.nick} has 1,000")

    live.ask(op, "!casino ban troll 1h", "troll is banned")
    live.until(lambda: "You are banned" in troll.text())
    troll.send("NICK angel")
    live.until(lambda: troll.nick == "angel")
    assert is_refused(troll)

    troll.send("QUIT")
    live.until(lambda: op.saw("angel", "QUIT"))
    (again,) = live.connect("troll")
    again.send("NICK saint")
    live.until(lambda: again.nick == "saint")
    assert is_refused(again)

    live.stop_bot(op)
    live.start_bot(op, again)
    assert is_refused(again)
    assert "You are banned" not in again.text()
    assert not is_refused(alice)  # on the same host
    assert live.log().count("Admin action in #cards by op!") == 1


@pytest.mark.parametrize(("kind", "mask"), [("ngircd", "bob!*@*"), ("inspircd", "m:bob!*@*")])
def test_a_player_who_was_silenced_before_the_bot_came_is_known_to_be(open_live, kind, mask):
    live = open_live(kind)
    op, _bob = live.connect("op", "bob")
    live.mode(op, f"+b {mask}")
    live.configure()
    live.start_bot(op)
    live.until(lambda: f" 368 Casino {CHANNEL}" in live.wire())
    live.ask(op, "!start bob", "keeps bob from playing")
