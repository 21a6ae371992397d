"""Mixed stacking, draw-to-match and autopass, and what they leave as it was."""

import pytest
from msgspec import json

from sopel_casino.games.game import Entrant
from sopel_casino.games.uno.computer.plans import Appraiser, plans_for
from sopel_casino.games.uno.computer.simulation import play_games
from sopel_casino.games.uno.rules import UnoFault, UnoRules, UnoState
from sopel_casino.games.uno.view import view_from
from tests.games.uno.support import ALICE, BOB, CAROL, HOUSE_RULES, UNO, Table, cards


def test_each_word_turns_on_a_setting():
    assert set(UNO.lobby.house_rules.values()) == set(HOUSE_RULES) <= {o.name for o in UNO.options}
    assert UNO.rules("classic", {"mixed_stacking": True})["stacking"]


def test_a_mixed_stack_goes_round():
    table = Table.holding("rd gd b1 b2", "wd r1 r2", "bd gd y1 y2", mixed_stacking=True)
    table.type(ALICE, "pl rd").type(BOB, "pl wd blue")
    assert table.heard(CAROL).endswith("Playable: bd, or dr to take 6")
    assert table.refused(CAROL, "pl gd") is UnoFault.PENALTY_OWED
    table.type(CAROL, "pl bd").type(ALICE, "pl gd")
    assert "bob takes 10 cards" in table.public


@pytest.mark.parametrize(("cap", "sizes"), [(0, [2, 2, 3]), (5, [2, 2, 3]), (4, [2, 2, 7])])
def test_a_stack_that_has_reached_the_cap_is_taken(cap, sizes):
    table = Table.holding("rd b1 b2", "gd g1 g2", "yd y1 y2", stacking=True, stack_cap=cap)
    assert table.type(ALICE, "pl rd").type(BOB, "pl gd").sizes == sizes


def test_at_the_cap_a_wild_draw_four_can_only_be_taken_or_challenged():
    table = Table.holding("wd b1 b2", "wd g1", preset="official", stacking=True, stack_cap=4)
    assert "Playable: none, dr to take 4 or !challenge" in table.type(ALICE, "pl wd g").heard(BOB)


def test_the_expert_fears_no_answer_to_a_full_stack():
    def fears(cap):
        state = Table.holding("rd b1 b2", "y1 y2 y3", "g1", stacking=True, stack_cap=cap).state
        view = view_from(state, ALICE)
        return Appraiser(view)._spending(plans_for(view)[-1]).stacked_back

    assert fears(2) == 0 < fears(3) == fears(0)


def test_rules_that_were_saved_without_a_cap_have_none():
    assert json.decode(b'{"stacking": true}', type=UnoRules).stacks_on(32)


def test_plain_stacking_does_not_mix():
    assert Table.holding("rd b1 b2", "wd", stacking=True).type(ALICE, "pl rd").sizes == [2, 3]


def test_a_wild_draw_four_that_answers_a_draw_two_is_no_bluff():
    table = Table.holding("rd b1 b2", "wd r1 r2", "y1", preset="official", mixed_stacking=True)
    table.type(ALICE, "pl rd").type(BOB, "pl wd blue")
    assert table.heard(CAROL).endswith("dr to take 6")
    assert table.type(CAROL, "!challenge").sizes == [2, 2, 9]


def test_answering_a_bluff_with_a_draw_two_ends_the_challenge():
    table = Table.holding("wd r1 r2", "bd g1 g2", "yd y1", preset="official", mixed_stacking=True)
    table.type(ALICE, "pl wd blue")
    assert table.heard(BOB).endswith("Playable: bd, or dr to take 4 or !challenge")
    assert table.type(BOB, "pl bd").refused(CAROL, "!challenge") is UnoFault.NOTHING_TO_CHALLENGE


@pytest.mark.parametrize(
    ("typed", "told"),
    [("pl r5", "alice draws 3 cards, then plays [R5]."), ("pa", "alice draws 3 cards.")],
)
def test_a_draw_goes_on_until_a_card_fits(typed, told):
    table = Table.holding("b1 b2", "g1", deck="g2 y3 r5 r6", draw_to_match=True).type(ALICE, "dr")
    assert len(table.says) == 1
    assert table.heard(ALICE) == "You drew [R5] · [G2] · [Y3]. | Playable: r5, or pa to pass"
    assert table.type(ALICE, typed).public.startswith(told)


def test_a_wild_draw_four_that_may_not_be_played_does_not_fit():
    table = Table.holding("r1 b2", "g1", deck="wd r5", draw_to_match=True).type(ALICE, "dr")
    assert table.state.drawn == cards("wd r5")


def test_drawing_to_match_reshuffles_and_stops_when_the_cards_run_out():
    table = Table.holding("b1 b2", "r1", top="g4 y5 r9", draw_to_match=True)
    table.state.deck = cards("g2")
    assert table.type(ALICE, "dr").sizes == [5, 1]
    assert table.heard(ALICE).endswith("Playable: none, pa to pass")


def test_penalties_and_timeouts_do_not_draw_to_match():
    table = Table.holding("rd r1 r2", "g1", deck="g2 g3 g4 r5", draw_to_match=True)
    assert table.type(ALICE, "pl rd").timeout().type(BOB, "dr").sizes == [3, 4]


def test_an_automatic_draw_goes_on_too():
    table = Table.holding("r1 b2 b3", "g2", deck="g3 r5", draw_to_match=True, auto_draw=True)
    assert table.type(ALICE, "pl r1").heard(BOB).startswith("You drew [R5] · [G3]. | Your cards:")
    assert table.turn == BOB


@pytest.mark.parametrize("computer", [None, BOB])
def test_autopass_passes_a_card_that_does_not_fit_and_still_shows_it(computer):
    table = Table.holding("b1 b2", "r1 g1 g2", deck="y3", computer=computer)
    table.autopass = True
    assert table.type(ALICE, "dr").public.startswith("alice draws.")
    assert table.heard(ALICE).startswith("You drew [Y3].")
    assert "Y3" not in table.public + table.heard(BOB)


def test_autopass_waits_on_a_card_that_fits():
    table = Table.holding("b1 b2", "g1", deck="r3")
    table.autopass = True
    assert table.type(ALICE, "dr").heard(ALICE) == "You drew [R3]. | Playable: r3, or pa to pass"


def test_computers_who_pass_in_a_row_share_a_sentence():
    hands = ("r1 b1 b2", "g2 g3", "g4 g5", "rs y3 y4", "y5", "r2 y6 y7", "rd b3 b4")
    table = Table.holding(*hands, "b5", deck="y8 y8")
    for seat in table.state.seats[1:]:
        seat.computer = "simple"
    assert table.type(ALICE, "pl r1").public == (
        "alice plays [R1]. bob and carol draw. dave plays [RS]. erin is skipped. "
        "frank plays [R2]. gina plays [RD]. hal takes 2 cards. "
        "| Turn: alice (2 cards)"
    )


def test_a_state_saved_before_these_rules_existed_still_opens():
    state = Table.dealt([Entrant()] * 2).state
    saved = json.decode(json.encode(state))
    for name in ("mixed_stacking", "seven_zero", "draw_to_match"):
        del saved["rules"][name]
    assert json.decode(json.encode(saved), type=UnoState) == state


def test_games_without_them_go_as_they_did_in_the_first_release():
    players = ["expert", "simple", "random"]
    assert play_games(players, 1, range(40), {"stacking": True}) == [16, 13, 11]


@pytest.mark.parametrize("rule", HOUSE_RULES[1:])
def test_the_expert_beats_the_simple_level(rule):
    assert play_games(["expert", "simple"], 1, range(60), {rule: True})[0] > 30


@pytest.mark.parametrize("level", UNO.lobby.computer_levels)
@pytest.mark.parametrize("players", [2, 10])
def test_every_level_finishes_games_under_all_of_them(level, players):
    # The engine refuses an illegal move.
    assert sum(play_games([level] * players, 1, range(4), dict.fromkeys(HOUSE_RULES, True))) == 4
