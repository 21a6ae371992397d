import random

import msgspec
import pytest

from sopel_casino.games.holdem import engine, tournament
from sopel_casino.games.holdem.rules import FOLD, Blinds, blind_seats
from sopel_casino.games.holdem.series import Series
from tests.games.holdem.stacked import AROUND, GAME, SETTINGS, Hand, random_move


def cash(keys, stack=500):
    series = Series(first_blinds=Blinds(5, 10))
    for key in keys:
        series = series.join(key, stack)
    return series


def start(series, key=b"key"):
    series, deal = series.deal()
    return series, GAME.deal("cash", {**SETTINGS, **deal.settings}, deal.entrants, key).state


def fold_round(series, now=0):
    """The series afterwards, and the seats from the left of the button."""
    series, state = start(series)
    seats = "".join(series.dealt)
    while not state.over:
        state = engine.play(state, state.turn, FOLD).state
    return series.finish(state, now)[0], seats


def orders(series, hands):
    seen = []
    for _ in range(hands):
        series, seats = fold_round(series)
        seen.append(seats)
    return seen


def test_the_button_moves_one_seat_each_hand():
    assert orders(cash("abcd"), 5) == ["dabc", "abcd", "bcda", "cdab", "dabc"]
    assert orders(cash("ab"), 3) == ["ab", "ba", "ab"]


@pytest.mark.parametrize(("leaver", "big_then_button"), [("a", "bc"), ("b", "ca"), ("c", "ba")])
def test_nobody_posts_the_big_blind_twice_when_three_become_two(leaver, big_then_button):
    series, seats = fold_round(cash("abc"))
    assert seats == "cab"
    assert orders(series.leave(leaver)[0], 1) == [big_then_button]


def test_newcomers_and_those_who_missed_the_big_blind_post_it_next():
    series, _ = fold_round(cash("abc"))
    assert orders(series.join("d", 500), 1) == ["adbc"]
    series = series.sit_out("b", 0)
    for _ in range(3):
        series, _ = fold_round(series)
    assert orders(series.come_back("b"), 1) == ["cba"]


def test_two_timeouts_across_hands_sit_a_player_out_for_ten_minutes():
    series = cash("ab")
    for now in (0, 10, 20):
        series, state = start(series)
        is_b = series.dealt[state.turn] == "b"
        step = GAME.timeout(state, AROUND) if is_b else engine.play(state, state.turn, FOLD)
        series, _ = series.finish(step.state, now)
    assert [player.key for player in series.ready] == ["a"]
    assert (series.overdue(619), series.overdue(620)) == ([], ["b"])
    assert len(series.come_back("b").ready) == 2


def test_an_all_in_leaver_goes_with_the_winnings_when_the_hand_ends():
    series, _ = cash("ab").deal()
    series, gone = series.leave("a")
    assert gone == []
    series, gone = series.finish(Hand(500, 500).play("bob allin", "alice call").state, 0)
    assert [(player.key, player.chips) for player in gone] == [("a", 1000)]
    assert series.come_back("b").ready == []
    assert [player.chips for player in series.rebuy("b", 200).ready] == [200]


def test_a_void_hand_leaves_the_stacks_as_they_were():
    series, _ = cash("ab").deal()
    series, gone = series.rebuy("a", 100).leave("a")[0].void()
    assert [player.chips for player in (*gone, *series.players)] == [600, 500]


@pytest.mark.parametrize(
    ("stacks", "standings"),
    [
        ((900, 200, 300), (("c",), ("b",), ("a",))),
        ((900, 300, 200), (("c",), ("a",), ("b",))),
        ((900, 300, 300), (("c",), ("a", "b"))),
    ],
)
def test_of_two_who_bust_together_the_larger_stack_finishes_higher(stacks, standings):
    series, deal = Series.sit_and_go(dict.fromkeys("abc"), 10).deal()
    assert deal.keys == ("c", "a", "b")
    hand = Hand(*stacks).play("carol allin", "alice allin", "bob allin")
    assert series.finish(hand.state, 0)[0].standings == standings


def test_a_tournament_blinds_off_the_absent_and_raises_the_blinds():
    series = Series.sit_and_go(dict.fromkeys("ab"), 2).sit_out("a", 0)
    series, state = start(series)
    assert GAME.waiting(state).seats == (series.dealt.index("b"),)
    series, _ = series.finish(engine.play(state, state.turn, FOLD).state, 0)
    assert series.blinds == Blinds(10, 20)
    series, state = start(series)
    assert state.over
    series, _ = series.finish(state, 0)
    assert (series.blinds, series.overdue(9999)) == (Blinds(15, 30), [])


def test_a_tournament_leaver_takes_the_lowest_open_place():
    series = Series.sit_and_go(dict.fromkeys("abc"), 10)
    for key in "bca":
        series, _ = series.leave(key)
    assert series.standings == (("a",), ("c",), ("b",))


@pytest.mark.parametrize(
    ("standings", "pot", "prizes"),
    [
        ("a b c d", 400, [400, 0, 0, 0]),
        ("a b c d e", 55, [36, 19, 0, 0, 0]),
        ("a b c d e f", 600, [390, 210, 0, 0, 0, 0]),
        ("a b c d e f g", 700, [350, 210, 140, 0, 0, 0, 0]),
        ("a b cd e f g", 700, [350, 210, 70, 70, 0, 0, 0]),
    ],
)
def test_prizes(standings, pot, prizes):
    assert list(tournament.prizes(standings.split(), pot).values()) == prizes


@pytest.mark.parametrize("seats", [2, 5, 9])
def test_a_tournament_ends_even_if_everyone_is_away(seats):
    series = Series.sit_and_go(dict.fromkeys("abcdefghi"[:seats]), 3)
    for player in series.players:
        series = series.sit_out(player.key, 0)
    while not series.standings:
        assert sum(player.chips for player in series.players) == 1500 * seats
        assert series.hands < 100
        series, state = start(series, b"%d" % series.hands)
        series, _ = series.finish(state, 0)
    assert len(tournament.prizes(series.standings, 100)) == seats


def test_through_comings_and_goings_chips_add_up_and_the_big_blind_moves():
    rng, series, on_table, last_big = random.Random(1), cash(""), 0, None
    while series.hands < 300:
        key = rng.choice("abcde")
        if key not in [player.key for player in series.players]:
            series, on_table = series.join(key, 200), on_table + 200
        elif (roll := rng.random()) < 0.3:
            series, gone = series.leave(key)
            on_table -= gone[0].chips
        elif roll < 0.5:
            series = series.sit_out(key, 0)
        else:
            series, on_table = series.rebuy(key, 50).come_back(key), on_table + 50
        if len(series.ready) > 1:
            series, state = start(series, b"%d" % series.hands)
            big = series.dealt[blind_seats(len(series.dealt))[1]]
            assert big != last_big
            while not state.over:
                state = engine.play(state, state.turn, random_move(rng, state)).state
            series = msgspec.json.decode(msgspec.json.encode(series), type=Series)
            series, last_big = series.finish(state, 0)[0], big
        assert sum(player.chips for player in series.players) == on_table


def test_chips_that_are_handed_over_outlast_the_void_of_their_hand():
    series, state = start(cash("abc"))
    assert [GAME.put_in(state, seat) for seat in range(3)] == [5, 10, 0]
    series = series.rebuy("a", 40).hand_over("a", {"b": 7, "c": 3}).void()[0]
    assert [series.player(key).chips for key in "abc"] == [530, 507, 503]
    for wrong in ({"b": 491}, {"b": -1}):
        with pytest.raises(ValueError, match="cannot hand"):
            series.hand_over("a", wrong)
    with pytest.raises(ValueError, match="adds chips"):
        series.rebuy("a", -1)
