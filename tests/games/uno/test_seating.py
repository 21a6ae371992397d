"""Idlers, leavers and latecomers."""

import pytest

from sopel_casino.games.game import Entrant
from sopel_casino.games.outcome import Verdict
from sopel_casino.games.uno import events
from sopel_casino.games.uno.rules import UnoFault
from tests.games.reading import refused_for
from tests.games.uno.support import ALICE, BOB, CAROL, DAVE, UNO, Table

HANDS = ("r1 r2 r3 b1", "r4 r5 r6 b2", "r7 r8 r8 b3")


def test_the_next_player_may_jump_in():
    table = Table.holding(*HANDS).timeout()
    assert "Turn: bob (4 cards), unless alice is first" in table.public
    assert table.heard(BOB).endswith("Playable: r4 r5 r6")
    assert table.wait.seats == (BOB,)
    table.refused(CAROL, "pl r7")
    table.refused(BOB, "pa")
    assert (table.type(BOB, "pl r4").sizes, table.turn) == ([5, 3, 4], CAROL)


def test_jumping_in_by_drawing_shuts_the_idler_out():
    table = Table.holding(*HANDS).timeout().type(BOB, "dr")
    assert (table.sizes, table.turn) == ([5, 5, 4], BOB)
    table.refused(ALICE, "pl r1")


def test_a_refused_jump_passes_nobody_over():
    assert Table.holding(*HANDS).timeout().refused(BOB, "pl b2") is UnoFault.NO_MATCH


def test_the_idler_may_still_play():
    table = Table.holding(*HANDS).timeout().type(ALICE, "pl r1")
    assert (table.sizes, table.state.open_seats) == ([3, 4, 4], [BOB])


def test_an_idler_who_draws_has_the_turn_back_on_a_fresh_clock():
    table = Table.holding(*HANDS[:2]).timeout()
    clock = table.wait.turn
    table.type(ALICE, "dr")
    assert table.public == "alice is back and draws. | Top: [R9] | Turn: alice (5 cards)"
    assert table.heard(ALICE).startswith("You drew")
    assert (table.wait.seats, table.wait.turn != clock) == ((ALICE,), True)
    table.refused(BOB, "pl r4")
    assert table.timeout().outcome is None


def test_an_idler_who_had_drawn_takes_no_more():
    table = Table.holding(*HANDS, after_draw="drawn").type(ALICE, "dr").timeout()
    assert table.type(BOB, "pl r4").sizes == [5, 3, 4]


def test_an_idler_takes_the_penalty_owed_and_nothing_else():
    table = Table.holding("wd b1 b1", *HANDS[1:], preset="official").type(ALICE, "pl wd r")
    table.timeout().refused(CAROL, "!challenge")
    assert table.type(CAROL, "pl r7").sizes == [2, 8, 3]


def test_each_timeout_opens_another_seat():
    table = Table.holding(*HANDS).timeout().timeout()
    assert table.type(CAROL, "pl r7").sizes == [5, 5, 3]


def test_the_computer_jumps_in_at_once():
    table = Table.holding(*HANDS, computer=BOB).timeout()
    assert (table.sizes, table.turn) == ([5, 3, 4], CAROL)


def test_when_everyone_times_out_the_lowest_hands_share_the_pot():
    table = Table.holding("r1 r2", "g3", "w").timeout().timeout()
    assert table.wait.warning == events.Warned(CAROL, events.Cost.GAME)
    table.timeout()
    assert not table.outcome.scored
    assert table.placings("takes_pot") == [True, True, False]
    assert "win" not in table.public


def test_two_timeouts_in_a_row_lose_the_seat():
    table = Table.holding(*HANDS)
    assert table.wait.warning.cost is events.Cost.TURN
    table.timeout().type(BOB, "pl r4").type(CAROL, "pl r7")
    assert table.wait.warning.cost is events.Cost.SEAT
    assert (UNO.forfeited(table.timeout().state), table.turn) == ({ALICE}, BOB)


def test_a_move_between_timeouts_keeps_the_seat():
    table = Table.holding(*HANDS).timeout().type(ALICE, "pl r1")
    table.type(BOB, "pl r4").type(CAROL, "pl r7").timeout()
    assert not UNO.forfeited(table.state)


@pytest.mark.parametrize(("moves", "out"), [([], {ALICE}), (["dr"], set())])
def test_someone_drafted_who_never_moved_gets_one_timeout(moves, out):
    table = Table.holding(*HANDS)
    table.state.seats[ALICE].drafted = True
    assert UNO.forfeited(table.type(ALICE, *moves).timeout().state) == out


def test_the_deal_remembers_who_was_drafted():
    assert Table.dealt([Entrant(drafted=True)] * 2).wait.warning.cost is events.Cost.SEAT


def test_nothing_short_of_ending_the_turn_restarts_the_clock():
    table = Table.holding("r1 b1", "g1 g2", "y1", preset="official", late_join=True)
    started = table.wait.turn
    table.type(ALICE, "uno", "dr").type(BOB, "uno").join(DAVE).leave(DAVE).join(DAVE)
    assert table.wait.turn == started


@pytest.mark.parametrize("gone", [Table.timeout, lambda table: table.leave(ALICE)])
def test_a_colour_owed_is_picked_and_the_four_still_land(gone):
    table = Table.holding("wd b1 b1", *HANDS[1:]).type(ALICE, "pl wd")
    gone(table)
    assert events.ColourPicked(ALICE, table.state.colour) in table.events
    assert (table.sizes, table.state.open_seats) == ([2, 8, 4], [CAROL])


def test_timing_out_does_not_shield_a_bluff():
    table = Table.holding("wd r1 r1", *HANDS[1:], preset="official").type(ALICE, "pl wd")
    assert table.timeout().type(BOB, "!challenge").sizes == [6, 4, 4]


@pytest.mark.parametrize("direction", [1, -1])
@pytest.mark.parametrize("turn", range(4))
@pytest.mark.parametrize("leaver", range(4))
def test_the_turn_moves_only_if_it_was_the_leavers(leaver, turn, direction):
    table = Table.holding(*HANDS, "y1")
    table.state.turn, table.state.direction = turn, direction
    table.leave(leaver)
    assert table.turn == ((turn + direction) % 4 if leaver == turn else turn)
    assert ("Turn:" in table.public) == (leaver == turn)
    assert table.refused(leaver, "dr") is UnoFault.NOT_PLAYING


def test_a_leaver_takes_the_penalty_owed():
    table = Table.holding("wd b1 b1", *HANDS[1:], preset="official").type(ALICE, "pl wd r")
    assert (table.leave(BOB).sizes, table.turn, table.state.penalty) == ([2, 8, 4], CAROL, 0)


def test_leaving_twice_has_one_consequence():
    table = Table.holding(*HANDS).leave(ALICE).leave(ALICE)
    assert (table.says, table.turn, table.outcome) == ([], BOB, None)


def test_a_reverse_is_a_skip_once_two_are_left():
    assert Table.holding("rr b1 b1", *HANDS[1:]).leave(BOB).type(ALICE, "pl rr").turn == ALICE


def test_the_last_player_left_wins_no_points():
    table = Table.holding(*HANDS).leave(ALICE).leave(CAROL)
    assert table.placings("verdict") == [Verdict.LOSS, Verdict.WALKOVER, Verdict.LOSS]
    assert (
        table.placings("points")
        == [counts["card_points"] for counts in table.placings("counts")]
        == [0, 0, 0]
    )
    assert table.placings("takes_pot") == [False, True, False]
    assert "bob wins" in table.public


def test_the_game_ends_when_the_last_person_leaves():
    table = Table.holding(*HANDS[:2], computer=BOB).leave(ALICE)
    assert table.placings("verdict")[ALICE] is Verdict.LOSS


def test_a_latecomer_takes_the_last_seat():
    table = Table.holding(*HANDS, late_join=True, hand_size=5)
    assert UNO.admits(table.state)
    assert table.join(DAVE).heard(DAVE).startswith("Your cards:")
    assert (table.sizes, table.state.order_from(ALICE)) == ([4, 4, 4, 5], [0, 1, 2, 3])


def test_a_leaver_comes_back_to_the_same_fifteen_cards():
    fifteen = "g1 g2 g3 g4 g5 g6 g7 g8 g9 y1 y2 y3 y4 y5 y6"
    table = Table.holding(fifteen, *HANDS[1:], late_join=True)
    hand = table.state.seats[ALICE].hand
    back = table.leave(ALICE).join(ALICE).state.seats[ALICE].hand
    # She left on her turn, which costs the card that being passed over does.
    assert (back[:15], len(back)) == (hand, 16)
    assert not UNO.forfeited(table.state)


def test_coming_back_does_not_stop_the_next_player_from_jumping_in():
    table = Table.holding(*HANDS, late_join=True).leave(BOB).timeout()
    waiting = table.wait
    assert table.join(BOB).wait == waiting
    assert table.type(CAROL, "pl r7").turn == ALICE


@pytest.mark.parametrize(
    ("players", "settings"),
    [(3, {}), (10, {"late_join": True}), (9, {"late_join": True, "hand_size": 10})],
    ids=["rule off", "no seat", "no cards"],
)
def test_no_way_in(players, settings):
    table = Table.dealt([Entrant()] * players, **settings)
    while players == 9 and table.state.drawable >= 10:
        table.type(table.turn, "dr", "pa")
    assert not UNO.admits(table.state)
    with refused_for(UnoFault.FULL if settings else UnoFault.CLOSED):
        table.join(players)
