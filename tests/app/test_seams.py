"""A channel has tables, commits are published, and one commit can change several tables."""

from itertools import pairwise

import pytest
import sqlalchemy as sa

from sopel_casino.games.uno.events import Played
from sopel_casino.store.database import Unavailable
from sopel_casino.store.schema import saved_tables
from sopel_casino.tables.table import Phase
from tests.support.books import audit
from tests.support.chat import CHANNEL


@pytest.fixture
def heard(chat):
    commits = []
    chat.runtime.casino.listeners.add(commits.append)
    return commits


@pytest.fixture
def two_tables(chat):
    chat.script("alice !uno 20", "bob jo", "alice !start")
    chat.script("carol !poker", "carol !start")
    return chat


def tables(chat):
    return {live.table.game_name: live.table for live in chat.runtime.casino.tables.at(CHANNEL)}


def revisions(chat):
    with chat.engine.connect() as connection:
        rows = connection.execute(sa.select(saved_tables.c.id, saved_tables.c.revision))
        return dict(rows.all())


def on_the_worker(chat, job):
    chat.runtime.worker.submit_always(job)
    chat.runtime.drain()


@pytest.mark.parametrize("restart", [False, True])
def test_a_word_reaches_the_table_that_its_speaker_sits_at(two_tables, restart):
    chat = two_tables
    if restart:
        chat.restart()
    uno, poker = tables(chat)["uno"], tables(chat)["poker"]
    assert chat.runtime.casino.tables.get(uno.id).table is uno
    assert "You drew" in chat.say(uno.awaited[0].nick, "!draw").text
    assert tables(chat)["poker"] == poker
    uno = tables(chat)["uno"]
    assert " wins" in chat.say("carol", "!draw").text
    assert tables(chat)["uno"] == uno
    audit(chat.engine)


def test_a_part_reaches_a_table_that_is_not_the_newest(two_tables):
    two_tables.part("bob")
    assert "alice wins" in two_tables.wait(61).text


def test_one_commit_changes_two_tables_before_either_is_published(two_tables):
    chat, before, seen = two_tables, revisions(two_tables), []
    casino = chat.runtime.casino
    casino.listeners.add(lambda _: seen.append([t.extensions for t in tables(chat).values()]))

    def change_both():
        with casino.committer.commit() as commit:
            for live in casino.tables:
                commit.change(live).table.extensions = 2

    on_the_worker(chat, change_both)
    assert seen == [[2, 2], [2, 2]]
    assert revisions(chat) == {table: revision + 1 for table, revision in before.items()}


def test_if_the_second_table_cannot_be_saved_the_first_is_not_either(two_tables, heard):
    chat, casino = two_tables, two_tables.runtime.casino
    before, saved = tables(chat), revisions(chat)
    uno, poker = casino.tables.at(CHANNEL)
    poker.revision += 1  # as if another process had saved it

    with pytest.raises(Unavailable), casino.committer.commit() as commit:  # noqa: PT012
        commit.discard(uno)
        commit.change(poker).table.extensions = 2

    assert (tables(chat), revisions(chat), heard) == (before, saved, [])
    assert chat.chips("alice") == 980


def test_a_new_table_and_the_end_of_a_resting_one_are_one_commit(chat, heard):
    chat.script("carol !poker", "carol !deal", "carol !start", "carol !keep")
    resting, heard[:] = heard[-1].table, []
    assert "chips" in chat.say("alice", "!poker 5000").refusal_for("alice")
    assert (list(revisions(chat)), heard) == ([resting.id], [])
    chat.say("alice", "!poker")
    closed, opened = heard
    assert (closed.table.id, closed.table.phase) == (resting.id, Phase.CLOSED)
    assert (opened.before, list(revisions(chat))) == (None, [opened.table.id])


def test_listeners_hear_every_card_played_and_the_end(chat, heard):
    chat.play_out(chat.script("alice !uno", "alice !aijoin simple", "alice !start"))
    played = [event for one in heard for event in one.events if isinstance(event, Played)]
    assert {event.seat for event in played} == {0, 1}
    assert all(later.before == earlier.table for earlier, later in pairwise(heard))
    assert [bool(one.ended) for one in heard] == [False] * (len(heard) - 1) + [True]


def test_listeners_hear_no_question_no_refusal_and_no_idle_tick(chat, heard):
    chat.script("alice !uno", "bob jo", "alice !start")
    heard.clear()
    waiting = ({"alice", "bob"} - {chat.awaited()}).pop()
    assert chat.say(waiting, "ca")
    assert chat.say(waiting, "dr")
    chat.wait(3)
    assert heard == []
    chat.say(chat.awaited(), "dr")
    assert [one.is_move for one in heard] == [True]


def test_a_listener_that_fails_costs_the_table_and_the_others_nothing(chat, faults):
    later = []
    chat.runtime.casino.listeners.add(lambda committed: 1 / 0)
    chat.runtime.casino.listeners.add(later.append)
    (line,) = chat.say("alice", "!uno")
    assert "opens UNO" in line.text
    assert [one.table for one in later] == [chat.table()]
    assert "ZeroDivisionError" in faults.pop()
