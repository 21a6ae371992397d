"""A player refuses the bot's private lines."""

import pytest

from tests.support.evening import Evening
from tests.support.live import BOT, NETWORK_MARKS

pytestmark = NETWORK_MARKS


@pytest.mark.parametrize(
    ("mode", "without"),
    [("g", []), ("R", []), ("R", ["ircv3_echomessage"])],
    ids=["+g", "+R", "+R, no echo"],
)
def test_a_player_who_does_as_the_channel_is_told_plays_the_whole_game(open_live, mode, without):
    Evening(open_live("inspircd", without=without)).play_with_bob_refusing(mode)


def test_a_bot_that_is_logged_in_reaches_a_player_with_plus_r(open_live):
    evening = Evening(live := open_live("inspircd"))
    live.mode(evening.people[1], "+R", "bob")
    live.server.log_in(BOT, "casino")
    game = evening.deal()
    game.finish()
    assert "/mode" not in game.said
