import subprocess
import sys

import pytest

from sopel_casino.tables import saving
from sopel_casino.tables import stopping as pausing
from sopel_casino.tables.seats import Seat
from sopel_casino.tables.series.match import Match
from sopel_casino.tables.table import TRANSITIONS, Cue, Phase, WrongPhase, after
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
    room = Room("poker", "ben", deal=False)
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


@pytest.mark.parametrize(
    ("points", "winner"),
    [((199, 50), None), ((200, 50), "0"), ((210, 210, 0), None), ((205, 210, 0), "1")],
)
def test_a_match_is_won_by_leading_with_enough_points(points, winner):
    seat = Match(200).winner_among([Seat(nick=str(n), points=p) for n, p in enumerate(points)])
    assert (seat and seat.nick) == winner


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
