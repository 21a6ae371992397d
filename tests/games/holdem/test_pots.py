import pytest

from sopel_casino.games.holdem.phh.writing import write
from sopel_casino.games.outcome import Verdict
from tests.games.holdem.stacked import GAME, NAMES, Hand


def test_a_short_stack_wins_only_the_main_pot():
    hand = Hand(100, 500, 500, holes="AsAh QsQh KsKh")
    hand.play("carol raise to 250", "alice allin", "bob call")
    assert (
        hand.ask(None, "pot")
        .public[0]
        .endswith("Pot: 600 | Main pot: 300 | Side pot: 300 for bob or carol")
    )
    assert hand.check_down().stacks == [300, 250, 550]
    assert hand.public[-1] == (
        "alice wins the main pot of 300 with two pair, aces and twos. "
        "carol wins a side pot of 300 with two pair, kings and twos. "
        "| Stacks: alice 300, bob 250, carol 550"
    )
    placings = GAME.outcome(hand.state).placings
    assert [placing.verdict for placing in placings] == [Verdict.WIN, Verdict.LOSS, Verdict.WIN]
    assert placings[0].showing == "two pair, aces and twos"


def test_the_odd_chip_goes_to_the_first_winner_left_of_the_button():
    hand = Hand(500, 500, 500, holes="3s3h AsKh AhKs")
    hand.play("carol raise to 48", "alice fold", "bob call").check_down()
    assert hand.stacks == [495, 503, 502]
    assert "bob (51) and carol (50) share the pot of 101 with a pair" in hand.public[-1]


def test_odd_chips_go_pot_by_pot():
    hand = Hand(500, 500, 21, 32, 500, holes="AsKh AhKs 8s5h 8h5s 8d5c")
    hand.play("carol allin", "dave allin", "erin raise to 51", "alice c", "bob c").check_down()
    assert [seat.won for seat in hand.state.seats] == [53 + 22 + 29, 52 + 22 + 28, 0, 0, 0]


def test_two_odd_chips_go_to_two_winners():
    hand = Hand(500, 500, 500, 500, board="AcKcQcJcTc").play("carol c", "dave c", "alice f")
    assert hand.check_down().stacks == [495, 502, 502, 501]


def test_all_who_are_left_share_when_the_board_is_best():
    hand = Hand(500, 500, 500, board="AcKcQcJcTc").check_down()
    assert hand.stacks == [500, 500, 500]
    assert "share the pot of 30 with a royal flush." in hand.public[-1]


def test_an_uncovered_all_in_comes_back_and_the_hands_are_turned_up_before_the_board():
    hand = Hand(100, 500).play("bob allin", "alice call")
    assert hand.public == [
        "alice calls 90 and is all in. bob takes back 400 that nobody called.",
        "Showdown: alice [A♠] [A♥] 82%, bob [K♠] [K♥] 18%",
        "Board: [2♣] [4♦] [7♣] (the flop) | alice 92%, bob 8%",
        "Board: [2♣] [4♦] [7♣] [9♦] (the turn) | alice 95%, bob 5%",
        "Board: [2♣] [4♦] [7♣] [9♦] [2♦] (the river) "
        "| alice wins the pot of 200 with two pair, aces and twos. | Stacks: alice 200, bob 400",
    ]
    assert hand.state.seats[1].won == 0


def test_chips_folded_in_a_side_pot_stay_there():
    hand = Hand(500, 50, 500).play("carol raise to 100", "alice call", "bob call")
    hand.play("alice check", "carol bet 100", "alice fold")
    assert hand.stacks == [400, 150, 500]
    assert "carol wins a side pot of 100. |" in hand.public[-1]
    assert "A♠" not in " ".join(hand.public)


def test_a_kicker_that_decides_is_named():
    hand = Hand(500, 500, holes="AhQs AsKh", board="Ad9c7c4d2s").check_down()
    assert "with a pair of aces. The king decides." in hand.public[-1]


def test_a_beaten_hand_is_mucked_without_a_clue_and_may_be_shown():
    hand = Hand(500, 500, holes="AsKh AhQs", board="Ad9c7c4d2s").check_down()
    assert hand.public[-1] == (
        "alice shows [A♠] [K♥] | bob mucks "
        "| alice wins the pot of 20 with a pair of aces. | Stacks: alice 510, bob 490"
    )
    assert GAME.outcome(hand.state).placings[1].showing == ""
    assert "Qs" not in write(hand.state, NAMES[:2])
    assert hand.play("bob show").public == ["bob shows [A♥] [Q♠]: a pair of aces"]
    assert write(hand.state, NAMES[:2]).count("p2 sm") == 1


def test_whoever_bet_the_river_shows_first():
    hand = Hand(500, 500).play("bob c", *["alice c", "alice c", "bob c", "alice c", "bob c"])
    hand.play("alice check", "bob bet 50", "alice call")
    assert hand.public[-1].startswith("bob shows [K♠] [K♥]: two pair, kings and twos | alice shows")


@pytest.mark.parametrize(
    ("stacks", "won"),
    [
        ((500, 100, 500), "alice wins the pot of 1,100 with two pair, aces and twos. |"),
        ((200, 100, 500, 500), "alice wins pots of 700 in all with two pair, aces and twos. carol"),
    ],
)
def test_the_pots_of_one_winner_are_one_sentence(stacks, won):
    assert won in Hand(*stacks).play("carol allin").check_down().public[-1]
