import pytest

from sopel_casino.games.holdem import engine
from sopel_casino.games.holdem.phh.cards import spell
from sopel_casino.games.holdem.phh.reading import read
from sopel_casino.games.holdem.phh.replaying import replay
from sopel_casino.games.holdem.phh.writing import write
from tests.games.holdem.stacked import NAMES, Hand, random_deal, random_move


def test_a_written_hand():
    hand = Hand(500, 300).play("bob raise to 30", "alice call", "alice bet 20", "bob fold")
    assert write(hand.state, ["alice", "bob"], {"table": "#games"}).splitlines() == [
        'variant = "NT"',
        "antes = [0, 0]",
        "blinds_or_straddles = [5, 10]",
        "min_bet = 10",
        "starting_stacks = [500, 300]",
        'actions = ["d dh p1 ????", "d dh p2 ????", "p2 cbr 30", "p1 cc", "d db 2c4d7c", '
        '"p1 cbr 20", "p2 f"]',
        "hand = 1",
        'players = ["alice", "bob"]',
        "finishing_stacks = [530, 270]",
        'table = "#games"',
    ]
    assert "d dh p1 AsAh" in write(hand.play("alice show").state, ["alice", "bob"])


def test_any_nick_stays_text():
    names = ['a"]\\b', "é🂡'\x7f"]
    assert read(write(Hand(50, 50).play("bob f").state, names)).names == ['a"]\\b', "é🂡'"]


def test_a_leaver_is_written_where_they_left_or_the_replay_would_deal_a_flop():
    hand = Hand(500, 500, 500).play("carol raise to 40", "alice call")
    text = write(hand.take(engine.leave(hand.state, 2)).play("bob fold").state, NAMES[:3])
    assert '"p1 cc", "# p3 leaves", "p2 f"]' in text
    assert [seat.stack for seat in replay(read(text))[-1].state.seats] == [550, 490, 460]


def test_a_big_blind_that_is_all_in_for_less_is_written_like_any_other():
    hand = Hand(500, 7, 500).play("carol call", "alice call").check_down()
    text = write(hand.state, NAMES[:3])
    assert "blinds_or_straddles = [5, 10, 0]" in text
    assert [seat.stack for seat in replay(read(text))[-1].state.seats] == hand.stacks


def test_a_running_hand_is_not_written():
    with pytest.raises(ValueError, match="not over"):
        write(Hand(50, 50).state, NAMES[:2])


def test_written_hands_replay_to_the_same_stacks_and_keep_unshown_cards_secret():
    for seed in range(500):
        rng, step = random_deal(seed, deep=seed % 3 == 0)
        state = step.state
        while not state.over:
            if rng.random() < (0.05, 0.3)[seed % 2]:
                state = engine.leave(state, rng.randrange(len(state.seats))).state
            else:
                state = engine.play(state, state.turn, random_move(rng, state)).state
        text = write(state, NAMES[: len(state.seats)])
        again = replay(read(text))[-1].state
        assert [seat.stack for seat in again.seats] == [seat.stack for seat in state.seats], text
        for seat in state.seats:
            assert [spell([card]) in text for card in seat.cards] == [seat.shown] * 2
