import random
from itertools import pairwise, product

import pytest
import treys

from benchmarks.poker_ranking import in_treys, same_order
from sopel_casino.games.cards import ACE, DECK, RANK, WILD
from sopel_casino.games.poker.ranking import arranged, evaluate
from sopel_casino.games.poker_hands import Category, Value, hand_name
from tests.games.poker.stacked import cards
from tests.games.reading import english

WORST_FIRST = {
    "7s 5d 4c 3h 2s": "seven high",
    "Qs Kd Ac 2h 3s": "ace high",
    "6s 6d Ac Kh 2s": "a pair of sixes",
    "As 9d 7c 4h WILD": "a pair of aces",
    "3s 3d 2c 2h 4s": "two pair, threes and twos",
    "Ks Kd 9c 4h WILD": "three kings",
    "As 2d 3c 4h 5s": "a straight, five high",
    "2s 3d 4c 5h 6s": "a straight, six high",
    "5s 6d 7c WILD WILD": "a straight, nine high",
    "Js Qd Kc Ah WILD": "a straight, ace high",
    "7s 5s 4s 3s 2s": "a flush, seven high",
    "9s 5s 4s 2s WILD": "a flush, ace high",
    "9s 9d 4c 4h WILD": "a full house, nines over fours",
    "2s 2d Ac WILD WILD": "four twos",
    "As 2s 3s 4s WILD": "a straight flush, five high",
    "10s Js Qs WILD WILD": "a royal flush",
    "2s 2d 2c 2h WILD": "five twos",
}


def value(text, **rule):
    return evaluate(cards(text), **rule)


@pytest.mark.parametrize(("hand", "name"), WORST_FIRST.items())
def test_hands_are_named(hand, name):
    assert english(hand_name(value(hand))) == name


def test_values_and_strengths_rise_together():
    for worse, better in pairwise(map(value, WORST_FIRST)):
        assert worse < better
        assert 0 < worse.strength < better.strength


def test_the_fifth_card_decides_between_equal_pairs():
    assert value("9s 9d Kc 7h 3s") > value("9h 9c Kd 7s 2s")


def test_wild_and_natural_hands_tie():
    assert value("Ks Kd WILD 9c 4h") == value("Ks Kd Kh 9d 4s")


def test_a_wild_makes_no_flush_with_two_aces():
    assert value("As 9s 7s 2s WILD") == value("Ah Kh 9h 7h 2h")
    assert value("As Qs 2s WILD WILD") == value("Ah Kh Qh Jh 2h")


@pytest.mark.parametrize(
    ("drawn", "name"),
    [
        ("As 9d 7c 2h", "a pair of aces"),
        ("2s 3d 4c 5h", "a straight, five high"),
        ("10s Jd Qc Kh", "a straight, ace high"),
        ("Ks 9s 7s 2s", "a flush, ace high"),
        ("As 9s 7s 2s", "a pair of aces"),
        ("Ks 9d 7c 2h", "ace high"),
        ("Ks Kd 7c 2h", "a pair of kings"),
        ("6s 7d 8c 9h", "ace high"),
        ("10s Js Qs Ks", "a royal flush"),
        ("As Ad Ac Ah", "five aces"),
        ("Ks Kd 7c WILD", "three kings"),
    ],
)
def test_the_wild_that_became_an_ace(drawn, name):
    assert english(hand_name(value(f"WILD {drawn}", wild_is_ace=True))) == name


def test_a_sample_is_ordered_as_treys_does():
    chance, oracle = random.Random(1), treys.Evaluator()
    codes = {card: in_treys(card) for card in DECK}
    # The narrow decks make flushes, straights and large groups common.
    decks = [DECK, DECK[:13], [card for card in DECK if RANK[card] in (ACE, 2, 3, 4, 5, 6)]]
    hands = [chance.sample(deck, 5) for deck in decks for _ in range(10_000)]
    classes = {(evaluate(hand), oracle.evaluate([codes[c] for c in hand], [])) for hand in hands}
    assert same_order(list(classes))
    assert {ours.category for ours, _ in classes} == set(Category) - {Category.FIVE_OF_A_KIND}


def best_substitution(naturals, *stand_ins):
    values = []
    for extra in product(*stand_ins):
        hand = [*naturals, *extra]
        if len({RANK[card] for card in hand}) == 1:
            values.append(Value(Category.FIVE_OF_A_KIND, (RANK[hand[0]],)))
        elif len(set(hand)) == 5:
            values.append(evaluate(hand))
    return max(values)


@pytest.mark.parametrize(
    ("wilds", "wild_is_ace", "hands"),
    [(1, False, 150), (2, False, 12), (1, True, 300), (2, True, 60)],
)
def test_wilds_equal_the_best_cards_they_could_be(wilds, wild_is_ace, hands):
    chance = random.Random(2)
    aces = [card for card in DECK if RANK[card] == ACE]
    stand_ins = [aces if wild_is_ace else DECK] + [DECK] * (wilds - 1)
    for deck in (DECK, DECK[:13], [card for card in DECK if RANK[card] > 10]):
        for _ in range(hands):
            naturals = chance.sample(deck, 5 - wilds)
            ours = evaluate(naturals + [WILD] * wilds, wild_is_ace=wild_is_ace)
            assert ours == best_substitution(naturals, *stand_ins)


def test_groups_are_shown_first_and_wilds_last():
    assert arranged(cards("WILD 4h As 4c 9d")) == cards("4h 4c As 9d WILD")
