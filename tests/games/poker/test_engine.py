import pytest

from sopel_casino.core.messages import Kind
from sopel_casino.games.poker.rules import PokerFault
from tests.games.poker.stacked import GAME, Table, cards
from tests.games.reading import english, objection_to, refused_for

KINGS = "Ks Kd 9c 4h 2s"
ACE_HIGH = "Ah Jd 8c 5h 3s"
JOKER = "Qh 10d 6c 3h WILD"


def test_a_hand_as_the_channel_reads_it():
    table = Table("2s Ks 9c Kd 4h", ACE_HIGH, then="Kh 7d As")
    assert table.lines == [
        "alice: [K♠] [K♦] [9♣] [4♥] [2♠] a pair of kings",
        "bob: [A♥] [J♦] [8♣] [5♥] [3♠] ace high",
        "!draw 4 5 swaps the 4th and 5th card, !keep holds all, !fold gives up. | Turn: alice, bob",
    ]
    assert table.play(1, "keep 1234").lines == ["bob draws 1 card. | Turn: alice"]
    assert table.play(0, "draw 45").lines == [
        "alice: [K♠] [K♦] [K♥] [9♣] [7♦] three kings (took 2)",
        "bob: [A♥] [A♠] [J♦] [8♣] [5♥] a pair of aces (took 1)",
        "alice wins with three kings.",
    ]
    assert {say.kind for say in table.says} == {Kind.RESULT}
    alice, bob = table.placings
    assert (alice.showing, alice.takes_pot, bob.takes_pot) == ("three kings", True, False)
    assert alice.strength > bob.strength > 0


def test_no_card_is_dealt_until_everyone_has_chosen():
    table = Table(KINGS, ACE_HIGH)
    before = table.state
    table.play(0, "draw 345")
    assert (table.state.deck, table.state.seats[0].cards) == (before.deck, before.seats[0].cards)
    assert GAME.waiting(table.state).turn == GAME.waiting(before).turn
    assert GAME.waiting(table.state).seats == (1,)


def test_the_order_of_typing_changes_no_card():
    first = Table(KINGS, ACE_HIGH).play(0, "draw 345").play(1, "draw 5")
    second = Table(KINGS, ACE_HIGH).play(1, "draw 5").play(0, "draw 345")
    assert first.state == second.state


@pytest.mark.parametrize(
    ("hand", "typed"),
    [(KINGS, "keep 1"), (ACE_HIGH, "draw 1234"), (ACE_HIGH, "draw 12345"), (JOKER, "draw 2345")],
)
def test_three_new_cards_are_the_limit(hand, typed):
    with refused_for(PokerFault.TOO_MANY):
        Table(hand, "2c 2d 2h 7s 8s").play(0, typed)


def test_four_may_be_drawn_to_an_ace():
    table = Table(ACE_HIGH, KINGS, then="As 7d 6d 2d").play(0, "keep 1").play(1, "keep")
    assert table.state.seats[0].cards == cards("Ah As 7d 6d 2d")


def test_a_wild_kept_alone_becomes_an_ace():
    table = Table(JOKER, KINGS, then="7s 7d 6d 2d").play(0, "keep 5")
    assert table.lines == ["alice draws 4 cards; the WILD becomes an ace. | Turn: bob"]
    assert table.play(1, "keep").placings[0].showing == "a pair of sevens"


def test_a_wild_kept_with_another_card_or_newly_drawn_stays_wild():
    kept = Table(JOKER, KINGS, then="7s 7d 2d").play(0, "keep 15").play(1, "keep")
    drawn = Table(ACE_HIGH, KINGS, then="7s 7d 2d WILD").play(0, "keep 1").play(1, "keep")
    assert kept.placings[0].showing == drawn.placings[0].showing == "three sevens"


def test_a_second_draw_corrects_the_first_until_the_cards_are_dealt():
    corrected = Table(KINGS, ACE_HIGH).play(0, "draw 12").play(0, "keep 12")
    with refused_for(PokerFault.TOO_MANY):
        corrected.play(0, "draw 12345")
    direct = Table(KINGS, ACE_HIGH).play(0, "draw 345")
    assert corrected.play(1, "keep").state == direct.play(1, "keep").state
    with refused_for(PokerFault.HAND_OVER):
        corrected.play(0, "keep")


def test_a_fold_may_follow_the_draw():
    table = Table(KINGS, ACE_HIGH, JOKER).play(0, "draw 5")
    table.play(0, "fold")
    for typed in ("draw 1", "fold"):
        with refused_for(PokerFault.OUT_OF_HAND):
            table.play(0, typed)
    assert table.time_out().verdicts == ["loss", "loss", "win"]
    assert (table.placings[0].showing, table.placings[0].strength) == ("", 0)


def test_the_silent_hold_at_the_timeout():
    table = Table(KINGS, ACE_HIGH, JOKER, then="7d").play(2, "draw 4").time_out()
    assert table.state.seats[0].cards == cards(KINGS)
    assert table.lines[-1] == (
        "Time is up, so alice and bob hold all five. alice wins with a pair of kings."
    )
    with refused_for(PokerFault.HAND_OVER):
        table.play(0, "fold")


def test_the_computer_never_draws_and_is_never_waited_for():
    table = Table(KINGS, ACE_HIGH, computer=1)
    assert GAME.waiting(table.state).seats == (0,)
    assert table.play(0, "draw 345").state.seats[1].cards == cards(ACE_HIGH)
    assert table.state.over


def test_equal_hands_share_the_pot():
    table = Table(KINGS, "Kh WILD 9d 4s 2d", ACE_HIGH).time_out()
    assert table.verdicts == ["win", "win", "loss"]
    assert [placing.takes_pot for placing in table.placings] == [True, True, False]
    assert table.lines[-1].endswith("alice and bob tie and win with a pair of kings.")


def test_the_result_names_a_deciding_kicker():
    table = Table(KINGS, "Kh Kc 9d 4s 3d").time_out()
    assert table.lines[-1].endswith("bob wins with a pair of kings. The three decides.")


def test_the_last_player_in_wins_without_showing():
    table = Table(KINGS, ACE_HIGH, JOKER).leave(2).play(0, "fold")
    assert table.lines == ["alice folds. bob wins as the last player in."]
    assert table.verdicts == ["loss", "win", "loss"]
    assert (table.placings[1].takes_pot, table.placings[1].strength) == (True, 0)
    assert GAME.forfeited(table.state) == {2}


def test_a_win_because_all_the_others_left_is_a_walkover():
    table = Table(KINGS, ACE_HIGH, JOKER).leave(0).leave(2)
    assert table.verdicts == ["loss", "walkover", "loss"]
    assert table.placings[1].takes_pot


def test_leaving_after_a_fold_does_not_cheapen_the_win():
    table = Table(KINGS, ACE_HIGH, JOKER).play(0, "fold").leave(0).leave(2)
    assert table.verdicts == ["loss", "win", "loss"]


def test_questions():
    table = Table(KINGS, ACE_HIGH, JOKER).play(0, "draw 45").play(2, "fold")
    own = "alice: [K♠] [K♦] [9♣] [4♥] [2♠] a pair of kings (draws 2 cards)"
    assert table.ask("hand", 0) == table.ask("card", 0) == [own]
    assert table.ask("turn", None) == ["Turn: bob"]
    assert table.ask("status", 1) == table.ask("hand", None)
    assert [line.split()[0] for line in table.ask("status", 1)] == ["alice:", "bob:", "!draw"]


@pytest.mark.parametrize(
    ("seat", "typed", "why"),
    [
        (1, "keep 2", "You may take three new cards, or four if the one you keep is an ace or a"),
        (1, "keep 7", "There is no card 7. They are numbered 1 to 5 from the left, as in !keep 1"),
        (2, "fold", "You have folded."),
    ],
)
def test_a_refusal_says_why_and_what_would_work(seat, typed, why):
    table = Table(KINGS, ACE_HIGH, JOKER).play(0, "draw 45").play(2, "fold")
    objection = objection_to(table.play, seat, typed)
    assert english(GAME.wording.explain(table.state, seat, objection, table.scene)).startswith(why)
