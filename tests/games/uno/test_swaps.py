"""The 7-0 rule."""

import pytest

from sopel_casino.games.outcome import Verdict
from sopel_casino.games.uno.computer import LEVELS, decide
from sopel_casino.games.uno.rules import Draw, Play, UnoFault
from sopel_casino.games.wording import Scene
from tests.games.reading import read
from tests.games.uno.support import ALICE, BOB, CAROL, DAVE, Table, cards

HANDS = ("r7 r0 b1 b2", "g1 g2 g3 g4", "y1 y2")


def holding(*hands, **settings):
    return Table.holding(*hands or HANDS, seven_zero=True, **settings)


def hands(table):
    return [" ".join(map(str, seat.hand)).lower() for seat in table.state.seats]


def test_without_the_rule_they_are_plain_numbers():
    assert hands(Table.holding(*HANDS).type(ALICE, "pl r7 carol"))[0] == "r0 b1 b2"
    assert hands(Table.holding(*HANDS).type(ALICE, "pl r0"))[0] == "r7 b1 b2"


def test_a_seven_swaps_and_each_owner_gets_one_line():
    table = holding().type(ALICE, "pl r7 carol")
    assert [(say.seat, read(say)) for say in table.says] == [
        (
            None,
            "alice plays [R7]. alice swaps hands with carol, 3 cards for 2. | Turn: bob (4 cards)",
        ),
        (BOB, "Your cards: [G1] [G2] [G3] [G4] | Top: [R7] | Playable: none, dr to draw"),
        (ALICE, "Your cards: [Y1] [Y2] | Top: [R7]"),
        (CAROL, "Your cards: [R0] · [B1] [B2] | Top: [R7]"),
    ]


@pytest.mark.parametrize(
    ("direction", "after"),
    [(1, ["y1 y2", "r7 b1 b2", "g1 g2 g3 g4"]), (-1, ["g1 g2 g3 g4", "y1 y2", "r7 b1 b2"])],
)
def test_a_zero_passes_hands_in_the_direction_of_play(direction, after):
    table = holding()
    table.state.direction = direction
    assert hands(table.type(ALICE, "pl r0")) == after
    assert len(table.says) == 4


def test_a_leavers_hand_stays_out_of_it():
    table = holding(*HANDS, "y5", late_join=True).leave(BOB)
    assert table.refused(ALICE, "pl r7 bob") is UnoFault.NO_TARGET
    table.type(ALICE, "pl r0")
    assert hands(table) == ["y5", "g1 g2 g3 g4", "r7 b1 b2", "y1 y2"]
    assert "[G1] [G2] [G3] [G4]" in table.join(BOB).heard(BOB)


@pytest.mark.parametrize("typed", ["pl r7", "pl r7 bob", "pl r7 take that", "pl r0"])
def test_two_players_need_no_name(typed):
    assert holding(*HANDS[:2]).type(ALICE, typed).sizes == [4, 3]


@pytest.mark.parametrize(
    ("words", "seat"),
    [
        ("r7 bob", BOB),
        ("r7 BOBBY", CAROL),
        ("r7 bobb", CAROL),
        ("red seven bob take that", BOB),
        ("7 red, @bob!", BOB),
        ("[R7] swap with bobby", CAROL),
        ("r7 uno bob", BOB),
        ("r7 [dave]", DAVE),
        ("r7 [d uno", DAVE),
    ],
)
def test_naming_a_player(words, seat):
    table = holding(*HANDS, "y5 y6")
    table.scene = Scene(["alice", "bob", "Bobby", "[dave]"])
    assert hands(table.type(ALICE, f"pl {words}"))[seat] == "r0 b1 b2"


@pytest.mark.parametrize("name", ["", "uno", "zed", "alice", "a", "bo", "bobb is next"])
def test_an_unclear_name_costs_nothing_and_lists_the_choices(name):
    table = holding()
    table.scene = Scene(["alice", "bob", "bobby"])
    why = table.why_not(ALICE, f"pl r7 {name}")
    assert why.startswith("Swap with whom?")
    assert why.endswith("like pl r7 bobby (cards: bob 4, bobby 2)")


def test_the_prompt_says_how_to_name_a_player():
    assert read(holding().ask("hand", ALICE)[0]).endswith(
        "Playable: r0 r7 | A 0 passes every hand on | "
        "A 7 swaps hands with the player you name, like pl r7 carol (cards: bob 4, carol 2)"
    )


def test_timing_out_over_the_name_leaves_every_hand_with_its_owner():
    table = holding(deck="y8 y9")
    table.refused(ALICE, "pl r7")
    table.timeout().type(BOB, "dr")
    assert hands(table) == ["r7 r0 b1 b2 y8", "g1 g2 g3 g4 y9", "y1 y2"]


def test_jumping_in_with_a_seven_takes_the_idlers_card_too():
    table = holding("b1 b2", "r7 g1 g2", "y1", deck="y8").timeout().type(BOB, "pl r7 alice")
    assert hands(table) == ["g1 g2", "b1 b2 y8", "y1"]


@pytest.mark.parametrize("card", ["r7", "r0"])
@pytest.mark.parametrize("play_on", [False, True])
def test_a_last_card_just_goes_out(card, play_on):
    table = holding(card, *HANDS[1:], play_on=play_on).type(ALICE, f"pl {card}")
    assert (table.state.places, hands(table)) == ((ALICE,), ["", *HANDS[1:]])
    assert play_on or table.placings("verdict")[ALICE] is Verdict.WIN


def test_whoever_is_handed_one_card_cannot_be_caught():
    table = holding("r7 b1", *HANDS[1:], preset="official").type(ALICE, "uno", "pl r7 bob")
    assert "UNO! bob calls it." in table.public
    assert [seat.called for seat in table.state.seats] == [False, True, False]
    assert table.refused(CAROL, "!challenge") is UnoFault.NOTHING_TO_CHALLENGE


@pytest.mark.parametrize(
    ("typed", "missed"),
    [("pl r7 carol", ALICE), ("pl r7 carol uno", None), ("pl r0", ALICE), ("pl r0 uno", None)],
)
def test_whoever_swaps_for_one_card_owes_the_call(typed, missed):
    table = holding(*HANDS[:2], "y1", preset="official")
    table.state.seats[CAROL].called = True
    assert read(table.ask("hand", ALICE)[0]).endswith("Add uno to call it")
    assert table.type(ALICE, typed).state.missed_call == missed
    assert not table.state.seats[CAROL].called


def test_what_the_table_knows_of_a_hand_follows_it():
    table = holding("b1 b2", "r7 g1 g2", "y1", deck="y8").type(ALICE, "dr", "pa")
    known = table.state.seats[ALICE].tells
    assert all(known.ruled_out)
    assert table.type(BOB, "pl r7 alice").state.seats[BOB].tells == known


@pytest.mark.parametrize("level", ["simple", "expert"])
def test_the_computer_takes_the_shortest_hand(level):
    table = holding("r7 b1 b2 b3 b4 b5 g8 g6", "g1 g2 g3 g4", "y1", "y2 y3 y4")
    assert decide(table.state, ALICE, LEVELS[level]) == Play(*cards("r7"), None, True, CAROL)
    assert table.hint(ALICE) == "pl r7 carol: it gets you a shorter hand."


def test_the_expert_does_not_give_away_a_winning_hand():
    table = holding("r7 b1", "g1 g2 g3 g4 g5 g6 y1 y2 y3")
    assert decide(table.state, ALICE, LEVELS["expert"]) == Draw()
    assert table.hint(ALICE) == "dr: a swap would not pay now."
