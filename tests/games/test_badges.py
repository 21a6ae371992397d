"""Which hands earn which badge, and that none tells of cards that stayed face down."""

import pytest

from sopel_casino.games.catalog import GAMES
from tests.games.blackjack.stacked import Round
from tests.games.holdem.stacked import Hand
from tests.games.poker.stacked import Table as PokerTable
from tests.games.uno.support import Table as UnoTable


def earned(game, played):
    """For each seat, the names of the badges that its cards count towards."""
    badges = GAMES[game].scores.badges
    return [
        {badge.name.message for badge in badges if placing.counts.get(badge.key)}
        for placing in GAMES[game].outcome(played.state).placings
    ]


@pytest.mark.parametrize(("card", "wanted"), [("wd", {"Parting shot"}), ("w", set())])
def test_going_out_on_a_wild_draw_four(card, wanted):
    table = UnoTable.holding(card, "g1")
    table.type(0, f"pl {card} r")
    assert earned("uno", table) == [wanted, set()]


def test_only_the_winners_last_card_counts_when_play_goes_on():
    table = UnoTable.holding("r1", "wd", "g1", play_on=True)
    table.type(0, "pl r1")
    table.type(1, "pl wd r")
    assert earned("uno", table) == [set()] * 3


@pytest.mark.parametrize(
    ("dealt", "played", "wanted"), [(7, 7, {"Clean run"}), (7, 8, set()), (4, 4, set())]
)
def test_a_clean_run_needs_a_full_hand_and_no_draw(dealt, played, wanted):
    table = UnoTable.holding("r1", "g1", hand_size=dealt)
    table.state.seats[0].cards_played = played - 1
    table.type(0, "pl r1")
    assert earned("uno", table)[0] == wanted


@pytest.mark.parametrize(("held", "wanted"), [("w w w w", {"Big haul"}), ("w w w g9", set())])
def test_a_big_haul_is_in_cards_and_not_in_bonus(held, wanted):
    table = UnoTable.holding("r1", held, win_bonus=500)
    table.type(0, "pl r1")
    assert earned("uno", table)[0] == wanted


@pytest.mark.parametrize(
    ("hand", "then", "moves", "wanted"),
    [
        ("A K", "", "", {"Natural"}),
        ("2 3", "4 5 7", "hit hit hit", {"Five-card 21"}),
        ("2 3", "4 5 6", "hit hit hit stand", set()),
        ("2 4", "5 K", "hit hit", set()),
        ("7 7", "7", "hit", {"Lucky sevens"}),
        ("9 9", "K K", "split stand stand", {"Split decision"}),
        ("9 9", "K 5", "split stand stand", set()),
    ],
)
def test_blackjack(hand, then, moves, wanted):
    assert earned("blackjack", Round(hand, dealer="K 8", then=then).play(moves)) == [wanted]


def test_a_duellist_who_leaves_keeps_a_natural_secret():
    duel = Round("A K", "K 9", "K 8").leave(0).play("stand stand")
    assert earned("blackjack", duel) == [set()] * 3


def test_a_poker_hand_counts_if_it_is_shown_even_when_beaten():
    hands = ("As Ks Qs Js 10s", "2s 2h 2d 2c 5h", "9s 9h 9d 3c 3h", "8s 8h 8d 8c WILD")
    table = PokerTable(*hands)
    table.leave(2)
    for seat in (0, 1, 3):
        table.play(seat, "stand")
    assert earned("poker", table) == [
        {"Royal flush"},
        {"Four of a kind"},
        set(),
        {"Five of a kind"},
    ]


def test_a_poker_walkover_shows_nothing():
    table = PokerTable("As Ks Qs Js 10s", "2s 2h 2d 2c 5h").leave(1)
    assert earned("poker", table) == [set(), set()]


@pytest.mark.parametrize(
    ("holes", "board", "wanted"),
    [
        ("AsKs 2h2d", "QsJsTs2c2s", [{"Royal flush"}, set()]),  # the quads are mucked
        ("2h2d AsKs", "QsJsTs2c2s", [{"Four of a kind"}, {"Royal flush"}]),
        ("2h3d 4h5d", "AsKsQsJsTs", [set(), set()]),
        ("7h2d 4h5d", "7cKsQd9sTc", [{"The hammer"}, set()]),
        ("7h2d Kh5d", "7cKsQd9sTc", [set(), set()]),
    ],
)
def test_a_holdem_showdown(holes, board, wanted):
    hand = Hand(100, 100, holes=holes, board=board)
    hand.check_down()
    assert earned("holdem", hand) == wanted


def test_a_holdem_hand_that_wins_unseen_earns_nothing():
    hand = Hand(100, 100, holes="AsKs 7h2d", board="QsJsTs2c2s")
    hand.play("bob c", "alice c", "alice b 20", "bob f")
    assert earned("holdem", hand) == [set(), set()]
