"""A player with a stake uses an operator's powers."""

from functools import partial

from tests.support.evening import Evening
from tests.support.live import NETWORK_MARKS

pytestmark = NETWORK_MARKS


def test_a_player_whom_the_rival_silences_plays_to_the_end_in_private(open_live):
    evening = Evening(live := open_live("inspircd"), voiced=True)
    alice, bob = evening.people
    live.mode(evening.op, "+o alice")
    game = evening.deal()
    game.move()
    assert game.next_prompt() is bob

    live.mode(alice, "-v bob")
    live.mode(alice, "+m")
    bob.say("dr")
    live.until(lambda: bob.saw("irc.test", "404") and "in private" in bob.text())
    bob.say = partial(evening.tell_bot, client=bob)
    game.finish()
