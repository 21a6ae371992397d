"""A clock runs only against someone who could read the prompt and answer it."""

import pytest

from sopel_casino.core.messages import Fate, Obstacle
from sopel_casino.tables.table import Phase
from tests.tables.rules.room import Room


def has(lines, *parts):
    return sum(all(part in line for part in parts) for line in lines)


def dealt_with(fates, obstacles=(), joiners=("ben", "cat")):
    room = Room("uno 200", *joiners, deal=False)
    room.network.fates, room.network.obstacles = fates, dict(obstacles)
    room.type("ann", "start")
    assert len(joiners) == 1 or room.awaited == "ann"
    return room


@pytest.mark.parametrize("reader", [None, "ann"])
@pytest.mark.parametrize("fate", [Fate.WAITING, Fate.SENT])
def test_the_clock_starts_when_the_prompt_and_the_hand_are_accepted(reader, fate):
    room = dealt_with({reader: fate})
    assert not room.wait(300)
    room.deliver()
    assert not has(room.wait(89), "out of time")
    assert has(room.wait(1), "ann is out of time")


def test_another_players_slow_hand_does_not_stop_the_clock():
    assert has(dealt_with({"ben": Fate.SENT}).wait(90), "ann is out of time")


@pytest.mark.parametrize(("reader", "line"), [(None, "#: Top:"), ("ann", "ann: Your cards:")])
def test_a_dropped_prompt_or_hand_is_sent_again_before_the_clock_starts(reader, line):
    room = dealt_with({reader: Fate.DROPPED})
    room.network.fates[reader] = Fate.SENT
    (repeated,) = room.wait(300)
    assert repeated.startswith(line)
    room.deliver()
    assert not has(room.wait(89), "out of time")
    assert has(room.wait(1), "ann is out of time")


def test_a_lobby_that_nobody_could_read_stays_open():
    room = Room("uno", deal=False)
    room.receipts[0].fate = Fate.WAITING
    room.wait(100)
    assert room.table.phase is Phase.LOBBY
    room.deliver()
    room.wait(30)
    assert room.table.phase is Phase.PLAYING


def test_the_bots_own_stall_costs_nobody_a_turn_or_a_held_seat():
    room = dealt_with({})
    room.table.seats[1].away = True
    room.network.locate = lambda channel, contact, here=room.network.locate: (
        None if contact == 2 else here(channel, contact)
    )
    room.network.recall = lambda channel, who: None
    room.wait(10)
    assert not room.wait(700, step=70)
    assert not room.wait(50)
    assert has(room.wait(1), "ben leaves")


def test_a_timeout_waits_until_all_that_was_typed_in_time_is_in():
    room = dealt_with({})
    room.network.is_caught_up = False
    assert not has(room.wait(120), "out of time")
    assert has(room.type("ann", "draw"), "You drew")
    room.type("ann", "pass")
    room.network.is_caught_up = True
    assert not room.wait(60)
    assert has(room.wait(30), "ben is out of time")


@pytest.mark.parametrize(
    ("obstacle", "advice"),
    [
        (Obstacle.CALLER_ID, "/accept Casino"),
        (Obstacle.REGISTERED_ONLY, "/mode ann -R"),
        (Obstacle.TARGET_LIMIT, "/msg Casino"),
        (Obstacle.UNEXPLAINED, "Let Casino message you"),
    ],
)
def test_the_channel_is_told_once_and_the_hand_comes_when_they_have_mended_it(obstacle, advice):
    room = dealt_with({"ann": Fate.REFUSED}, {"ann": obstacle})
    (told,) = room.wait(20)
    assert told.startswith("#: ann: ")
    assert advice in told

    del room.network.obstacles["ann"]  # she speaks, with nothing mended
    assert has(room.wait(1), "ann: Your cards:")
    room.network.obstacles["ann"] = obstacle
    assert not room.wait(30)

    room.network.obstacles.clear()
    room.deliver()
    assert has(room.wait(1), "ann: Your cards:")
    assert not has(room.wait(89), "#: ")
    assert has(room.wait(1), "ann is out of time")


def test_after_a_minute_the_game_goes_on_and_one_who_never_had_a_hand_loses_nothing():
    room = dealt_with({"ann": Fate.REFUSED}, {"ann": Obstacle.REGISTERED_ONLY})
    assert len(room.wait(60)) == 1
    assert has(room.wait(1), "ann still cannot play", "stake goes back", "Turn: ben")
    assert has(room.type("cat", "leave"), "Pot: 400 to ben")
    assert [room.chips(nick) for nick in ("ann", "ben", "cat")] == [1000, 1200, 800]
    assert 1 not in [entry.player_id for entry in room.books.results[0].entries]


def test_the_minute_starts_when_the_advice_has_arrived():
    room = dealt_with({"ben": Fate.REFUSED}, {"ben": Obstacle.CALLER_ID})
    room.network.fates[None] = Fate.WAITING
    assert len(room.wait(200)) == 1
    room.deliver()
    assert not room.wait(59)
    assert has(room.wait(1), "ben still cannot play")


def test_with_too_few_left_the_game_is_refunded_and_nobody_wins():
    room = dealt_with({"ben": Fate.REFUSED}, {"ben": Obstacle.CALLER_ID}, ["ben"])
    assert has(room.wait(61), "ben still cannot play", "too few players", "Stakes go back")
    assert (room.chips("ann"), room.chips("ben"), room.books.results) == (1000, 1000, [])


@pytest.mark.parametrize(
    ("obstacle", "chips"), [(Obstacle.REGISTERED_ONLY, 800), (Obstacle.TARGET_LIMIT, 1000)]
)
def test_shutting_the_bot_out_after_seeing_ones_cards_is_no_way_to_a_refund(obstacle, chips):
    room = dealt_with({})
    room.network.fates["ben"], room.network.obstacles["ben"] = Fate.REFUSED, obstacle
    room.type("ann", "draw")
    room.type("ann", "pass")
    assert has(room.wait(61), "ben leaves")
    assert room.chips("ben") == chips
