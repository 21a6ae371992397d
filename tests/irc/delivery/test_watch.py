import pytest

from sopel_casino.core.messages import Fate, Obstacle
from tests.irc.delivery.simulation import Wire

LINKS = {
    "echo": {},
    "no echo": {"has_echo": False},
    "bouncer": {"has_echo": False, "is_bounced": True, "rate": 0.5, "burst": 9},
}


@pytest.fixture(params=LINKS)
def wire(request):
    wire = Wire(**LINKS[request.param])
    wire.run(1, wire.obstacle)
    return wire


def test_a_short_batch_is_confirmed_within_a_second(wire):
    receipts = wire.announce("move", "prompt")
    assert {receipt.fate for receipt in receipts} == {Fate.WAITING}
    wire.write_all()
    assert {receipt.fate for receipt in receipts} == {Fate.SENT}
    wire.run(1)
    assert {receipt.fate for receipt in receipts} == {Fate.ACCEPTED}


def test_a_freeze_is_noticed_in_ten_seconds_and_loses_nothing(wire):
    wire.is_frozen = True
    wire.run(10, wire.obstacle)
    assert wire.obstacle() is Obstacle.SILENT
    (receipt,) = wire.announce("move")
    wire.run(35, wire.obstacle)
    assert (wire.obstacle(), receipt.fate) == (Obstacle.SILENT, Fate.SENT)
    wire.is_frozen = False
    wire.run(2, wire.obstacle)
    assert (wire.obstacle(), receipt.fate, wire.texts()) == (None, Fate.ACCEPTED, ["move"])


def test_a_freeze_in_a_lively_channel_is_not_taken_for_a_server_without_probes():
    wire = Wire()
    wire.run(30, lambda: wire.announce("move") and wire.obstacle())
    wire.is_frozen = True
    wire.run(100, wire.obstacle)
    assert wire.obstacle() is Obstacle.SILENT


def test_what_a_bouncer_threw_away_is_sent_again(wire):
    (receipt,) = wire.announce("move")
    wire.run(20, lambda: wire.write_all() or wire.queue.clear())
    assert receipt.fate is Fate.SENT
    wire.run(20)
    assert (receipt.fate, wire.texts()) == (Fate.ACCEPTED, ["move"])


def test_a_link_without_tables_or_with_talk_is_not_probed(wire):
    before = wire.probes
    wire.run(60)

    def talk():
        wire.courier.watch.heard_at = wire.now
        wire.obstacle()

    wire.run(60, talk)
    assert wire.probes == before == 1


def test_proof_of_having_caught_up_is_never_older_than_the_question(wire):
    wire.run(1)
    since, courier = wire.now, wire.courier
    courier.watch.want_proof(since)
    courier.answered("someone else's token", since)
    assert not courier.watch.take_wanted(courier.proved_at(wire.now))
    wire.run(0.1)
    assert courier.watch.take_wanted(courier.proved_at(wire.now))


def test_a_bouncer_is_never_asked_what_it_would_answer_itself(wire):
    assert (wire.written[0].words[0] == "PING") != wire.is_bounced
