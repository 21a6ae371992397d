import random
from itertools import pairwise

import pytest
import treys

from sopel_casino.games.cards import DECK
from sopel_casino.games.holdem import ranking
from sopel_casino.games.holdem.phh import cards
from sopel_casino.games.holdem.ranking import strength
from sopel_casino.games.holdem.wording import hand_name
from tests.games.holdem.stacked import said


@pytest.mark.parametrize(
    ("hand", "name"),
    [
        ("AsKsQsJsTs9s2d", "a royal flush"),
        ("As2s3s4s5s6d7d", "a straight flush, five high"),
        ("6s6h6d6cKsKhKd", "four sixes"),
        ("3s3h3d9c9s9hAd", "a full house, nines over threes"),
        ("2s4s5s6s9s7d8d", "a flush, nine high"),
        ("Ad2s3s4h5cKdQd", "a straight, five high"),
        ("7s7h7dAcKd2s3h", "three sevens"),
        ("2s2h5s5hJdJcAs", "two pair, jacks and fives"),
        ("QsKhAd2c3s8h8d", "a pair of eights"),
        ("Ts7h", "ten high"),
    ],
)
def test_names(hand, name):
    assert said(hand_name(strength(cards.read(hand)))) == name


def test_hands_are_in_the_same_order_as_in_treys():
    rng, oracle = random.Random(1), treys.Evaluator()
    theirs = {card: treys.Card.new(cards.spell([card])) for card in DECK}
    # Part of a deck makes the rare categories common.
    decks = [DECK, DECK[:26], [card for card in DECK if card[0] in "A23456"]]
    hands = [rng.sample(deck, rng.randint(5, 7)) for deck in decks for _ in range(4000)]
    ranked = {(strength(hand), oracle.evaluate([theirs[c] for c in hand], [])) for hand in hands}
    assert len(ranked) > 3000
    assert all(a < b and x > y for (a, x), (b, y) in pairwise(sorted(ranked)))


def test_chances_count_a_tie_as_a_share_and_are_exact_from_the_flop_on():
    hands = [cards.read("AsKs"), cards.read("AhKh")]
    assert ranking.chances(hands, cards.read("2s7s9dJc")) == pytest.approx([26.5 / 44, 17.5 / 44])
