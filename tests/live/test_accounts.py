"""Services accounts on InspIRCd, with a linked stand-in for services to log people in."""

import pytest

pytestmark = pytest.mark.server


def test_an_account_keeps_its_record_and_a_stranger_on_its_nick_gets_none(open_live):
    live = open_live("inspircd")
    alice, bob = live.connect("alice", "bob")
    live.configure()
    live.start_bot(alice)
    live.server.log_in("alice", "wonderland")
    live.until(lambda: alice.saw("irc.test", "900"))

    live.ask(alice, "!daily", "1,200")
    live.ask(alice, "!uno", "opens")
    live.ask(bob, "jo", "bob joins")
    dealt = live.ask(alice, "!start", "Turn:")
    for player in (alice, bob) if "Turn: alice" in dealt else (bob, alice):
        live.ask(player, "dr", "You drew")  # a game without moves is not scored
        live.ask(player, "pa", f"{player.nick} draws")
    live.ask(bob, "!leave", "alice wins")
    alice.send("NICK alice_away")
    live.until(lambda: bob.saw("alice", "NICK"))
    assert "1 win in all" in live.ask(alice, "!unowon", "in all")
    assert "has 1,200" in live.ask(alice, "!chips", "has")

    for nick in ("alice", "wonderland"):
        (stranger,) = live.connect(nick)
        assert "has 1,000" in live.ask(stranger, "!chips", "has")
        assert "1 win" not in live.ask(stranger, "!unowon", nick)
