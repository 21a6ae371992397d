"""Commands that seem to come from someone who did not just type them."""

import pytest

from tests.support.chat import CHANNEL
from tests.support.rigs.client import BOT

pytestmark = pytest.mark.server


@pytest.mark.parametrize("without", [[], ["ircv3_accounttag"]], ids=["tags", "no tags"])
def test_a_stranger_on_a_departed_admins_nick_has_neither_wallet_nor_rights(open_live, without):
    """Sopel files a newcomer under any channel that a WHO reply names, and never forgets them."""
    live = open_live("inspircd", without=without)
    (op,) = live.connect("op")
    live.configure(core={"admin_accounts": "theboss"})
    live.start_bot(op)
    (boss,) = live.connect("boss", channel="#elsewhere")
    live.server.log_in("boss", "theboss")
    boss.channel = CHANNEL
    boss.send(f"JOIN {CHANNEL}")
    live.until(lambda: f" 315 {BOT} boss " in live.wire())
    live.ask(boss, "!casino grant boss 500", "1,500")
    boss.send(f"PART {CHANNEL}\r\nQUIT")
    live.until(lambda: boss.socket.fileno() < 0)

    (stranger,) = live.connect("boss")
    assert "has 1,000" in live.ask(stranger, "!chips", "has")
    live.ask(stranger, "!casino grant op 500", "admin")
    assert "has 1,000" in live.ask(op, "!chips op", "op has")


def test_a_private_command_that_znc_plays_back_does_not_run_again(open_live):
    live = open_live("inspircd")
    live.add_bouncer(keeps_buffers=True)
    (owner,) = live.connect("owner")
    live.configure()
    live.start_bot(owner)
    live.ask(owner, "!daily", "1,200")
    owner.send(f"PRIVMSG {BOT} :!casino grant owner 5")
    live.until(lambda: "1,205" in owner.text())

    live.stop_bot()
    live.start_bot()
    live.until(lambda: live.wire().count("grant owner 5") == 2)
    assert "has 1,205" in live.ask(owner, "!chips", r"has \d")
