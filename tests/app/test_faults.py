import sqlite3
import threading
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
import sqlalchemy as sa

from sopel_casino.games.catalog import GAMES
from sopel_casino.store import database
from tests.support.books import audit


@contextmanager
def locked(chat):
    with closing(sqlite3.connect(chat.engine.url.database)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def failing(chat, when, error):
    def fail(connection, cursor, statement, *_):
        if statement.startswith(when):
            raise sa.exc.OperationalError(statement, {}, sqlite3.OperationalError(error))

    sa.event.listen(chat.engine, "before_cursor_execute", fail)
    yield
    sa.event.remove(chat.engine, "before_cursor_execute", fail)


def full(chat):
    return failing(chat, ("INSERT", "UPDATE"), "database or disk is full")


@contextmanager
def really_full(chat):
    """SQLite itself refuses to grow the file, and there is no free page left in it."""
    pages = 1  # SQLite takes this for the file's present size

    def limit(connection):
        connection.connection.execute(f"PRAGMA max_page_count = {pages}")

    with closing(sqlite3.connect(chat.engine.url.database)) as other:
        other.execute("VACUUM")
    sa.event.listen(chat.engine, "begin", limit)
    yield
    pages = 2**30


def down(chat):
    return failing(chat, "", "connection refused")


@pytest.fixture
def game(chat, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0)
    chat.script("alice !uno 20", "bob jo", "alice !start")
    return chat


@pytest.mark.parametrize("outage", [locked, full, down])
def test_in_an_outage_no_move_is_made_the_player_is_told_once_and_play_resumes(game, outage):
    mover, state = game.awaited(), game.table().state
    with outage(game):
        assert "database" in game.say(mover, "dr").refusal_for(mover)
        assert not game.say(mover, "dr")
        assert not game.wait(300)
    said = game.wait(1)
    assert f"Turn: {mover}" in said.public.text
    assert game.table().state == state
    assert not game.wait(60).public
    assert "Pot: 40" in game.play_out(said).text
    audit(game.engine)


@pytest.mark.parametrize("outage", [locked, full, down])
@pytest.mark.parametrize("last_words", ["ca", "!leave"])
def test_each_outage_is_logged_once(game, outage, last_words, caplog):
    game.say("bob", last_words)
    for outages in (1, 2):
        with outage(game):
            assert "database" in game.say("carol", "!daily").refusal_for("carol")
            game.wait(200)
        game.wait(1)
        assert caplog.text.count("database is unavailable") == outages


def test_a_full_disk_is_reported_once_and_so_is_its_end(game, caplog):
    with really_full(game):
        start = len(game.heard)
        for _ in range(60):  # a move that fits in its row's pages still goes through
            game.script(f"{game.awaited()} dr", f"{game.awaited()} pa")
            if "unavailable" in game.heard[-1].text:
                break
        mover, state = game.awaited(), game.table().state
        assert "unavailable" in game.heard[-1].text
        for _ in range(3):
            assert not game.wait(40)
            assert not game.say(mover, "dr")
    said = game.wait(5)
    assert game.table().state == state
    assert "Pot: 40" in game.play_out(said).text
    heard = "\n".join(line.text for line in game.heard[start:])
    assert (heard.count("database is unavailable"), heard.count("database is back")) == (1, 1)
    assert caplog.text.count("database or disk is full") == 1
    audit(game.engine)


def test_a_failed_read_of_preferences_is_not_kept_as_the_players_choice(game):
    game.say("carol", "!casino me message")
    game.restart()
    with failing(game, "SELECT casino_identities", "disk I/O error"):
        during = game.say("carol", "!uno rules")[0]
    after = game.say("carol", "!uno rules")[0]
    assert during.text == after.text
    assert (during.command, after.command) == ("NOTICE", "PRIVMSG")


def test_a_blackjack_hint_does_not_need_the_write_lock(game):
    while not game.table("#other"):
        game.script("carol !blackjack 10", "carol !start", channel="#other")
    with closing(sqlite3.connect(game.engine.url.database)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        assert "against the dealer's" in game.say("carol", "!hint", "#other").text


def test_a_timeout_that_cannot_be_saved_costs_nobody_their_turn(game):
    state = game.table().state
    with locked(game):
        assert not game.wait(300).public
    assert "My database is back" in game.wait(80).public.text
    assert game.table().state == state


def test_a_bot_that_starts_in_an_outage_resumes_after_it(game):
    with locked(game):
        game.bot.reload_plugin("casino")
        assert not game.wait(3)
    assert "I am back" in game.wait(1).text


def test_a_part_during_an_outage_is_not_forgotten(game):
    with locked(game):
        game.part("bob")
    assert "alice wins" in game.wait(61).text


@pytest.mark.parametrize("text", ["!leave", "!blackjack 50"])
def test_a_commit_that_lands_but_reports_failure_counts_once(game, monkeypatch, text):
    channel = "#cards" if text == "!leave" else "#other"
    game.script("bob !chips", channel=channel)
    write = game.runtime.casino.services.database.write

    @contextmanager
    def lose_the_answer():
        with write() as connection:
            yield connection
        raise database.Unavailable("connection lost")

    with monkeypatch.context() as patch:
        patch.setattr(game.runtime.casino.services.database, "write", lose_the_answer)
        game.say("bob", text, channel)
    game.say("bob", text, channel)
    assert (game.chips("alice"), game.chips("bob")) == (
        (1020, 980) if text == "!leave" else (980, 930)
    )
    audit(game.engine)


def explode(*_):
    raise RuntimeError("secret [R7] in /srv/bot")


def test_an_exception_is_logged_changes_nothing_and_shows_nothing(game, faults, monkeypatch):
    game.script("carol !poker", "carol !deal", "carol !start", channel="#other")
    mover, before = game.awaited(), game.table()
    monkeypatch.setattr(GAMES["uno"], "move", explode)
    assert "went wrong" in game.say(mover, "dr").refusal_for(mover)
    assert game.table() == before
    assert "secret [R7]" in faults.pop()
    assert " wins" in game.say("carol", "!keep", "#other").text
    assert "secret" not in game.heard.text


def test_a_table_whose_timeout_keeps_failing_is_closed_and_refunded(game, faults, monkeypatch):
    game.script("carol !poker", "carol !deal", "dave !deal", "carol !start", channel="#other")
    monkeypatch.setattr(GAMES["uno"], "timeout", explode)
    said = game.wait(95)
    assert "closed it" in said.to("#cards").text
    assert " wins" in said.to("#other").text
    assert game.chips("alice") == 1000
    assert len(faults) == 3
    faults.clear()


@pytest.mark.parametrize("table", ["sqlite_master", "casino_tables", "casino_players"])
def test_a_damaged_file_is_an_outage_until_it_is_mended(game, table, caplog):
    path, mover, state = Path(game.engine.url.database), game.awaited(), game.table().state
    whole = path.read_bytes()
    with closing(sqlite3.connect(path)) as other:
        pages = other.execute("SELECT rootpage FROM sqlite_master WHERE tbl_name = ?", [table])
        starts = [(page - 1) * 4096 for (page,) in pages] or [0]
    with path.open("r+b") as file:
        file.seek(24)
        file.write(b"\x7f")  # the change counter, or SQLite would go on reading its cache
        for start in starts:
            file.seek(start)
            file.write(b"\xff" * 4096)

    game.script("carol !daily", f"{mover} dr")
    assert "database is unavailable" in game.heard.to(mover)[-1].text
    assert not game.wait(200)
    for _ in range(2):
        assert "database is unavailable" in game.say("op", "!casino status").text
    assert caplog.text.count("database is unavailable") == 1

    path.write_bytes(whole)
    said = game.wait(1)
    assert game.table().state == state
    assert "Pot: 40" in game.play_out(said).text


def test_while_the_database_is_silent_whoever_waits_for_it_is_told_once(game):
    mover, answers, is_waiting = game.awaited(), threading.Event(), threading.Event()

    def hang(*_):
        is_waiting.set()
        answers.wait()

    lines = [game.line(*line) for line in ((mover, "dr"), ("carol", "!chips"), ("dave", "join"))]
    start, state = len(game.heard), game.table().state
    sa.event.listen(game.engine, "before_cursor_execute", hang)
    try:
        for line in lines:
            game.bot.on_message(line)
        is_waiting.wait()
        for _ in range(75):
            game.now += 1
            game.runtime.tick()
        game.runtime.network.outbox.drain()
        told = [(line.target, "not answering" in line.text) for line in game.heard[start:]]
    finally:
        answers.set()
    assert told == [(mover, True), ("carol", True)]
    game.wait(1)
    assert game.table().state != state
    assert "carol has 1,000 chips" in game.heard.text
