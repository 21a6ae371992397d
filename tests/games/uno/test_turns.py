from collections import Counter

import pytest

from sopel_casino.games.uno import events
from sopel_casino.games.uno.cards import DECK, WILD, Colour
from sopel_casino.games.uno.rules import UnoFault
from tests.games.uno.support import ALICE, BOB, CAROL, DAVE, Table, all_cards, cards

OTHERS = ("g1 g2 g3", "y1 y2 y3")


@pytest.mark.parametrize("card", ["r1", "b9", "w red"])
def test_a_card_matches_by_colour_or_number_or_is_wild(card):
    table = Table.holding("r1 b9 w b1", *OTHERS).type(ALICE, f"pl {card}")
    assert (table.sizes, table.turn) == ([3, 3, 3], BOB)


@pytest.mark.parametrize("action", "srd")
def test_an_action_goes_on_its_like_and_auto_draw_knows_it(action):
    table = Table.holding("y1", f"b{action} g5 g6", "y2", top=f"r{action}", auto_draw=True)
    assert table.leave(ALICE).heard(BOB).endswith(f"Playable: b{action}")
    assert table.sizes[BOB] == 3
    assert table.type(BOB, f"pl b{action}").state.discards[-1:] == cards(f"b{action}")


@pytest.mark.parametrize(
    ("seat", "typed", "fault"),
    [
        (ALICE, "pl b1", UnoFault.NO_MATCH),
        (ALICE, "pl r2", UnoFault.NOT_HELD),
        (ALICE, "pl w blue", UnoFault.NOT_HELD),
        (ALICE, "pl wd blue", UnoFault.HOLDS_COLOUR),
        (ALICE, "pa", UnoFault.NOT_DRAWN),
        (ALICE, "co b", UnoFault.NO_COLOUR_OWED),
        (ALICE, "!challenge", UnoFault.NOTHING_TO_CHALLENGE),
        (BOB, "pl g1", UnoFault.NOT_YOUR_TURN),
        (BOB, "dr", UnoFault.NOT_YOUR_TURN),
    ],
)
def test_a_wrong_move_changes_nothing(seat, typed, fault):
    assert Table.holding("r1 b1 wd", *OTHERS).refused(seat, typed) is fault


def test_the_same_play_sent_twice_moves_nobody_elses_card():
    table = Table.holding("r1 r1 b1", "r2 g2", "y1").type(ALICE, "pl r1")
    assert table.refused(ALICE, "pl r1") is UnoFault.NOT_YOUR_TURN


def test_one_draw_and_then_a_pass():
    table = Table.holding("r1 b1", *OTHERS).type(ALICE, "dr")
    assert table.refused(ALICE, "dr") is UnoFault.ALREADY_DRAWN
    assert (table.type(ALICE, "pa").turn, table.sizes) == (BOB, [3, 3, 3])


def test_after_draw_any():
    assert Table.holding("r1 b1", *OTHERS, deck="r5").type(ALICE, "dr", "pl r1").turn == BOB


def test_after_draw_drawn():
    table = Table.holding("r1 b1", *OTHERS, deck="r5", after_draw="drawn").type(ALICE, "dr")
    assert table.refused(ALICE, "pl r1") is UnoFault.NOT_THE_DRAWN_CARD
    assert table.type(ALICE, "pl r5").turn == BOB


@pytest.mark.parametrize(
    ("card", "players", "settings", "turn", "taken"),
    [
        ("rs", 4, {}, CAROL, 0),
        ("rr", 4, {}, DAVE, 0),
        ("rr", 4, {"reverse_skips": True}, CAROL, 0),
        ("rr", 3, {"reverse_skips": True}, BOB, 0),
        ("rr", 2, {}, ALICE, 0),
        ("rr", 2, {"reverse_skips": True}, ALICE, 0),
        ("rd", 4, {}, CAROL, 2),
        ("rd", 2, {}, ALICE, 2),
        ("wd blue", 4, {"wild_draw_four": "free"}, CAROL, 4),
    ],
)
def test_actions(card, players, settings, turn, taken):
    hands = ("rs rr rd wd", *OTHERS, "b1")[:players]
    table = Table.holding(*hands, **settings).type(ALICE, f"pl {card}")
    assert (table.turn, table.sizes[BOB]) == (turn, 3 + taken)


def test_strict_allows_a_wild_draw_four_beside_a_matching_number_or_a_wild():
    assert Table.holding("wd b9 w", *OTHERS).type(ALICE, "pl wd g").sizes == [2, 7, 3]


def test_the_turn_stays_until_the_colour_is_named():
    table = Table.holding("wd b1 b2", *OTHERS).type(ALICE, "pl wd")
    assert (table.turn, table.sizes) == (ALICE, [2, 3, 3])
    for typed in ("pl b1", "dr", "pa"):
        assert table.refused(ALICE, typed) is UnoFault.COLOUR_OWED
    table.refused(BOB, "co g")
    table.type(ALICE, "co b")
    assert (table.turn, table.sizes, table.state.colour) == (CAROL, [2, 7, 3], Colour.BLUE)


def test_auto_draw_passes_when_the_card_does_not_fit():
    table = Table.holding("r1 r2", "g2 g3", "r3 r4", deck="b7", auto_draw=True)
    table.type(ALICE, "pl r1")
    assert (table.turn, table.sizes) == (CAROL, [1, 3, 2])
    assert events.Passed(BOB, drew=True) in table.events
    assert table.heard(BOB) == "You drew [B7]. | Your cards: [G2] [G3] · [B7] | Top: [R1]"


def test_a_run_of_automatic_draws_is_told_in_one_sentence():
    table = Table.holding("r1 y2 y3", "g2 g3", deck="b7 b8 b6 b5 b4 r5", auto_draw=True)
    assert table.type(ALICE, "pl r1").public.startswith(
        "alice plays [R1]. Nothing fits for a while. bob draws 3 cards. alice draws 2 cards. |"
    )
    assert table.heard(BOB).startswith("You drew [B4] [B6] [B7]. | Your cards:")
    assert table.heard(ALICE).startswith("You drew [R5] · [B5] [B8]. | Your cards:")


def test_auto_draw_leaves_the_choice_when_the_card_fits():
    table = Table.holding("r1 r2", "g2 g3", deck="r7", auto_draw=True).type(ALICE, "pl r1")
    assert table.heard(BOB) == (
        "You drew [R7]. | Your cards: [R7] · [G2] [G3] | Top: [R1] | Playable: r7, or pa to pass"
    )
    assert table.type(BOB, "pa").turn == ALICE


def _move_deck_to(table, seat, keep=0):
    state = table.state
    player, moved = state.seats[seat], state.deck[keep:]
    player.hand, state.deck = player.hand + moved, state.deck[:keep]
    player.tells = player.tells.after_taking(len(moved))


def test_a_played_wild_is_shuffled_back_without_its_colour():
    table = Table.holding("w b1 b2", "g1 g2", "y1 y2", top="r9")
    _move_deck_to(table, CAROL)
    table.type(ALICE, "pl w green").type(BOB, "pl g1").type(CAROL, "dr")
    assert table.state.discards == cards("g1")
    assert {*table.state.deck, *table.state.drawn} == {WILD, *cards("r9")}
    assert events.Reshuffled() in table.events


def test_a_draw_gives_what_there_is():
    table = Table.holding("rd b1 b2", "g1", "y1")
    _move_deck_to(table, CAROL)
    table.type(ALICE, "pl rd")
    assert table.sizes[BOB] == 2
    assert "You drew nothing" in table.type(CAROL, "dr").heard(CAROL)
    assert table.type(CAROL, "pa").turn == ALICE
    assert all_cards(table.state) == Counter(DECK)


@pytest.mark.parametrize("auto_draw", [False, True])
def test_a_game_in_which_nothing_can_move_ends_unscored(auto_draw):
    table = Table.holding("b1", "g2", "y1", auto_draw=auto_draw)
    _move_deck_to(table, CAROL)
    table.leave(CAROL)
    assert not table.outcome.scored
    assert table.placings("takes_pot") == [True, False, False]


def test_an_owed_colour_may_be_played_like_a_card():
    table = Table.holding("w b1 b4", "g1").type(ALICE, "pl w")
    assert table.refused(ALICE, "pl blue 4") is UnoFault.COLOUR_OWED
    assert table.type(ALICE, "pl blue").public.startswith("alice picks blue.")
