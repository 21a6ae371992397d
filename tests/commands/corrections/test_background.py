"""A recount that the test lets through one step at a time."""

import threading
from contextlib import contextmanager

import pytest
import sqlalchemy as sa

from sopel_casino.store.database import Database, Unavailable
from sopel_casino.store.scores import pacing, recount, schema, summaries
from tests.commands.corrections.support import play
from tests.scoreboard.club import Club


class Gate:
    def __init__(self, step):
        self._step = step
        self._passes, self._arrivals = threading.Semaphore(0), threading.Semaphore(0)
        self.is_open = False
        self.failures = 0

    @contextmanager
    def step(self, database):
        if threading.current_thread().name == "casino-count":
            if not self.is_open:
                self._arrivals.release()
                assert self._passes.acquire(timeout=30)
            if self.failures:
                self.failures -= 1
                raise Unavailable("locked")
        with self._step(database) as connection:
            yield connection

    def let_through(self, steps):
        for _ in range(steps):
            assert self._arrivals.acquire(timeout=30)
            self._passes.release()
        assert self._arrivals.acquire(timeout=30)

    def open(self):
        self.is_open = True
        self._passes.release()


@pytest.fixture
def gate(monkeypatch):
    gate = Gate(pacing.step)
    monkeypatch.setattr(pacing, "step", gate.step)
    monkeypatch.setattr(summaries, "GAMES_PER_STEP", 2)
    monkeypatch.setattr(recount, "RETRY_SECONDS", 0)
    return gate


@pytest.fixture
def chat(open_chat, gate):
    chat = open_chat(hand_size=2)
    club = Club(Database(chat.engine), channel="#cards", now="2026-03-10 11:00")
    for _ in range(21):
        club.beat("dave", "erin", 100)
    yield chat
    gate.open()


def test_games_go_on_and_count_through_a_restart_and_an_outage(chat, gate):
    chat.config_path.write_text(chat.config_path.read_text() + "timezone = Asia/Tokyo\n")
    chat.restart()
    gate.let_through(3)
    for question in ("!utop", "!stats dave"):
        assert "UNO scores are being counted (25% done)" in chat.say("op", question).public.text
    assert "No poker scores" in chat.say("op", "!poker top").text
    assert " wins with " in play(chat, "!uno")

    opening = threading.Timer(0.05, gate._passes.release)  # the step in hand, once it is stopping
    opening.start()
    chat.restart()
    assert "being counted (33% done)" in chat.say("op", "!utop").text
    gate.failures = 1
    gate.open()
    chat.runtime.casino.services.recount.wait()
    assert (chat.record("dave"), chat.record("alice")[0]) == ((21, 21, 0), 1)


def test_a_void_among_many_games_is_left_to_the_recount(chat, gate, monkeypatch):
    monkeypatch.setattr(recount, "MOST_SEATS", 5)
    assert "Game 7 is void" in chat.say("owner", "!casino void 7").text
    assert "being counted" in chat.say("op", "!utop").text
    gate.open()
    chat.runtime.casino.services.recount.wait()
    assert "1. dave 2,000" in chat.say("op", "!utop").text
    with chat.engine.connect() as connection:
        for column in (schema.summaries.c.id, schema.totals.c.summary_id):
            assert connection.scalar(sa.select(sa.func.count(column.distinct()))) == 1
