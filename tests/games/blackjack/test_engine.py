import pytest

from sopel_casino.games.blackjack.events import StandLooms
from sopel_casino.games.blackjack.rules import BlackjackFault, count
from tests.games.blackjack.stacked import GAME, Round, bets, cards
from tests.games.reading import refused_for


@pytest.mark.parametrize(
    ("faces", "total", "soft"),
    [
        ("A A 10", 12, False),
        ("A A A 6", 19, True),
        ("A 5", 16, True),
        ("A 5 10", 16, False),
        ("A A", 12, True),
        ("J Q K", 30, False),
    ],
)
def test_aces_count_whichever_is_better(faces, total, soft):
    assert count(cards(faces)) == (total, soft)


@pytest.mark.parametrize(
    ("dealer", "hits_soft_17", "final"),
    [
        ("10 6", False, "10 6 2"),
        ("A 6", False, "A 6"),
        ("A 6", True, "A 6 2"),
        ("10 7", False, "10 7"),
        ("10 7", True, "10 7"),
        ("A 7", True, "A 7"),
        ("A 4", False, "A 4 2"),
        ("A 4", True, "A 4 2 10"),
    ],
)
def test_the_dealer_draws_to_17(dealer, hits_soft_17, final):
    table = Round("10 10", dealer=dealer, then="2 10 5", dealer_hits_soft_17=hits_soft_17)
    assert table.play("stand").state.dealer.cards == cards(final)


@pytest.mark.parametrize("dealer", ["A K", "10 A"])
def test_the_dealer_peeks_before_anyone_can_raise_a_bet(dealer):
    table = Round("5 6", "A Q", dealer=dealer, stakes=[50, 50])
    assert table.verdicts == ["loss", "push"]
    assert table.payouts == [0, 50]


@pytest.mark.parametrize(("hand", "verbs"), [("10 6", "hit"), ("10 6", "surrender"), ("A K", "")])
def test_the_dealer_draws_nothing_when_no_hand_depends_on_it(hand, verbs):
    table = Round(hand, dealer="2 3", then="K 9 9").play(verbs)
    assert table.state.acting is None
    assert table.state.dealer.cards == cards("2 3")


@pytest.mark.parametrize("verb", ["card", "hit", "draw"])
def test_21_stands_by_itself(verb):
    table = Round("5 6", "10 7", dealer="10 9", then="K").play(verb)
    assert table.state.acting == 1


def test_seats_act_in_order_and_a_natural_is_passed_over():
    table = Round("10 7", "A K", "10 8", dealer="10 9")
    with refused_for(BlackjackFault.NOT_YET):
        table.play("stand", seat=2)
    assert table.play("stand").state.acting == 2
    with refused_for(BlackjackFault.FINISHED):
        table.play("hit", seat=0)
    with refused_for(BlackjackFault.ROUND_OVER):
        table.play("stand").play("stand", seat=2)


@pytest.mark.parametrize("hand", ["2 3", "A 7", "10 10"])
def test_any_two_cards_may_double_for_exactly_one_more(hand):
    table = Round(hand, "10 7", dealer="10 9", then="2", stakes=[50, 10]).play("double")
    assert table.state.seats[0].hands[0].cards == cards(f"{hand} 2")
    assert table.state.acting == 1
    assert bets(table.state) == [100, 10]


@pytest.mark.parametrize("verb", ["double", "split", "surrender"])
def test_a_third_card_ends_the_extra_moves(verb):
    with refused_for(BlackjackFault.CARD_TAKEN):
        Round("2 2", dealer="10 9", then="2").play("hit").play(verb)


def test_a_split_needs_equal_values_not_equal_ranks():
    table = Round("K 10", dealer="10 9", then="5 6", stakes=[50]).play("split")
    assert [hand.cards for hand in table.state.seats[0].hands] == [cards("K 5"), cards("10 6")]
    assert bets(table.state) == [100]
    with refused_for(BlackjackFault.UNEQUAL_CARDS):
        Round("9 10", dealer="10 9").play("split")


def test_splitting_stops_at_four_hands():
    table = Round("8 8", dealer="10 9", then="8 8 8 8 8 8").play("split split split")
    assert len(table.state.seats[0].hands) == 4
    with refused_for(BlackjackFault.TOO_MANY_HANDS):
        table.play("split")


def test_a_later_hand_splits_in_its_place():
    table = Round("8 8", dealer="10 9", then="10 8 2 3").play("split stand split")
    hands = [hand.cards for hand in table.state.seats[0].hands]
    assert hands == [cards("8 10"), cards("8 2"), cards("8 3")]
    assert table.state.hand.cards == cards("8 2")


def test_split_aces_get_one_card_each_and_do_not_split_again():
    table = Round("A A", dealer="10 9", then="A 2").play("split")
    assert [hand.cards for hand in table.state.seats[0].hands] == [cards("A A"), cards("A 2")]
    assert table.state.acting is None


def test_a_split_hand_may_double_but_not_surrender():
    table = Round("8 8", dealer="10 9", then="3 10 10", stakes=[50]).play("split")
    with refused_for(BlackjackFault.ALREADY_SPLIT):
        table.play("surrender")
    assert bets(table.play("double").state) == [150]


def test_a_timeout_stands_every_hand_of_the_seat():
    table = Round("9 9", "10 7", dealer="10 8", then="10 10").play("split").time_out()
    assert table.state.acting == 1
    assert table.time_out().verdicts == ["win", "loss"]


def test_a_leavers_hand_stands_and_is_paid():
    table = Round("10 7", "10 10", dealer="10 9", stakes=[0, 50])
    wait = GAME.waiting(table.state)
    assert GAME.waiting(table.leave(1).state) == wait
    assert table.leave(0).payouts == [0, 100]
    assert not GAME.forfeited(table.state)


def test_each_decision_restarts_the_clock():
    table = Round("2 3", "10 7", dealer="10 9", then="2", seconds=7)
    waits = [GAME.waiting(table.play(verb).state) for verb in ("", "hit", "stand")]
    assert len({wait.turn for wait in waits}) == 3
    assert [wait.seats for wait in waits] == [(0,), (0,), (1,)]
    assert {(wait.seconds, wait.warning) for wait in waits} == {(7, StandLooms())}
