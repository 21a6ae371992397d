"""A player with a stake uses an operator's powers against a rival."""

import re

import pytest

from tests.live.networks.test_holdem import Players
from tests.support.books import audit
from tests.support.chat import CHANNEL
from tests.support.evening import STAKE, Evening
from tests.support.live import BOT, NETWORK_MARKS

pytestmark = NETWORK_MARKS


def mute(live, op, client, change):
    """Once the server has refused a line of theirs, they write to the bot instead."""
    live.mode(op, change)
    client.say("hello?")
    live.until(lambda: any(command == "404" for _, command in client.events))
    client.say = lambda text: client.send(f"PRIVMSG {BOT} :{text}")


@pytest.mark.parametrize(("kind", "change"), [("inspircd", "+b b?b!*@*"), ("ngircd", "+m")])
def test_a_muted_player_is_warned_and_finishes_a_staked_game_in_private(open_live, kind, change):
    evening = Evening(live := open_live(kind), turn_seconds=60)
    alice, bob = evening.people
    live.mode(evening.op, f"+oo alice {BOT}")
    live.mode(evening.op, "-v bob")
    game = evening.deal()
    game.move()
    assert game.next_prompt() is bob

    mute(live, alice, bob, change)
    live.until(lambda: re.search(r"PRIVMSG bob :.*in private.*Playable:", live.wire()))
    live.until(lambda: "in private" in bob.text())
    game.finish()
    assert "out of time" not in game.said


def test_a_muted_player_plays_ten_hands_of_holdem_in_private(open_live):
    players = Players(live := open_live("inspircd"), "alice", "bob")
    players.open("500")
    mute(live, players.op, players.clients["bob"], "+b bob!*@*")
    players.play_until("Hand 11:")
    players.say("bob", "!leave", "The table closes")
    assert sum(players.balances()) == 2000
    assert "out of time" not in players.op.public()
    players.require_secrecy()


def test_an_operator_does_not_win_by_a_kick(open_live):
    evening = Evening(live := open_live("inspircd"), voiced=True)
    alice, _bob = evening.people
    live.mode(evening.op, "+o alice")
    game = evening.deal()
    game.move()
    alice.send(f"KICK {CHANNEL} bob :too slow (op)")
    live.until(lambda: "alice has kicked bob" in game.said, patience=90)
    assert "Pot:" not in game.said.rpartition("Turn:")[2]
    assert audit(live.engine) == STAKE
    assert "950" in live.ask(evening.op, "!chips alice", "alice has")
    assert "1,000" in live.ask(evening.op, "!chips bob", "bob has")
