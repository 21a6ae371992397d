import pytest

from sopel_casino.games.outcome import Placing, Verdict
from tests.games.blackjack.stacked import Round


@pytest.mark.parametrize(
    ("hand", "dealer", "then", "verbs", "verdict", "payout"),
    [
        pytest.param("10 10", "10 9", "", "stand", "win", 50, id="higher"),
        pytest.param("10 8", "10 9", "", "stand", "loss", 0, id="lower"),
        pytest.param("10 9", "10 9", "", "stand", "push", 25, id="tie"),
        pytest.param("10 2", "10 6", "K", "stand", "win", 50, id="dealer busts"),
        pytest.param("A K", "10 9", "", "", "win", 62, id="3:2 rounds down"),
        pytest.param("10 6", "10 9", "", "surrender", "loss", 12, id="half rounds down"),
        pytest.param("5 6", "10 9", "9", "double", "win", 100, id="double won"),
        pytest.param("5 6", "10 9", "8", "double", "push", 50, id="double tied"),
        pytest.param("10 6", "10 9", "8", "double", "loss", 0, id="double bust"),
        pytest.param("5 6", "10 9", "10", "hit", "win", 50, id="three-card 21"),
        pytest.param("A A", "10 9", "K K", "split", "win", 100, id="split 21 is even money"),
        pytest.param("K K", "10 6", "A A 5", "split", "push", 50, id="split 21 ties 21"),
        pytest.param("9 9", "10 8", "10 8", "split stand stand", "push", 50, id="one each"),
        pytest.param("8 8", "10 9", "3 9 10", "split double stand", "win", 100, id="net units"),
    ],
)
def test_what_a_bet_of_25_pays(hand, dealer, then, verbs, verdict, payout):
    table = Round(hand, dealer=dealer, then=then, stakes=[25]).play(verbs)
    assert (table.verdicts, table.payouts) == ([verdict], [payout])


def test_a_bust_loses_even_if_the_dealer_busts_too():
    table = Round("10 6", "10 2", dealer="10 6", then="K K").play("hit stand")
    assert table.verdicts == ["loss", "win"]


def test_a_natural_beats_the_dealers_drawn_21():
    table = Round("A K", "10 10", dealer="10 6", then="5", stakes=[10, 0]).play("stand")
    assert table.placings[0] == Placing(
        verdict=Verdict.WIN, counts=counts(hands_won=1, naturals=1, natural_wins=1), payout=25
    )


def test_split_hands_are_counted_one_by_one():
    table = Round("9 9", dealer="10 8", then="9 7 10 9 K").play("split split stand stand hit")
    assert table.placings == (
        Placing(verdict=Verdict.PUSH, counts=counts(hands=3, hands_won=1, hands_pushed=1, busts=1)),
    )


def counts(**some):
    return {"hands": 1, "hands_won": 0, "hands_pushed": 0, "busts": 0, "naturals": 0} | some
