import pytest

from sopel_casino.core.messages import Kind
from sopel_casino.games.game import Circumstances
from sopel_casino.games.wording import Scene
from tests.games.blackjack.stacked import GAME, Round
from tests.games.reading import english, objection_to


def test_a_round_as_the_channel_reads_it():
    table = Round("A 2", "10 9", dealer="9 7", then="5 2", stakes=[0, 50])
    assert table.line == (
        "alice: [A♠] [2♠] soft 13 | bob: [10♠] [9♠] 19 | Dealer: [9♠] [??] | "
        "Turn: alice, !card or !enough (also !double, !surrender)"
    )
    assert table.play("card").line == (
        "alice: [A♠] [2♠] [5♠] soft 18 | Dealer: [9♠] [??] | Turn: alice, !card or !enough"
    )
    assert table.play("stand").line == (
        "alice: [A♠] [2♠] [5♠] soft 18, stands | bob: [10♠] [9♠] 19 | Dealer: [9♠] [??] | "
        "Turn: bob, !card or !enough (also !double, !surrender)"
    )
    assert table.play("stand").line == (
        "alice: [A♠] [2♠] [5♠] soft 18 | bob: [10♠] [9♠] 19 | Dealer: [9♠] [7♠] [2♠] 18 | "
        "alice pushes. bob wins 50 chips."
    )
    assert table.says[0].kind is Kind.RESULT


@pytest.mark.parametrize(
    ("hand", "verb", "stake", "summary"),
    [
        ("10 8", "stand", 0, "The dealer wins."),
        ("10 8", "stand", 1000, "alice loses 1,000 chips."),
        ("10 6", "surrender", 25, "alice loses 13 chips."),
        ("10 9", "stand", 0, "alice pushes."),
        ("10 9", "stand", 50, "alice pushes (50 chips back)."),
        ("A K", "", 0, "alice wins."),
        ("A K", "", 50, "alice wins 75 chips."),
    ],
)
def test_the_result_names_the_winner_and_any_chips(hand, verb, stake, summary):
    assert Round(hand, dealer="10 9", stakes=[stake]).play(verb).line.endswith(f" | {summary}")


@pytest.mark.parametrize(
    ("hands", "dealer", "then", "verbs", "summary"),
    [
        (["10 8", "10 6"], "10 9", "K", "stand hit", "The dealer wins."),
        (["10 8", "10 6"], "10 9", "", "stand surrender", "The dealer wins."),
        (["10 8", "10 9"], "A K", "", "", "The dealer wins."),
        (["10 6", "10 6"], "10 9", "", "surrender surrender", "alice loses. bob loses."),
        (["10 8", "10 9"], "10 9", "", "stand stand", "alice loses. bob pushes."),
        (["9 9"], "10 9", "10 8", "split stand stand", "alice loses."),
        (["8 8"], "10 6", "8 10 K K", "split double stand", "alice loses."),
    ],
)
def test_the_dealer_wins_only_by_beating_every_hand_played(hands, dealer, then, verbs, summary):
    assert Round(*hands, dealer=dealer, then=then).play(verbs).line.endswith(f" | {summary}")


def test_a_total_is_soft_while_an_ace_counts_eleven_below_21():
    assert "[6♠] soft 17 |" in Round("A 6", dealer="10 9").line
    assert "[K♠] 17 |" in Round("A 6", dealer="10 9", then="K").play("hit").line
    assert "[4♠] 21 |" in Round("A 6", dealer="10 9", then="4").play("hit").line
    assert "Dealer: [6♠] [A♠] soft 17 |" in Round("10 8", dealer="6 A").play("stand").line


def test_the_prompt_says_which_split_hand_is_up():
    table = Round("8 8", dealer="9 9", then="10 3").play("split stand")
    assert table.line == (
        "alice: [8♠] [10♠] 18, stands / [8♠] [3♠] 11 | Dealer: [9♠] [??] | "
        "Turn: alice, hand 2 of 2, !card or !enough (also !double)"
    )


def test_a_full_tables_result_repeats_only_the_last_hand():
    table = Round(*["10 10"] * 7, dealer="10 9").play("stand " * 7)
    assert table.line.startswith("gina: [10♠] [10♠] 20 | Dealer: [10♠] [9♠] 19 | alice wins. bob")


def test_timeouts_and_leavers_are_announced():
    table = Round("10 8", "10 7", "10 6", dealer="10 9")
    assert table.leave(2).line.startswith("carol leaves")
    assert table.time_out().line.startswith("alice is out of time")


def test_anyone_may_see_the_table_again():
    table = Round("10 8", "10 7", dealer="10 9")
    assert table.ask("status", None) == table.ask("hand", 1) == [(None, table.line)]
    assert "Turn: alice" in table.ask("turn", None)[0][1]


def test_a_hand_is_doubled_before_it_is_bust():
    assert "26, doubled, bust" in Round("10 6", dealer="9 8", then="K").play("double").line


@pytest.mark.parametrize(
    ("wallets", "extras"),
    [
        ({}, "!double, !split, !surrender"),
        ({0: 50, 1: 0}, "!double, !split, !surrender"),
        ({0: 49, 1: 500}, "!surrender"),
    ],
)
def test_the_prompt_offers_only_what_the_wallet_covers(wallets, extras):
    table = Round("8 8", "10 7", dealer="10 9", stakes=[50, 50])
    table.scene = Scene(table.scene.names, wallets)
    (say,) = table.told(table.events)
    assert english(say.prompt).endswith(f"Turn: alice, !card or !enough (also {extras})")


@pytest.mark.parametrize(
    ("before", "seat", "verb", "why"),
    [
        ("", 1, "hit", "It is alice's turn. Yours is still to come."),
        ("stand", 0, "hit", "Your hand is finished. It is bob's turn."),
        ("stand stand", 0, "hit", "This round is over. !blackjack opens another."),
        ("hit", 0, "split", "You cannot split after taking a card. Type !card or !enough."),
        ("", 0, "double", "To double takes 50 chips more, and you have 7. Type !card or !enough ("),
        ("", 0, "split", "To split takes 50 chips more, and you have 7."),
        ("stand", 1, "split", "You can split only two cards of equal value."),
    ],
)
def test_a_refusal_says_why_and_what_would_work(before, seat, verb, why):
    table = Round("8 8", "10 7", dealer="10 9", then="2", stakes=[50, 50]).play(before)
    table.around = Circumstances(wallet=7)
    objection = objection_to(table.play, verb, seat)
    assert english(GAME.wording.explain(table.state, seat, objection, table.scene)).startswith(why)
