import re
from itertools import combinations

import pytest

from sopel_casino.games.cards import DECK
from sopel_casino.games.holdem import advice, engine
from sopel_casino.games.holdem.ranking import strength
from sopel_casino.games.holdem.rules import CALL, CHECK, Move, Verb
from tests.games.holdem.stacked import AROUND, GAME, Hand, random_deal, random_move, said

BET = Move(Verb.RAISE, 40)


def hint(state, move=None):
    return said(advice.hint(state, state.turn, move or GAME.hint(state, state.turn, AROUND).move))


def test_a_made_straight_is_a_value_bet():
    hand = Hand(1000, 1000, holes="3s2h Th8d", board="Js9hQc4c2d")
    hand.play("bob raise to 25", "alice c", "alice c", "bob bet 25", "alice c", "alice c")
    told = r"Hint: !bet \d+\. You are ahead of 97% of possible hands\. This is a value bet: .*"
    assert re.fullmatch(told, hint(hand.state))


def test_a_fold_on_the_river_speaks_of_nothing_to_come():
    hand = Hand(1000, 1000, holes="AsAh 6c5c", board="KcJc9d2h3d")
    hand.play("bob c", *["alice c", "bob c"] * 2, "alice c", "alice bet 20")
    assert hint(hand.state) == (
        "Hint: !fold. You are ahead of 2% of possible hands. "
        "Against this betting, that is not worth the price."
    )


@pytest.mark.parametrize("seats", [4, 6, 9])
@pytest.mark.parametrize("raises", [(25, 80, 200), (30, 90, 270), (20, 30, 40), (35, 120, 300)])
def test_a_weak_ace_folds_to_three_raises(seats, raises):
    holes = ["KsKh", "QsQh", "JsJh", "TsTh", "8s8h", "6s6h", "5s5h", "4s4h"][: seats - 1]
    holes.insert(5 % seats, "Ac3s")
    hand = Hand(*[1000] * seats, holes=" ".join(holes))
    for total in raises:
        hand.play(f"{hand.turn} raise to {total}")
    assert hint(hand.state).startswith("Hint: !fold.")


def test_a_tie_is_not_being_ahead():
    hand = Hand(1000, 1000, holes="2s2h 3s3h", board="5c6d7h8s9c")
    hand.play("bob c", *["alice c", "bob c"] * 2, "alice c", "alice bet 20")
    assert "You are ahead of 0% of possible hands." in hint(hand.state)


def test_no_value_is_promised_when_the_board_plays_for_everyone():
    hand = Hand(1000, 1000, holes="4s4h 3c2h", board="AcKdQhJsTd")
    hand.play("bob c", *["alice c", "bob c"] * 2, "alice c")
    assert hint(hand.state, BET) == "Hint: !bet 40. No hand beats yours on this board."


def test_the_last_check_hides_nothing():
    hand = Hand(1000, 1000, holes="AsKs AhKh", board="QcJdTh2s3d")
    hand.play("bob c", *["alice c", "bob c"] * 2, "alice c")
    assert "hides" in hint(hand.state, CHECK)
    assert "hides" not in hint(hand.play("alice c").state, CHECK)


@pytest.mark.parametrize("stack", [20, 1000])
def test_folds_win_the_pot_only_if_nobody_is_all_in(stack):
    hand = Hand(1000, 1000, stack, holes="9h8d KsKh QsQh", board="7s6cKd2h2d")
    assert ("at once" in hint(hand.play("carol raise to 20").state, BET)) == (stack > 20)
    assert ("they fold" in hint(hand.play("alice c", "bob c").state, BET)) == (stack > 20)


def test_a_reason_is_true_of_the_hand():
    bets = set()
    for seed in range(40):
        rng, step = random_deal(seed, shortest=30)
        state = step.state
        while not state.over:
            if state.board:
                told, own = hint(state), strength(state.seats[state.turn].cards + state.board)
                pairs = combinations([card for card in DECK if card not in state.board], 2)
                others = [strength(pair + state.board) for pair in pairs]
                losing = sum(other > own for other in others) / len(others)
                assert ("No hand beats" in told) == (losing == 0)
                assert "cards would give" not in told or len(state.board) < 5
                assert (
                    "bluff" not in told or sum(other >= own for other in others) > len(others) / 2
                )
                assert "value" not in told or losing <= 0.25
                bets.update(re.findall("bluff|value|two ways", told))
            move = random_move(rng, state)
            cheap = move.verb is not Verb.RAISE or move.to < 40
            state = engine.play(state, state.turn, move if cheap else CALL).state
    assert bets == {"bluff", "value", "two ways"}
