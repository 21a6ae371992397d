import pytest

from sopel_casino.games.blackjack.rules import BlackjackFault
from tests.games.blackjack.stacked import Round
from tests.games.reading import refused_for


def advised(table):
    return table.hint(table.state.acting).split()[0]


@pytest.mark.parametrize(
    ("hand", "up_card", "stands_on_17", "hits_17"),
    [
        ("2 3", "6", "!card", "!card"),
        ("10 2", "3", "!card", "!card"),
        ("10 2", "4", "!enough", "!enough"),
        ("5 5", "9", "!double", "!double"),
        ("10 6", "9", "!surrender", "!surrender"),
        ("A 7", "9", "!card", "!card"),
        ("A A", "A", "!split", "!split"),
        ("9 9", "7", "!enough", "!enough"),
        ("K Q", "6", "!enough", "!enough"),
        ("5 6", "A", "!card", "!double"),
        ("10 5", "A", "!card", "!surrender"),
        ("10 7", "A", "!enough", "!surrender"),
        ("8 8", "A", "!split", "!surrender"),
        ("A 7", "2", "!enough", "!double"),
        ("A 8", "6", "!enough", "!double"),
    ],
)
def test_basic_strategy_follows_the_soft_17_rule(hand, up_card, stands_on_17, hits_17):
    dealer = f"{up_card} 5"
    assert advised(Round(hand, dealer=dealer)) == stands_on_17
    assert advised(Round(hand, dealer=dealer, dealer_hits_soft_17=True)) == hits_17


@pytest.mark.parametrize(
    ("hand", "up_card", "then", "verbs", "move"),
    [
        pytest.param("2 4", "6", "5", "hit", "!card", id="11 cannot double"),
        pytest.param("A 2", "6", "5", "hit", "!enough", id="soft 18 cannot double"),
        pytest.param("10 2", "9", "4", "hit", "!card", id="16 cannot surrender"),
        pytest.param("8 8", "A", "8 2", "split", "!split", id="eights cannot surrender"),
        pytest.param("8 8", "6", "8 " * 6, "split " * 3, "!enough", id="eights cannot split"),
    ],
)
def test_the_next_best_move_when_the_best_is_not_allowed(hand, up_card, then, verbs, move):
    table = Round(hand, dealer=f"{up_card} 5", then=then, dealer_hits_soft_17=True)
    assert advised(table.play(verbs)) == move


def test_a_hint_gives_its_reason_and_ignores_the_hole_card():
    hints = {Round("10 3", dealer=f"6 {hole}").hint() for hole in ("A", "5", "K")}
    assert hints == {"!enough (13 against the dealer's 6). Let the dealer risk the bust."}


def test_a_hint_waits_for_your_turn():
    with refused_for(BlackjackFault.NOT_YET):
        Round("10 3", "10 4", dealer="6 5").hint(1)


@pytest.mark.parametrize(
    ("hand", "rivals", "move"),
    [
        ("5 6", 1, "!card"),
        ("A 6", 1, "!card"),
        ("10 7", 1, "!enough"),
        ("10 7", 6, "!card"),
        ("10 10", 6, "!enough"),
        ("A K", 1, "!enough"),
    ],
)
def test_a_duellist_needs_more_against_more_rivals(hand, rivals, move):
    assert advised(Round(hand, *["2 3"] * rivals)) == move
