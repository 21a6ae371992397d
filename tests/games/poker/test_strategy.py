import random
from collections import Counter
from itertools import combinations

import pytest
from msgspec.structs import replace

from sopel_casino.games.poker.computer import DrawOdds, best_draw, rule_of_thumb
from sopel_casino.games.poker.ranking import evaluate
from sopel_casino.games.poker.rules import PokerFault, deck
from tests.games.poker.stacked import Table, cards
from tests.games.reading import refused_for


@pytest.mark.parametrize(
    "kept",
    ["As", "WILD", "WILD WILD", "9h 9c", "5s 6s", "Ks 2s WILD", "2s 3s 4s 5s", "2s 3s 4s 5s 9s"],
)
def test_the_odds_match_dealing_every_draw(kept):
    held = cards(kept)
    rest = (Counter(deck(2)) - Counter(held)).elements()
    unseen = tuple(card for card in rest if card[-1] != "♦" and card[0] not in "78J")
    every_draw = Counter(
        evaluate(held + drawn, wild_is_ace=kept == "WILD")
        for drawn in combinations(unseen, 5 - len(held))
    )
    assert DrawOdds(unseen).after_keeping(held) == every_draw


def test_the_hint_depends_on_the_hand_to_beat():
    hand = "9s 9d Ks 7s 2s"
    assert Table(hand, "Qh Qd 8c 4h 3d", computer=1).hint().startswith("!draw 3 4 5 (")
    assert Table(hand, "4h 5d 6c 7h 8d", computer=1).hint() == (
        "!draw 2 (holding [9♠] [K♠] [7♠] [2♠] comes out best about 25% of the time)"
    )


def test_a_made_hand_is_held():
    assert Table("4h 5d 6c 7h 8d", "Qh Qd 8c 4s 3d").hint().startswith("!keep (holding all five")


def test_a_lost_cause_is_called_one():
    assert "less than 1%" in Table("Kh 9d 6c 4h 2d", "As Ah Ad Ac WILD", computer=1).hint()


def test_the_hint_does_not_see_the_order_of_the_deck():
    state = Table("Ah Jd 8c 5h 3s", "Ks Kd 9c 4h 2s").state
    reordered = replace(state, deck=tuple(random.Random(1).sample(state.deck, len(state.deck))))
    assert best_draw(state, 0) == best_draw(reordered, 0)


def test_a_hint_after_the_draw_is_the_same_and_after_a_fold_there_is_none():
    table = Table("Ah Jd 8c 5h 3s", "Ks Kd 9c 4h 2s", "Qs Qd 7c 6h 2d")
    before = table.hint()
    assert table.play(0, "keep").hint() == before
    with refused_for(PokerFault.OUT_OF_HAND):
        table.play(0, "fold").hint()


@pytest.mark.parametrize(
    ("hand", "places"),
    [
        ("Ah Jd 8c 5h 3s", {2, 3, 4}),
        ("Ks Kd 4c 4h As", {4}),
        ("Ks Kd 9c 4h WILD", {2, 3}),
        ("Ks 9d 2c WILD WILD", {1, 2}),
        ("8d 7h 6c 5d 4h", set()),
    ],
)
def test_the_rule_of_thumb(hand, places):
    assert rule_of_thumb(cards(hand)) == places
