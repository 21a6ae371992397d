import pytest

from sopel_casino.core.messages import Kind
from sopel_casino.games.outcome import Outcome, Placing, Verdict
from tests.games.uno.support import ALICE, BOB, CAROL, DAVE, UNO, Table


def test_the_winner_gets_the_other_hands_and_the_bonus():
    table = Table.holding("r1", "g7 gs", "w y0").type(ALICE, "pl r1")
    assert table.outcome == Outcome(
        (
            Placing(
                verdict=Verdict.WIN,
                points=107,
                counts=counts(card_points=77, cards_played=1),
                takes_pot=True,
            ),
            Placing(verdict=Verdict.LOSS, counts=counts(caught=27), behind=28),
            Placing(verdict=Verdict.LOSS, counts=counts(caught=50), behind=51),
        )
    )
    assert [say.kind for say in table.says] == [Kind.RESULT]
    assert table.public == (
        "alice plays [R1]. alice wins with 107 points (30 bonus)! "
        "| Left: bob [G7] [GS], carol [Y0] [W]"
    )


@pytest.mark.parametrize(("card", "points"), [("rd", 1 + 5), ("wd", 1 + 5 + 9), ("w", 1)])
def test_a_last_cards_penalty_is_scored_and_a_last_wild_needs_no_colour(card, points):
    table = Table.holding(card, "g1", deck="b2 b3 b4 b5", win_bonus=0).type(ALICE, f"pl {card}")
    assert table.placings("points") == [points, 0]


def test_a_last_card_on_a_stack_passes_on_the_whole_of_it():
    table = Table.holding("rd r1 r2", "gd", "yd", stacking=True).type(ALICE, "pl rd")
    assert table.type(BOB, "pl gd").sizes == [2, 0, 5]


def test_a_leavers_cards_count_for_the_winner():
    table = Table.holding("r1", "g7", "w").leave(CAROL).type(ALICE, "pl r1")
    assert [counts["card_points"] for counts in table.placings("counts")] == [57, 0, 0]


def test_play_goes_on_for_second_and_third():
    table = Table.holding("r1", "r2", "r3", "g4", "g5", play_on=True, late_join=True)
    table.type(ALICE, "pl r1")
    assert "alice goes out first" in table.public
    assert "win" not in table.public
    assert not UNO.admits(table.state)
    table.type(BOB, "pl r2").type(CAROL, "pl r3")
    assert table.placings("points") == [14 + 30, 10, 5, 0, 0]
    assert table.placings("verdict") == [Verdict.WIN, *[Verdict.LOSS] * 4]
    assert table.placings("takes_pot") == [True, False, False, False, False]
    assert "bob is second with 10. carol is third with 5. | Left: dave [" in table.public


def test_a_place_is_earned_only_by_going_out():
    table = Table.holding("r1", "r2", "g3", play_on=True).type(ALICE, "pl r1").type(BOB, "pl r2")
    assert table.placings("points") == [35, 10, 0]


@pytest.mark.parametrize("rest", [lambda t: t.leave(BOB), lambda t: t.timeout().timeout()])
def test_nothing_takes_a_place_away(rest):
    table = Table.holding("r1", "g2", "g3", play_on=True).type(ALICE, "pl r1").leave(ALICE)
    assert not UNO.forfeited(table.state)
    rest(table)
    assert table.outcome.scored
    assert (table.placings("verdict")[ALICE], table.placings("points")) == (Verdict.WIN, [35, 0, 0])


@pytest.mark.parametrize(
    "then", [lambda t: t.type(ALICE, "co g"), lambda t: t.leave(ALICE), Table.timeout]
)
def test_a_last_wild_needs_a_colour_when_play_goes_on(then):
    table = Table.holding("w", "g2", "g3", play_on=True).type(ALICE, "pl w")
    then(table)
    assert (table.state.places, table.turn) == ((ALICE,), BOB)
    assert table.state.colour is not None


@pytest.mark.parametrize(("card", "turn"), [("rs", CAROL), ("rr", DAVE), ("rd", CAROL)])
def test_a_last_action_card_acts_when_play_goes_on(card, turn):
    table = Table.holding(card, "g2", "g3", "g4", play_on=True)
    assert table.type(ALICE, f"pl {card}").turn == turn


def counts(**some):
    return {"card_points": 0, "caught": 0, "cards_played": 0} | some
