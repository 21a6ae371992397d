"""A player with a stake uses an operator's powers."""

from tests.support.books import audit
from tests.support.chat import CHANNEL
from tests.support.evening import STAKE, TWO_TURNS, Evening
from tests.support.live import NETWORK_MARKS

pytestmark = NETWORK_MARKS


def test_an_operator_wins_neither_by_m_nor_by_a_kick(open_live):
    evening = Evening(live := open_live("inspircd"), voiced=True)
    alice, bob = evening.people
    live.mode(evening.op, "+o alice")
    live.mode(evening.op, "-v bob")
    game = evening.deal()
    game.move()
    assert game.next_prompt() is bob

    live.mode(alice, "+m")
    live.until(lambda: "not every player can speak" in game.said)
    game.sit_still(TWO_TURNS)
    assert "out of time" not in game.said
    live.mode(alice, "-m")
    live.until(lambda: "Everyone can speak again" in game.said)

    alice.send(f"KICK {CHANNEL} bob :out")
    live.until(lambda: "alice has shut bob out" in game.said, patience=90)
    assert "Pot:" not in game.said.rpartition("Turn:")[2]
    assert audit(live.engine) == STAKE
    assert "950" in live.ask(evening.op, "!chips alice", "alice has")
    assert "1,000" in live.ask(evening.op, "!chips bob", "bob has")
