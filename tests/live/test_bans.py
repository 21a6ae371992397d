"""The casino's own bans, and the server's lists, on real servers."""

import pytest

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
