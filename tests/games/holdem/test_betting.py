import pytest

from sopel_casino.games.events import Refused
from sopel_casino.games.game import Circumstances, Typed
from tests.games.holdem.stacked import AROUND, GAME, NAMES, Hand, said

NOT_REOPENED = "Nobody has made a full raise since your last move, so you may only !call or !fold."


def test_a_short_all_in_does_not_let_the_raiser_raise_again():
    hand = Hand(37, 500, 500).play("carol raise to 30", "alice allin", "bob call")
    assert hand.public[0].endswith("Turn: carol (470): 7 to call")
    assert hand.refusal("carol raise to 100") == hand.refusal("carol allin") == NOT_REOPENED
    assert hand.play("carol call").state.pot == 111


def test_a_short_all_in_does_not_let_a_caller_raise():
    hand = Hand(14, 500, 500).play("carol call", "alice allin")
    assert hand.public[0].endswith("Turn: bob (490): 4 to call, raise to 24 or more")
    assert hand.play("bob call").refusal("carol raise 50") == NOT_REOPENED


def test_a_short_all_in_does_not_let_a_checker_raise():
    hand = Hand(500, 14, 500).play("carol c", "alice c", "bob c", "alice check", "bob allin")
    assert hand.play("carol call").refusal("alice raise 50") == NOT_REOPENED


@pytest.mark.parametrize(("second", "reopens"), [(200, True), (199, False)])
def test_short_all_ins_that_add_up_to_a_full_raise_reopen_the_betting(second, reopens):
    hand = Hand(900, 160, 10 + second, 900).play("carol c", "dave c", "alice c", "bob c")
    hand.play("alice bet 100", "bob allin", "carol allin", "dave call")
    if reopens:
        assert hand.refusal("alice raise to 299").startswith("The smallest raise is to 300")
        assert hand.play("alice raise to 300").turn == "dave"
    else:
        assert hand.refusal("alice raise to 300") == NOT_REOPENED


def test_a_raise_is_at_least_as_large_as_the_last():
    hand = Hand(500, 500, 500).play("carol raise to 30")
    assert hand.refusal("alice raise to 45") == "The smallest raise is to 50: !raise 50."
    assert hand.play("alice raise to 50").state.price == 50


def test_a_short_big_blind_does_not_lower_the_price():
    hand = Hand(500, 4, 500)
    assert hand.public[0].endswith("Turn: carol (500): 10 to call, raise to 20 or more")
    assert hand.play("carol call", "alice call").state.pot == 24
    assert hand.check_down().stacks == [514, 0, 490]


def test_heads_up_the_button_has_the_small_blind_and_is_first_only_before_the_flop():
    hand = Hand(500, 500)
    assert hand.public[0].startswith("Hand 1: bob has the button. Blinds: bob 5, alice 10.")
    assert hand.turn == "bob"
    assert hand.play("bob call", "alice check").turn == "alice"


def test_the_big_blind_may_raise_after_everyone_calls():
    hand = Hand(500, 500, 500).play("carol call", "alice call")
    assert hand.public[0].endswith("Turn: bob (490): check, or raise to 20 or more")
    assert hand.play("bob raise 30").turn == "carol"


def test_the_board_is_run_out_when_all_but_one_are_all_in():
    hand = Hand(100, 60, 500).play("carol call", "alice allin", "bob allin")
    assert hand.refusal("carol raise 200") == "Nobody could call a raise. Type !call or !fold."
    hand.play("carol allin")
    assert hand.public[0] == "carol calls 90."
    assert not any("Turn:" in line for line in hand.public)
    assert hand.stacks == [260, 0, 400]


def test_blinds_that_are_all_in_end_the_hand_at_the_deal():
    hand = Hand(4, 300)
    assert hand.stacks == [8, 296]
    assert "bob takes back 1 that nobody called." in hand.public[0]


@pytest.mark.parametrize(
    ("typed", "price"),
    [
        ("raise 50", 50),
        ("raise by 40", 70),
        ("r 70", 70),
        ("raise 3x", 90),
        ("raise 2.5x", 75),
        ("raise 7bb", 70),
        ("raise by 3 bb", 60),
        ("raise 2/3", 77),
        ("bet 2/3 pot", 77),
        ("r by 40", 70),
        ("raise to 100", 100),
        ("bet 100", 100),
        ("b 100 good luck", 100),
        ("raise to 1,200!", 1200),
        ("raise to 1.5k", 1500),
        ("raise min", 50),
        ("raise half", 65),
        ("raise 50%", 65),
        ("raise pot", 100),
        ("raise max", 2000),
        ("raise by 1995", 2000),
        ("bet all in", 2000),
        ("allin", 2000),
        ("c", 30),
        ("call 25", 30),
        ("call you cheat", 30),
    ],
)
def test_amounts(typed, price):
    hand = Hand(2000, 2000, 2000).play("carol raise to 30", f"alice {typed}")
    assert hand.state.seats[0].bet == price


@pytest.mark.parametrize(
    "words",
    [
        "",
        "lots",
        "-40",
        "40.5",
        "all the luck",
        "half of you",
        "40 000",
        "2/0",
        "3x4",
        "30 to 90",
        "٤٠",
    ],
)
def test_an_unclear_amount_bets_nothing(words):
    reply = Hand(500, 500, 500).refusal(f"carol raise {words}")
    assert reply == "Say how much: !raise 20 or more, or min, half or pot."


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("alice raise 40", "It is carol's turn."),
        ("carol check", "It costs 10 to stay in. Type !call or !fold."),
        ("carol call 5", "It costs 10 to stay in. Type !call or !fold."),
        ("carol raise to 501", "Your chips only reach to 500. !allin puts them all in."),
        ("carol raise 0", "The smallest raise is to 20: !raise 20."),
        ("carol show", "You can show a hand just after it has won unseen or been mucked."),
    ],
)
def test_refusals(line, reply):
    assert Hand(500, 500, 500).refusal(line) == reply


def test_a_sentence_that_starts_like_a_bare_raise_bets_nothing():
    state = Hand(500, 500).state
    assert GAME.move(state, 1, Typed("raise", "40", bare=True), AROUND).state.price == 40
    with pytest.raises(Refused):
        GAME.move(state, 1, Typed("raise", "40 people in here", bare=True), AROUND)


def test_a_fold_out_of_turn_waits_in_secret():
    hand = Hand(500, 500, 500)
    wait = GAME.waiting(hand.state)
    hand.play("alice f")
    assert hand.public == []
    assert hand.private == {"alice": "On your turn you will fold, or check if that is free."}
    assert GAME.waiting(hand.state) == wait
    assert "folded" not in hand.ask("bob", "status").public[0]
    assert hand.play("carol call").public[0].startswith("carol calls 10. alice folds. | Pot: 25")


def test_a_fold_whose_turn_never_comes_is_not_made():
    assert Hand(500, 500).play("alice fold", "bob fold").stacks == [505, 495]


def test_a_timeout_checks_if_it_can_and_warns_if_it_cannot():
    hand = Hand(500, 500, 500)
    wait = GAME.waiting(hand.state)
    assert (wait.seats, wait.seconds) == ((2,), 45)
    assert "folded" in said(GAME.wording.warn(wait.warning))
    assert hand.time_out().public[0].startswith("carol runs out of time and folds.")
    assert GAME.waiting(hand.play("alice call").state).warning is None
    assert hand.time_out().public[0].startswith("bob runs out of time and checks.")


def test_nobody_waits_for_a_player_after_two_timeouts_in_a_row():
    hand = Hand(500, 500).play("bob call").time_out().time_out()
    assert "alice sits out until they type !back." in hand.public[0]
    assert "alice checks. | Pot" in hand.play("bob check").public[0]
    assert (
        hand.take(GAME.come_back(hand.state, NAMES.index("alice")))
        .private["alice"]
        .startswith("Your cards: [A♠] [A♥]")
    )
    assert hand.play("bob check").turn == "alice"


def test_a_move_of_ones_own_forgives_a_timeout():
    hand = Hand(500, 500, timeouts=(0, 1)).play("bob call", "alice check", "alice check")
    assert not hand.time_out().state.seats[1].away


def test_a_leaver_folds_without_restarting_the_clock():
    hand = Hand(500, 500, 500)
    wait = GAME.waiting(hand.state)
    assert hand.leave("alice").public[0].startswith("alice folds and leaves the table. | Pot: 15")
    assert GAME.waiting(hand.state) == wait
    assert hand.play("carol call").turn == "bob"
    assert hand.check_down().stacks == [495, 515, 490]
    assert GAME.leave(hand.state, 0, AROUND).events == []


@pytest.mark.parametrize(("stack", "stacks"), [(500, [700, 300]), (80, [160, 420])])
def test_leaving_does_not_take_back_a_bet_that_could_be_called(stack, stacks):
    assert Hand(stack, 500).play("bob raise to 200").leave("bob").stacks == stacks


def test_a_leaver_whose_last_bet_is_called_does_not_win_or_show():
    hand = Hand(500, 500, 500).play("carol c", "alice c", "bob c")
    hand.play(*["alice c", "bob c", "carol c"] * 2, "alice bet 50").leave("alice").check_down()
    assert hand.stacks == [440, 620, 440]
    assert "A♠" not in " ".join(hand.public)


def test_an_all_in_leaver_plays_to_the_end():
    hand = Hand(100, 500, 500).play("carol call", "alice allin").leave("alice")
    assert hand.public[0].startswith("alice leaves the table, but the all-in hand plays on.")
    assert hand.play("bob fold", "carol call").stacks == [210, 490, 400]
    assert GAME.forfeited(hand.state) == frozenset()


@pytest.mark.parametrize("early", ["fold", "check/fold", "check", "call"])
def test_any_early_move_checks_if_that_is_free_and_is_used_once(early):
    hand = Hand(500, 500).play(f"alice {early}", "bob call")
    assert hand.public[0].startswith("bob calls 5. alice checks. | Board:")
    assert hand.turn == "alice"


@pytest.mark.parametrize("early", ["check", "call"])
def test_an_early_check_or_call_lapses_when_the_price_rises(early):
    hand = Hand(500, 500).play(f"alice {early}", "bob raise 30")
    assert (hand.turn, hand.state.seats[0].paid) == ("alice", 10)


def test_an_early_call_pays_the_price_that_it_was_told():
    hand = Hand(500, 500, 500).play("carol raise 30", "bob fold", "bob call")
    assert hand.private == {"bob": "On your turn you will call 20, if that is still the price."}
    assert hand.play("alice fold").public[0].startswith("alice folds. bob calls 20. | Board:")


def test_early_moves_that_cannot_be_meant_are_refused():
    hand = Hand(500, 500, 500).play("carol call")
    assert hand.refusal("carol call") == "It is alice's turn."
    assert hand.play("alice raise 40").refusal("carol check").startswith("It costs 30")
    with pytest.raises(Refused):
        GAME.move(hand.state, 2, Typed("call", bare=True), AROUND)


def test_a_move_that_crosses_its_prompt_counts_as_early():
    unseen = Circumstances(has_seen_prompt=False)
    limped, raised = (Hand(500, 500).play(line).state for line in ("bob call", "bob allin"))
    assert not GAME.move(limped, 0, Typed("fold"), unseen).state.over
    with pytest.raises(Refused):
        GAME.move(raised, 0, Typed("call"), unseen)
    assert GAME.move(raised, 0, Typed("call", "490"), unseen).state.over
