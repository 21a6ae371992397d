from itertools import count

import pytest

from sopel_casino.core.messages import Fate, Message, Obstacle, Priority
from sopel_casino.irc.delivery.backlog import SHARES
from sopel_casino.irc.delivery.link import dialect_of
from sopel_casino.irc.delivery.pacing import SAFE_INTERVAL
from tests.irc.delivery.simulation import ALICE, BOB, Wire


def speed(wire, seconds=100):
    """Lines a second with endless lines to send, none of which may see the link as silent."""
    numbers = count()

    def keep_busy():
        assert wire.obstacle() is None
        while len(wire.courier.backlog) < 10:
            wire.announce(Message(f"line {next(numbers)}", ALICE))

    wire.run(20, keep_busy)
    before = len(wire.delivered)
    wire.run(seconds, keep_busy)
    return (len(wire.delivered) - before) / seconds


@pytest.mark.parametrize("rate", [0.5, 1, 3, 20])
def test_with_echoes_every_command_that_the_server_takes_is_a_line(rate):
    wire = Wire(rate=rate)
    assert speed(wire) == pytest.approx(rate, rel=0.02)
    assert wire.probes == 1


@pytest.mark.parametrize("rate", [0.5, 1, 3])
def test_without_echoes_one_command_in_seven_is_a_probe(rate):
    assert speed(Wire(has_echo=False, rate=rate)) == pytest.approx(rate * 6 / 7, rel=0.05)


def test_behind_a_throttle_short_batches_share_a_probe():
    wire = Wire(has_echo=False, rate=1)
    speed(wire, 5)
    wire.run(20)
    probes, receipts = wire.probes, []
    for _ in range(15):
        receipts += wire.announce("move", Message("hand", ALICE))
        wire.run(2.2)
    assert wire.probes - probes <= 6
    wire.run(10)
    assert {receipt.fate for receipt in receipts} == {Fate.ACCEPTED}


@pytest.mark.parametrize("has_echo", [True, False])
def test_the_rate_in_use_is_known_only_behind_a_throttle(has_echo):
    slow, fast = Wire(has_echo, rate=1), Wire(has_echo)
    found = speed(slow)
    speed(fast, 5)
    for later in (0, 600):
        rate = slow.courier.pacer.lines_per_second(slow.now + later)
        assert rate == pytest.approx(found, rel=0.1)
    assert fast.courier.pacer.lines_per_second(fast.now) is None


def test_behind_a_throttle_lines_wait_where_they_can_still_be_joined():
    wire = Wire(rate=1)
    speed(wire, 5)
    assert len(wire.queue) <= 2


def test_max_lines_per_second_is_a_ceiling():
    assert 1.8 < speed(Wire(ceiling=2)) <= 2


@pytest.mark.parametrize("has_echo", [True, False])
def test_long_hands_never_put_more_than_800_bytes_in_flight(has_echo):
    wire = Wire(has_echo, rate=0.5, burst=1)
    receipts = wire.announce(*(Message(f"{n} " + "x" * 300, ALICE) for n in range(8)))
    wire.run(40)
    assert {receipt.fate for receipt in receipts} == {Fate.ACCEPTED}
    assert 600 < wire.most_bytes <= 800


def bytes_of_a_rush(wire):
    wire.most_bytes = 0
    wire.announce(*(Message(f"{n} " + "x" * 300, ALICE) for n in range(12)))
    wire.run(1)
    return wire.most_bytes


@pytest.mark.parametrize("has_echo", [True, False])
def test_a_server_that_keeps_up_gets_more_at_once_for_as_long_as_it_does(has_echo):
    wire = Wire(has_echo, burst=100)
    assert bytes_of_a_rush(wire) <= 800
    speed(wire, 1)
    assert 1600 < bytes_of_a_rush(wire) <= 2000
    wire.run(6)
    assert bytes_of_a_rush(wire) <= 800


def test_one_late_answer_narrows_the_window_again():
    wire = Wire(burst=100)
    speed(wire, 1)
    wire.is_frozen = True
    wire.announce("move")
    wire.run(1)
    wire.is_frozen = False
    wire.run(0.5)
    assert bytes_of_a_rush(wire) <= 800


def test_a_servers_opening_burst_does_not_widen_the_window():
    wire = Wire(rate=1, burst=60)
    wire.announce(*(Message(f"{n} " + "x" * 300, ALICE) for n in range(90)))
    wire.run(60)
    assert len(wire.delivered) == 90
    assert wire.most_bytes <= 800


def test_ircu_never_gets_more_than_800_bytes_however_fast_it_is():
    wire = Wire(burst=100)
    wire.dialect = dialect_of("u2.10.12.19")
    assert speed(wire, 1) > 100
    assert bytes_of_a_rush(wire) <= 800


def test_a_long_line_is_not_passed_for_ever_by_short_ones():
    wire = Wire(rate=20, burst=1)
    wire.announce(*(Message(f"{n} " + "x" * 100, ALICE) for n in range(90)))
    wire.run(0.5)
    (long,) = wire.announce("y" * 400, channel="#other")
    wire.run(0.5)
    assert long.fate is Fate.ACCEPTED


def test_each_punishment_for_flooding_slows_it_further_and_one_counts_once():
    wire, speeds = Wire(), []
    speed(wire, 1)
    for _ in range(3):
        assert [wire.courier.pacer.slow_down(wire.now) for _ in range(2)] == [True, False]
        speeds.append(speed(wire))
    assert speeds == pytest.approx([0.91, 0.45, 0.25], abs=0.02)


def test_a_slowed_bot_without_echoes_does_not_spend_half_its_rate_on_probes():
    wire = Wire(has_echo=False)
    speed(wire, 1)
    assert wire.courier.pacer.slow_down(wire.now)
    assert speed(wire) >= 0.7


def test_a_punishment_for_another_plugins_lines_does_not_slow_the_casino():
    assert not Wire().courier.pacer.slow_down(100)


def test_a_server_that_never_answers_gets_the_safe_rate_and_stops_no_clock_for_good():
    wire = Wire(has_echo=False)
    wire.answers_probes = False
    (receipt,) = wire.announce("move")
    wire.run(20)
    assert (receipt.fate, wire.obstacle()) == (Fate.SENT, Obstacle.SILENT)
    wire.run(25)
    assert receipt.fate is Fate.ACCEPTED
    assert wire.courier.proved_at(wire.now) == wire.now
    assert speed(wire) == pytest.approx(1 / SAFE_INTERVAL, rel=0.05)


def test_tables_take_turns():
    wire = Wire()
    wire.announce(*[Message("hand", ALICE)] * 5, channel="#busy")
    wire.announce("move", channel="#quiet")
    wire.run(1)
    assert [target for _, target, _ in wire.delivered[:3]] == ["alice", "#quiet", "alice"]


def test_a_private_table_goes_after_the_channels_but_is_not_starved():
    wire = Wire()
    receipts = wire.announce(*[Message("private", BOB)] * 5, channel=None)
    wire.announce(*[Message("hand", ALICE)] * (2 * SHARES[Priority.PRIVATE_GAME]))
    wire.run(1)
    order = "".join(target[0] for _, target, _ in wire.delivered)
    assert order == "aaaaaaab" * 2 + "aabbb"
    assert wire.delivered[-1] == ("PRIVMSG", "bob", "private")
    assert {receipt.fate for receipt in receipts} == {Fate.ACCEPTED}
