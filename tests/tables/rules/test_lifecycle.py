import subprocess
import sys

import pytest

from sopel_casino.games.outcome import Outcome, Placing, Verdict
from sopel_casino.tables import saving
from sopel_casino.tables import stopping as pausing
from sopel_casino.tables.seats import Seat
from sopel_casino.tables.table import TRANSITIONS, Cue, Match, OnRequest, Phase, WrongPhase, after
from tests.tables.rules.room import PEOPLE, Request, Room


def reachable_from(phase):
    found, frontier = {phase}, [phase]
    while frontier:
        new = set(TRANSITIONS[frontier.pop()].values()) - found
        found |= new
        frontier += new
    return found


def test_every_phase_can_be_reached_and_can_close():
    assert reachable_from(Phase.LOBBY) == set(Phase)
    assert all(Phase.CLOSED in reachable_from(phase) for phase in Phase)


@pytest.mark.parametrize(
    ("phase", "cue"),
    [(Phase.LOBBY, Cue.PAUSE), (Phase.RESTING, Cue.DEAL), (Phase.CLOSED, Cue.REOPEN)],
)
def test_no_other_way_is_open(phase, cue):
    with pytest.raises(WrongPhase):
        after(phase, cue)


def test_a_table_goes_through_its_phases():
    room = Room("poker", "ann", "ben", deal=False)
    phases = [room.table.phase]
    pause = Request(channel="#cards", person=PEOPLE["dan"], verb="upause")
    for step in (
        lambda: room.wait(30),
        lambda: room.run(lambda change: pausing.toggle(change, pause)),
        lambda: room.wait(600),
        lambda: room.wait(45),
        lambda: room.type("ann", "again"),
        lambda: room.type("ben", "again"),
        lambda: room.type("ben", "fold"),
        lambda: room.wait(120),
    ):
        step()
        phases.append(room.table.phase)
    assert " ".join(phase.value for phase in phases) == (
        "lobby playing paused playing resting lobby playing resting closed"
    )


def seats(*points, left=(), computers=()):
    return [
        Seat(nick=str(n), points=p, left=n in left, computer="expert" if n in computers else None)
        for n, p in enumerate(points)
    ]


@pytest.mark.parametrize(
    ("players", "deserted", "winners"),
    [
        (seats(199, 50), False, None),
        (seats(200, 50), False, "0"),
        (seats(210, 210, 0), False, None),
        (seats(205, 210, 0), False, "1"),
        (seats(190, 0, left=[0]), False, "1"),
        (seats(190, 0, 5, left=[0]), False, None),
        (seats(200, 0, 5, left=[0]), False, "0"),
        (seats(190, 0, 5, left=[0], computers=[1, 2]), False, "2"),
        (seats(10, 30, 30), True, "12"),
    ],
)
def test_a_match_goes_on_until_it_has_a_winner(players, deserted, winners):
    sequel = Match(200).after(players, deserted=deserted)
    assert sequel.cue is (Cue.REST if winners else Cue.CONTINUE)
    assert "".join(seat.nick for seat in sequel.winners) == (winners or "")


def test_a_single_hand_gives_the_pot_to_whom_its_game_says():
    placings = tuple(Placing(verdict=Verdict.PUSH, takes_pot=n > 0) for n in range(3))
    sequel = OnRequest().after(players := seats(0, 0, 0), Outcome(placings))
    assert (sequel.cue, sequel.winners) == (Cue.REST, players[1:])


def test_a_saved_table_comes_back_the_same_but_for_its_connections():
    table = Room("uno stack to 200 20", "ben").table
    loaded = saving.decode(saving.encode(table), saving.FORMAT)
    assert all(member.contact is None for member in loaded.members)
    for member in table.members:
        member.contact = None
    assert loaded == table


def test_the_rules_load_without_sopel_or_a_database():
    script = "import sys, tests.tables.rules.room; print({'sopel', 'sqlalchemy'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
