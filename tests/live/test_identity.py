"""Sopel files a newcomer under any channel that a WHO reply names, and then never forgets them."""

import pytest

from tests.support.chat import CHANNEL
from tests.support.rigs.client import BOT

pytestmark = pytest.mark.server


@pytest.mark.parametrize("without", [[], ["ircv3_accounttag"]], ids=["tags", "no tags"])
def test_a_stranger_on_a_departed_admins_nick_has_neither_wallet_nor_rights(open_live, without):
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
