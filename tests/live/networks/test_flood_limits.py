"""Servers that delay, drop or disconnect a client that says too much."""

import pytest

from tests.live.networks.evening import GAME_PATIENCE, MARKS, NICKS, Evening
from tests.support.live import BOT

pytestmark = MARKS

QUIET_SECONDS = 12
"""After which a server has forgotten the bot's login."""


@pytest.mark.parametrize(
    ("kind", "throttled", "options"),
    [
        ("ngircd", True, {}),
        ("inspircd", True, {}),
        ("inspircd", True, {"without": ["ircv3_echomessage"]}),
        ("inspircd", "unread", {}),
        ("ircu", True, {}),
    ],
    ids=["ngircd", "inspircd", "inspircd, no echo", "inspircd, 1,024 bytes", "ircu"],
)
def test_a_server_that_delays_costs_nobody_a_turn(open_live, kind, throttled, options):
    evening = Evening(open_live(kind, throttled, **options), NICKS[:3])
    evening.deal().finish()
    assert not evening.op.saw(BOT, "QUIT")


def test_ten_play_where_the_channel_drops_an_unvoiced_flood(open_live):
    live = open_live("solanum")
    Evening(live, NICKS).deal().finish()
    assert "throttled due to flooding" in live.wire()


def test_a_server_that_disconnects_does_so_once_at_most_and_not_after_a_restart(open_live):
    evening = Evening(live := open_live("inspircd", "disconnect"), NICKS)
    live.wait(QUIET_SECONDS)
    evening.deal(pause=1.5).finish()
    assert evening.op.saw(BOT, "QUIT") <= 1

    live.stop_bot(evening.op)
    quits = evening.op.saw(BOT, "QUIT")
    evening.start_bot()
    evening.deal().finish()
    assert evening.op.saw(BOT, "QUIT") == quits


@pytest.mark.parametrize(("kind", "throttled"), [("inspircd", "unread"), ("ircu", True)])
def test_eight_long_hands_arrive_where_1024_bytes_may_wait_unread(open_live, kind, throttled):
    live = open_live(kind, throttled)
    evening = Evening(live, NICKS[:8], hand_size=10, turn_seconds=90)
    for client in evening.people:
        live.ask(client, "!casino me words on", "(?i)words")
    evening.deal(seed=0)

    def hands():
        return [client.text().partition("Your cards:")[2] for client in evening.people]

    live.until(lambda: all(hands()) or evening.op.saw(BOT, "QUIT"), patience=GAME_PATIENCE)
    assert not evening.op.saw(BOT, "QUIT")
    assert all(len(hand) > 100 and "[" not in hand.splitlines()[0] for hand in hands())
