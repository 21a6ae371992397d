"""With many tables, a tick shares the worker with the moves."""

import threading
from functools import partial

import pytest

from sopel_casino.app.casino import TABLES_PER_TICK_JOB
from sopel_casino.app.supervisor import FAULTS_TO_CLOSE, Supervisor
from sopel_casino.irc.worker import BEHIND_SECONDS, Worker
from sopel_casino.store.database import Unavailable

CHANNELS = [f"#table{number}" for number in range(2 * TABLES_PER_TICK_JOB + 1)]


@pytest.fixture
def ticked(chat, monkeypatch):
    """The channels whose clocks were read, in order, at a casino with a lobby in each."""
    for number, channel in enumerate(CHANNELS):
        chat.say(f"host{number}", "!uno", channel)
    order, tick = [], Supervisor.tick

    def note(supervisor, live, now):
        order.append(live.table.channel)
        tick(supervisor, live, now)

    monkeypatch.setattr(Supervisor, "tick", note)
    return order


def behind_a_tick(chat, *steps):
    """Queues a tick and then whatever the steps queue, before the worker takes any of it."""
    release = threading.Event()
    chat.runtime.worker.submit_always(release.wait)
    chat.runtime.tick()
    for step in steps:
        step()
    release.set()
    chat.runtime.drain()


def test_a_job_waits_for_only_a_few_tables_clocks(chat, ticked):
    behind_a_tick(chat, partial(chat.runtime.worker.submit_always, lambda: ticked.append("move")))
    assert ticked == [*CHANNELS[:TABLES_PER_TICK_JOB], "move", *CHANNELS[TABLES_PER_TICK_JOB:]]


def test_a_tick_that_finds_the_last_unfinished_reads_every_clock_at_once(chat, ticked):
    submit = chat.runtime.worker.submit_always
    behind_a_tick(
        chat,
        partial(submit, partial(chat.runtime.casino.tick, chat.now)),
        partial(submit, lambda: ticked.append("move")),
    )
    assert ticked == [*CHANNELS[:TABLES_PER_TICK_JOB], *CHANNELS, "move"]


def test_a_table_that_closes_in_mid_tick_is_left_alone(chat, ticked):
    behind_a_tick(chat, partial(chat.bot.on_message, chat.line("op", "!stop", CHANNELS[-1])))
    assert ticked == CHANNELS[:-1]


@pytest.mark.parametrize("channel", [CHANNELS[0], CHANNELS[-1]])
def test_a_broken_table_that_cannot_be_closed_begins_an_outage(
    chat, ticked, monkeypatch, caplog, channel
):
    def fail(*_):
        raise Unavailable("disk full")

    tables = chat.runtime.casino.tables
    tables.find(channel).faults = FAULTS_TO_CLOSE
    monkeypatch.setattr(Supervisor, "discard", fail)
    chat.wait(1)
    assert "The database is unavailable: disk full" in caplog.text
    assert ticked[-1] == channel


def test_a_late_worker_does_not_look_for_the_players_before_each_job():
    now, looks = [0.0], []
    worker = Worker(players=lambda: looks.append(now[0]) or set(), monotonic=lambda: now[0])
    for number in range(100):
        worker.submit(number, partial(now.__setitem__, 0, BEHIND_SECONDS * (1 + number // 50)))
    now[0] = BEHIND_SECONDS
    worker.start()
    worker.drain()
    worker.close(1)
    assert looks == [BEHIND_SECONDS, 2 * BEHIND_SECONDS]
