"""Servers that delay, drop or disconnect a client that says too much."""

import pytest

from sopel_casino.store.schema import unsent
from tests.support.evening import NICKS, Evening, deal_long_hands
from tests.support.live import BOT, NETWORK_MARKS

pytestmark = NETWORK_MARKS

QUIET_SECONDS = 12
"""After which a server has forgotten the bot's login."""


def owes_a_result(live):
    with live.engine.connect() as connection:
        return connection.execute(unsent.select()).first() is not None


@pytest.mark.parametrize(
    ("kind", "throttled", "options"),
    [
        ("ngircd", True, {}),
        ("inspircd", True, {}),
        ("inspircd", True, {"without": ["ircv3_echomessage"]}),
        ("inspircd", "unread", {}),
    ],
    ids=["ngircd", "inspircd", "inspircd, no echo", "inspircd, 1,024 bytes"],
)
def test_a_server_that_delays_costs_nobody_a_turn(open_live, kind, throttled, options):
    evening = Evening(open_live(kind, throttled, **options), NICKS[:3])
    evening.deal().finish()
    assert not evening.op.saw(BOT, "QUIT")


def test_a_server_that_disconnects_does_so_once_at_most_and_not_after_a_restart(open_live):
    evening = Evening(live := open_live("inspircd", "disconnect"), NICKS)
    live.wait(QUIET_SECONDS)
    evening.deal(pause=1.5).finish()
    assert evening.op.saw(BOT, "QUIT") <= 1

    live.until(lambda: not owes_a_result(live))  # else it is told again, into the next game
    live.stop_bot(evening.op)
    quits = evening.op.saw(BOT, "QUIT")
    live.start_bot_in_turn()
    evening.deal().finish()
    assert evening.op.saw(BOT, "QUIT") == quits


def test_eight_long_hands_arrive_where_1024_bytes_may_wait_unread(open_live):
    deal_long_hands(open_live("inspircd", "unread"))
