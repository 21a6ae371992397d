"""Services accounts on InspIRCd, with a linked stand-in for services to log people in."""

import re
import socket

import pytest

pytestmark = pytest.mark.server


class Services:
    def __init__(self, port):
        self._socket = socket.create_connection(("127.0.0.1", port), timeout=30)
        self._lines = self._socket.makefile()
        self._send("CAPAB START 1205", "CAPAB END", "SERVER services.test test 0 00A :services")
        self._send(":00A BURST", ":00A ENDBURST")

    def _send(self, *lines):
        self._socket.sendall("".join(f"{line}\r\n" for line in lines).encode())

    def log_in(self, nick, account):
        for line in self._lines:
            if user := re.match(rf":\S+ UID (\S+) \d+ {nick} ", line):
                self._send(f":00A METADATA {user[1]} accountname :{account}")
                return

    def close(self):
        self._lines.close()
        self._socket.close()


def test_an_account_keeps_its_record_and_a_stranger_on_its_nick_gets_none(open_live):
    live = open_live("inspircd")
    alice, bob = live.connect("alice", "bob")
    live.configure()
    live.start_bot(alice)
    services = Services(live.server.services_port)
    services.log_in("alice", "wonderland")
    live.until(lambda: alice.saw("irc.test", "900"))

    live.ask(alice, "!daily", "1,200")
    live.ask(alice, "!start bob", "Turn:")
    live.ask(bob, "!leave", "alice wins")
    alice.send("NICK alice_away")
    live.until(lambda: bob.saw("alice", "NICK"))
    assert "1 win in all" in live.ask(alice, "!unowon", "in all")
    assert "has 1,200" in live.ask(alice, "!chips", "has")

    for nick in ("alice", "wonderland"):
        (stranger,) = live.connect(nick)
        assert "has 1,000" in live.ask(stranger, "!chips", "has")
        assert "1 win" not in live.ask(stranger, "!unowon", nick)
    services.close()
