import random

import msgspec
import pytest

from sopel_casino.games.holdem import engine
from sopel_casino.games.holdem.rules import FOLD, Blinds
from sopel_casino.games.holdem.session import HoldemSession
from sopel_casino.games.wording import Scene
from sopel_casino.tables.series.sit_and_go import prizes
from tests.games.holdem.stacked import AROUND, GAME, SETTINGS, Hand, random_move, said


def cash(keys, stack=500):
    session = HoldemSession(first_blinds=Blinds(5, 10))
    for key in keys:
        session = session.join(key, stack)
    return session


def start(session, key=b"key"):
    session, deal = session.deal()
    return session, GAME.deal("cash", {**SETTINGS, **deal.settings}, deal.entrants, key).state


def fold_round(session, now=0):
    """The session afterwards, and the seats from the left of the button."""
    session, state = start(session)
    seats = "".join(session.dealt)
    while not state.over:
        state = engine.play(state, state.turn, FOLD).state
    return session.finish(state, now)[0], seats


def orders(session, hands):
    seen = []
    for _ in range(hands):
        session, seats = fold_round(session)
        seen.append(seats)
    return seen


def test_the_button_moves_one_seat_each_hand():
    assert orders(cash("abcd"), 5) == ["dabc", "abcd", "bcda", "cdab", "dabc"]
    assert orders(cash("ab"), 3) == ["ab", "ba", "ab"]


@pytest.mark.parametrize(("leaver", "big_then_button"), [("a", "cb"), ("b", "ca"), ("c", "ba")])
def test_nobody_posts_a_blind_twice_when_three_become_two(leaver, big_then_button):
    session, seats = fold_round(cash("abc"))
    assert seats == "cab"
    assert orders(session.leave(leaver)[0], 1) == [big_then_button]


def test_a_leaver_leaves_a_dead_small_blind_and_then_a_dead_button():
    session = fold_round(cash("abcd"))[0].leave("a")[0]
    lines = []
    for _ in range(3):
        dealt, deal = session.deal()
        step = GAME.deal("cash", SETTINGS | deal.settings, deal.entrants, b"key")
        lines.append(
            said(GAME.wording.narrate(step.state, step.events, Scene(dealt.dealt))[-1].text)
        )
        session, _ = fold_round(session)
    assert lines == [
        "Hand 2: d has the button. Blinds: no small one, b 10.",
        "Hand 3: the button is on an empty seat. Blinds: b 5, c 10.",
        "Hand 4: b has the button. Blinds: c 5, d 10.",
    ]


def test_whoever_comes_and_goes_nobody_posts_the_same_blind_twice_running():
    for seed in range(60):
        rng, session, before = random.Random(seed), cash("abcd", 5000), set()
        for _ in range(30):
            key, keys = rng.choice("abcdef"), [player.key for player in session.players]
            if key not in keys:
                session = session.join(key, 5000)
            elif len(session.ready) > 2 and rng.random() < 0.7:
                session = rng.choice((session.leave(key)[0], session.sit_out(key, 0)))
            else:
                session = session.come_back(key)
            dealt, state = start(session)
            posted = {
                pair
                for pair in zip(dealt.dealt, (s.bet for s in state.seats), strict=True)
                if pair[1]
            }
            assert not posted & before, seed
            assert sorted(chips for _, chips in posted) == [5, 10][state.dead_small_blind :]
            session, before = fold_round(session)[0], posted


def test_newcomers_and_those_who_missed_the_big_blind_post_it_next():
    session, _ = fold_round(cash("abc"))
    assert orders(session.join("d", 500), 1) == ["adbc"]
    session = session.sit_out("b", 0)
    for _ in range(3):
        session, _ = fold_round(session)
    assert orders(session.come_back("b"), 1) == ["cba"]


def test_two_timeouts_across_hands_sit_a_player_out_for_ten_minutes():
    session = cash("ab")
    for now in (0, 10, 20):
        session, state = start(session)
        is_b = session.dealt[state.turn] == "b"
        step = GAME.timeout(state, AROUND) if is_b else engine.play(state, state.turn, FOLD)
        session, _ = session.finish(step.state, now)
    assert [player.key for player in session.ready] == ["a"]
    assert (session.overdue(619), session.overdue(620)) == ([], ["b"])
    assert len(session.come_back("b").ready) == 2


def test_an_all_in_leaver_goes_with_the_winnings_when_the_hand_ends():
    session, _ = cash("ab").deal()
    session, gone = session.leave("a")
    assert gone == []
    session, gone = session.finish(Hand(500, 500).play("bob allin", "alice call").state, 0)
    assert [(player.key, player.chips) for player in gone] == [("a", 1000)]
    assert session.come_back("b").ready == []
    assert [player.chips for player in session.rebuy("b", 200).ready] == [200]


def test_a_void_hand_leaves_the_stacks_as_they_were():
    session, _ = cash("ab").deal()
    session, gone = session.rebuy("a", 100).leave("a")[0].void()
    assert [player.chips for player in (*gone, *session.players)] == [600, 500]


@pytest.mark.parametrize(
    ("stacks", "standings"),
    [
        ((900, 200, 300), (("c",), ("b",), ("a",))),
        ((900, 300, 200), (("c",), ("a",), ("b",))),
        ((900, 300, 300), (("c",), ("a", "b"))),
    ],
)
def test_of_two_who_bust_together_the_larger_stack_finishes_higher(stacks, standings):
    session, deal = HoldemSession.sit_and_go(dict.fromkeys("abc"), 10).deal()
    assert deal.keys == ("c", "a", "b")
    hand = Hand(*stacks).play("carol allin", "alice allin", "bob allin")
    assert session.finish(hand.state, 0)[0].standings == standings


def test_a_tournament_blinds_off_the_absent_and_raises_the_blinds():
    session = HoldemSession.sit_and_go(dict.fromkeys("ab"), 2).sit_out("a", 0)
    session, state = start(session)
    assert GAME.waiting(state).seats == (session.dealt.index("b"),)
    session, _ = session.finish(engine.play(state, state.turn, FOLD).state, 0)
    assert session.blinds == Blinds(10, 20)
    session, state = start(session)
    assert state.over
    session, _ = session.finish(state, 0)
    assert (session.blinds, session.overdue(9999)) == (Blinds(15, 30), [])


def test_a_tournament_leaver_takes_the_lowest_open_place():
    session = HoldemSession.sit_and_go(dict.fromkeys("abc"), 10)
    for key in "bca":
        session, _ = session.leave(key)
    assert session.standings == (("a",), ("c",), ("b",))


@pytest.mark.parametrize(
    ("standings", "pot", "paid"),
    [
        ("a b c d", 400, [400, 0, 0, 0]),
        ("a b c d e", 55, [36, 19, 0, 0, 0]),
        ("a b c d e f", 600, [390, 210, 0, 0, 0, 0]),
        ("a b c d e f g", 700, [350, 210, 140, 0, 0, 0, 0]),
        ("a b cd e f g", 700, [350, 210, 70, 70, 0, 0, 0]),
    ],
)
def test_prizes(standings, pot, paid):
    assert list(prizes(standings.split(), len(standings.replace(" ", "")), pot).values()) == paid


@pytest.mark.parametrize("seats", [2, 5, 9])
def test_a_tournament_ends_even_if_everyone_is_away(seats):
    session = HoldemSession.sit_and_go(dict.fromkeys("abcdefghi"[:seats]), 3)
    for player in session.players:
        session = session.sit_out(player.key, 0)
    while not session.standings:
        assert sum(player.chips for player in session.players) == 1500 * seats
        assert session.hands < 100
        session, state = start(session, b"%d" % session.hands)
        session, _ = session.finish(state, 0)
    assert len(prizes(session.standings, seats, 100)) == seats


def test_through_comings_and_goings_chips_add_up_and_the_big_blind_moves():
    rng, session, on_table, last_big = random.Random(1), cash(""), 0, None
    while session.hands < 300:
        key = rng.choice("abcde")
        if key not in [player.key for player in session.players]:
            session, on_table = session.join(key, 200), on_table + 200
        elif (roll := rng.random()) < 0.3:
            session, gone = session.leave(key)
            on_table -= gone[0].chips
        elif roll < 0.5:
            session = session.sit_out(key, 0)
        else:
            session, on_table = session.rebuy(key, 50).come_back(key), on_table + 50
        if len(session.ready) > 1:
            session, state = start(session, b"%d" % session.hands)
            big = session.dealt[state.blind_seats[1]]
            assert big != last_big
            while not state.over:
                state = engine.play(state, state.turn, random_move(rng, state)).state
            session = msgspec.json.decode(msgspec.json.encode(session), type=HoldemSession)
            session, last_big = session.finish(state, 0)[0], big
        assert sum(player.chips for player in session.players) == on_table


def test_chips_that_are_handed_over_outlast_the_void_of_their_hand():
    session, state = start(cash("abc"))
    assert [GAME.put_in(state, seat) for seat in range(3)] == [5, 10, 0]
    session = session.rebuy("a", 40).hand_over("a", "b", 10).void()[0]
    assert [session.player(key).chips for key in "abc"] == [530, 510, 500]
    for wrong in (491, -1):
        with pytest.raises(ValueError, match="cannot hand"):
            session.hand_over("a", "b", wrong)
    with pytest.raises(ValueError, match="adds chips"):
        session.rebuy("a", -1)
