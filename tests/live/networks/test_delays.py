"""The server, the wire, the bot or its database stands still."""

import re

import pytest
import sqlalchemy as sa

from tests.support.evening import TWO_TURNS, Evening
from tests.support.live import BOT, NETWORK_MARKS
from tests.support.rigs.tap import Tap

pytestmark = NETWORK_MARKS

on_postgresql = pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)


@pytest.mark.parametrize("bounced", [True, False], ids=["behind ZNC", "directly"])
def test_the_game_waits_for_a_server_that_is_frozen_for_45_seconds(open_live, bounced):
    live = open_live("inspircd")
    if bounced:
        live.add_bouncer()
    game = Evening(live).deal()
    game.move()
    game.next_prompt()
    live.server.freeze()
    game.answer()
    live.wait(45)
    live.server.thaw()
    game.finish()


def test_what_znc_replays_does_not_run_again(open_live):
    live = open_live("inspircd")
    live.add_bouncer(keeps_buffers=True)
    evening = Evening(live, turn_seconds=90)
    alice, _ = evening.people
    evening.deal().finish()
    alice.say("!give bob 20")
    evening.tell_bot("!casino grant bob 5")
    live.until(lambda: evening.balances() == [975, 1030])

    live.stop_bot()
    live.start_bot_in_turn()
    live.until(lambda: live.wire().count("!give bob") == live.wire().count("!casino grant") == 2)
    assert "1,030" in live.ask(alice, "!chips", r"has \d")
    assert evening.balances() == [975, 1030]


@pytest.mark.parametrize("is_taken", [False, True], ids=["nick left free", "nick taken"])
def test_a_hand_on_the_wire_follows_a_change_of_nick(open_live, is_taken):
    live = open_live("inspircd")
    tap = live.add_tap()
    evening = Evening(live)
    _, bob = evening.people
    game = evening.deal()
    with game.answer_on_the_wire(tap):
        live.until(lambda: re.search(rb" bob :.*Playable:", tap.sent))
        bob.send("NICK robert")
        live.until(lambda: re.search("NICK :?robert", live.wire()))
        if is_taken:
            live.connect("bob")
        sent = len(tap.sent)
    game.finish()
    assert not re.search(rb"(NOTICE|PRIVMSG) bob ", tap.sent[sent:])


def test_a_move_that_is_slow_to_reach_the_bot_is_in_time(open_live):
    live = open_live("inspircd")
    tap = live.add_tap()
    game = Evening(live).deal()
    game.next_prompt()
    live.wait(2)
    tap.hold(inward=True)
    game.move()
    game.sit_still(TWO_TURNS)
    assert not game.prompted, "alice was timed out"
    tap.release()
    game.finish()


def test_a_move_made_while_the_bot_is_stalled_is_in_time(live):
    game = Evening(live).deal()
    game.next_prompt()
    live.wait(2)
    with live.bot_stalled():
        game.move()
        live.wait(TWO_TURNS)
    game.finish()


def test_a_seat_that_is_held_outlasts_a_bot_stalled_for_70_seconds(live):
    evening = Evening(live)
    game = evening.deal()
    game.move()
    game.next_prompt().send("QUIT")
    game.prompted.clear()
    live.until(lambda: re.search(r":bob!\S+ QUIT", live.wire()))
    live.wait(2)
    with live.bot_stalled():
        live.wait(70)
    live.wait(3)
    (game.players[1],) = live.connect("bob")
    game.finish()


def tap_database(live, url):
    url = sa.engine.make_url(url)
    tap = Tap(url.port)
    live.cleanup.callback(tap.stop)
    live.core["db_url"] = str(url.set(port=tap.port))
    return tap


@on_postgresql
def test_no_move_is_refused_because_postgresql_dropped_an_idle_connection(database_url, live):
    tap = tap_database(live, database_url)
    game = Evening(live).deal()
    game.next_prompt()
    live.wait(2)
    tap.cut()
    game.finish()


@on_postgresql
def test_reload_returns_while_postgresql_is_frozen(database_url, live):
    tap = tap_database(live, database_url)
    evening = Evening(live)
    op = evening.op
    game = evening.deal()
    game.next_prompt()
    tap.hold()
    game.move()
    live.ask(op, f"{BOT}: reload casino", "casino reloaded")

    tap.release()
    game.finish()
