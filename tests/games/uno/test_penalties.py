"""Challenges, stacks and missed calls."""

import pytest

from sopel_casino.games.game import Wait
from sopel_casino.games.uno import events
from sopel_casino.games.uno.cards import Colour
from sopel_casino.games.uno.rules import UnoFault
from tests.games.uno.support import ALICE, BOB, CAROL, DAVE, Table

OTHERS = ("g1 g2 g3", "y1 y2 y3")


def official(*hands, **settings):
    return Table.holding(*hands, preset="official", **settings)


def test_the_victim_takes_four_by_drawing():
    table = official("wd r1 b1", *OTHERS).type(ALICE, "pl wd g")
    assert table.heard(BOB).endswith("Playable: none, dr to take 4 or !challenge")
    for typed in ("pl g1", "pa"):
        assert table.refused(BOB, typed) is UnoFault.PENALTY_OWED
    table.refused(CAROL, "!challenge")
    assert (table.type(BOB, "dr").sizes, table.turn) == ([2, 7, 3], CAROL)


def test_a_bluff_costs_the_attacker_and_the_colour_stands():
    table = official("wd r1 b1", *OTHERS).type(ALICE, "pl wd g").type(BOB, "!challenge")
    assert (table.sizes, table.turn, table.state.colour) == ([6, 3, 3], BOB, Colour.GREEN)
    assert table.heard(BOB).startswith("alice held [R1] · [B1]\nYour cards")
    assert "[R1]" not in table.public
    table.refused(BOB, "!challenge")
    assert table.type(BOB, "pl g1").turn == CAROL


@pytest.mark.parametrize("others", ["b1 b2", "w wd", "b9 g9"])
def test_a_wrong_challenge_costs_six_and_the_turn(others):
    table = official(f"wd {others}", *OTHERS).type(ALICE, "pl wd b").type(BOB, "!challenge")
    assert (table.sizes, table.turn) == ([2, 9, 3], CAROL)


def test_the_colour_that_counts_is_the_one_named_for_the_wild_before():
    table = official("w b1 b2", "wd r1 r2", "y1").type(ALICE, "pl w b").type(BOB, "pl wd r")
    assert table.type(CAROL, "!challenge").sizes == [2, 2, 7]


def test_a_challenge_judges_the_hand_as_it_was_played():
    table = official("wd b1", *OTHERS, deck="r1 r2").type(ALICE, "pl wd b")
    assert table.type(BOB, "!challenge").sizes == [3, 3, 3]
    table.now += 3
    assert table.type(BOB, "!challenge").sizes == [3, 9, 3]
    assert table.heard(BOB) == "alice held [B1]"


@pytest.mark.parametrize("closing", [(CAROL, "!challenge"), (ALICE, "uno")])
def test_a_challenge_just_after_a_missed_call_closes_only_says_so(closing):
    table = official("wd b1", *OTHERS).type(ALICE, "pl wd b")
    table.now = 100
    table.type(*closing)
    table.now = 102.9
    assert table.refused(BOB, "!challenge") is UnoFault.CALL_JUST_SETTLED
    table.now = 103
    assert table.type(BOB, "!challenge").sizes[BOB] == 9


def test_a_missed_call_costs_two_cards_once():
    table = official("r1 b1", *OTHERS).type(ALICE, "pl r1")
    table.refused(ALICE, "!challenge")
    table.type(CAROL, "!challenge")
    assert table.refused(BOB, "!challenge") is UnoFault.CALL_JUST_SETTLED
    table.now += 60
    table.refused(BOB, "!challenge")
    assert (table.sizes, table.turn) == ([3, 3, 3], BOB)


@pytest.mark.parametrize(
    "lines", [["uno", "pl r1"], ["pl r1", "uno"], ["pl r1 uno"]], ids=["before", "after", "with"]
)
def test_ways_to_call(lines):
    table = official("r1 b1", *OTHERS).type(ALICE, *lines)
    table.now += 60
    assert table.refused(BOB, "!challenge") is UnoFault.NOTHING_TO_CHALLENGE
    assert table.refused(ALICE, "uno") is UnoFault.ALREADY_CALLED


def test_a_call_with_the_colour():
    table = official("w b1", *OTHERS).type(ALICE, "pl w", "co b uno")
    assert events.Called(ALICE) in table.events
    assert table.state.missed_call is None


def test_a_call_is_void_once_the_hand_grows():
    table = official("r1 b1", "r2 r3 r4", deck="r5").type(ALICE, "uno", "dr", "pl r5")
    table.type(BOB, "pl r2 uno").type(ALICE, "pl r1")
    assert table.type(BOB, "!challenge").sizes == [3, 2]


def test_a_call_with_three_cards_is_too_early():
    table = official("r1 r2 b1", *OTHERS)
    assert table.refused(ALICE, "uno") is UnoFault.TOO_EARLY_TO_CALL
    assert events.Called(ALICE) not in table.type(ALICE, "pl r1 uno").events


def test_a_missed_call_is_safe_once_the_next_player_acts():
    official("r1 b1", *OTHERS).type(ALICE, "pl r1").type(BOB, "dr").refused(CAROL, "!challenge")


def test_an_automatic_call():
    table = Table.holding("r1 b1", *OTHERS).type(ALICE, "pl r1")
    assert events.Called(ALICE) in table.events
    assert table.refused(ALICE, "uno") is UnoFault.CALL_IS_AUTOMATIC
    table.refused(BOB, "!challenge")


def test_the_computer_always_calls():
    table = official("r1 b1 b2", "r2 g1", computer=BOB).type(ALICE, "pl r1")
    assert events.Called(BOB) in table.events


def test_the_computer_waits_before_it_catches_and_moves():
    table = official("r1 b1", "r2 g1 g2", computer=BOB).type(ALICE, "pl r1")
    held = table.wait
    assert held == Wait(held.turn, (), 3, progress=held.progress)
    assert table.sizes == [1, 3]
    assert (table.timeout().sizes, table.wait.seats) == ([3, 2], (ALICE,))
    assert table.wait.turn != held.turn


def test_a_call_in_time_lets_the_computer_move():
    table = official("r1 b1", "r2 g1 g2", computer=BOB).type(ALICE, "pl r1", "uno")
    assert (table.sizes, table.turn) == ([1, 2], ALICE)


def test_the_computer_catches_out_of_turn_and_the_clock_resumes():
    table = official("r1 b1", *OTHERS, computer=CAROL).type(ALICE, "pl r1")
    assert table.wait.seats == ()
    table.timeout()
    assert (table.sizes, table.wait.seats, table.wait.seconds) == ([3, 3, 3], (BOB,), 90)


def test_draw_twos_stack_until_someone_has_no_answer():
    table = Table.holding("rd r1 r2", "gd wd g1", "y1", "y2", stacking=True).type(ALICE, "pl rd")
    assert table.heard(BOB).endswith("Playable: gd, or dr to take 2")
    table.refused(BOB, "pl wd r")
    assert (table.type(BOB, "pl gd").sizes, table.turn) == ([2, 2, 5, 1], DAVE)


def test_a_stack_may_be_declined():
    table = Table.holding("rd r1 r2", "gd g1", "y1", stacking=True).type(ALICE, "pl rd")
    assert (table.type(BOB, "dr").sizes, table.turn) == ([2, 4, 1], CAROL)


def test_nothing_stacks_without_the_rule():
    assert Table.holding("rd r1 r2", "gd g1", "y1").type(ALICE, "pl rd").sizes == [2, 4, 1]


def test_strict_allows_a_stacking_answer():
    table = Table.holding("wd b1 b2", "wd g1 g2", "y1", stacking=True).type(ALICE, "pl wd g")
    assert table.type(BOB, "pl wd g").sizes == [2, 2, 9]


def test_only_the_latest_card_of_a_stack_is_challenged_and_it_is_legal():
    table = official("wd r1 r2", "wd g1 g2", "y1", stacking=True).type(ALICE, "pl wd g")
    table.type(BOB, "pl wd g")
    assert table.heard(CAROL).endswith("Playable: none, dr to take 8")
    assert table.type(CAROL, "!challenge").sizes == [2, 2, 11]


@pytest.mark.parametrize(
    ("card", "settings"), [("wd g", {"wild_draw_four": "challenge"}), ("rd", {"stacking": True})]
)
def test_auto_draw_waits_for_a_challenge_or_a_stack(card, settings):
    table = Table.holding("wd rd b1", "yd y1", "y2", auto_draw=True, **settings)
    assert (table.type(ALICE, f"pl {card}").turn, table.sizes) == (BOB, [2, 2, 1])


@pytest.mark.parametrize(("card", "taken"), [("wd", 4), ("rd", 2)])
def test_a_last_card_cannot_be_challenged_or_stacked(card, taken):
    table = official(card, "wd gd", "y1", "y2", stacking=True, play_on=True)
    assert (table.type(ALICE, f"pl {card} g").sizes[BOB], table.turn) == (2 + taken, CAROL)
