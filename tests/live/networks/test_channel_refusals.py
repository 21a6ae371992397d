"""The channel refuses the bot's colours, or the bot."""

import re

import pytest

from tests.support.chat import CHANNEL
from tests.support.evening import TWO_TURNS, Evening
from tests.support.live import BOT, NETWORK_MARKS

pytestmark = NETWORK_MARKS

REJOINS_AFTER_A_KICK = "[admin]\nhold_ground = yes\n"


def test_a_channel_that_refuses_colour_gets_plain_lines_until_the_mode_goes(open_live):
    evening = Evening(live := open_live("inspircd"))
    op = evening.op
    live.mode(op, "+c")
    game = evening.deal()
    game.move()
    game.next_prompt()
    live.until(lambda: "Turn: bob" in game.said)
    assert "Turn: alice" in game.said

    live.mode(op, "-c")
    mark = len(op.heard)
    game.finish()
    assert any("\x03" in line.raw for line in op.heard[mark:])


def test_the_line_that_meets_a_new_ban_on_colour_is_sent_again_plain(open_live):
    live = open_live("inspircd")
    tap = live.add_tap()
    evening = Evening(live)
    game = evening.deal()
    with game.answer_on_the_wire(tap):
        live.mode(evening.op, "+c")
    game.finish()
    assert " 404 " in live.wire()
    assert "alice plays [G2]" in game.said


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        ("inspircd", "m"),
        ("inspircd", f"b {BOT}!*@*"),
        ("inspircd", f"b m:{BOT}!*@*"),
        ("ngircd", "m"),
    ],
    ids=["moderated", "ban", "mute", "moderated, no echo"],
)
def test_a_muted_table_waits_and_then_repeats_its_prompt(open_live, kind, mode):
    evening = Evening(live := open_live(kind))
    game = evening.deal()
    game.next_prompt()
    live.mode(evening.op, f"+{mode}")
    game.move()
    game.sit_still(TWO_TURNS)
    assert "Turn: bob" not in game.said
    assert re.search(rf"WARNING.*{CHANNEL}", live.log())

    live.mode(evening.op, f"-{mode}")
    live.until(lambda: "Turn: bob" in game.said)
    game.finish()


def test_a_result_that_the_channel_missed_is_told_when_the_bot_gets_voice(open_live):
    live = open_live("inspircd")
    tap = live.add_tap()
    evening = Evening(live)
    game = evening.deal()
    game.play_up_to_the_last_move()
    with game.answer_on_the_wire(tap):
        live.mode(evening.op, "+m")
    live.until(lambda: " 404 " in live.wire())
    live.wait(5)
    assert "wins" not in game.said

    live.mode(evening.op, f"+v {BOT}")
    game.finish()
    assert game.said.count("alice wins") == 1


def test_a_bot_that_is_kicked_and_cannot_rejoin_holds_the_game_until_it_is_back(open_live):
    evening = Evening(live := open_live("inspircd"), extra=REJOINS_AFTER_A_KICK)
    op = evening.op
    game = evening.deal()
    game.move()
    game.next_prompt()
    live.mode(op, f"+b {BOT}!*@*")
    op.send(f"KICK {CHANNEL} {BOT} :out")
    live.until(lambda: " 474 " in live.wire())
    game.sit_still(TWO_TURNS)

    mark = len(op.heard)
    live.mode(op, f"-b {BOT}!*@*")
    evening.tell_bot(f".tmpjoin {CHANNEL}")
    live.until(lambda: "Turn: bob" in op.public(mark))
    game.finish()


def test_two_games_are_played_under_a_flood_mode_that_kicks(open_live):
    evening = Evening(live := open_live("inspircd"), extra=REJOINS_AFTER_A_KICK)
    live.mode(evening.op, "+f 5:4")
    for _ in range(2):
        evening.deal().finish()
    assert evening.op.saw("irc.test", "KICK") <= 1


def test_after_a_kick_for_flooding_the_game_goes_on_more_slowly(open_live):
    evening = Evening(live := open_live("inspircd"), extra=REJOINS_AFTER_A_KICK)
    op = evening.op
    game = evening.deal()
    game.next_prompt()
    op.send(f"KICK {CHANNEL} {BOT} :Stop flooding")
    live.until(lambda: op.saw(BOT, "JOIN") == 2)
    game.finish()
    assert "Rate: 0." in live.ask(op, "!casino status", "Tables:")


def test_the_status_tells_an_operator_in_private_what_is_refused(open_live):
    evening = Evening(live := open_live("inspircd"))
    op, (_, bob) = evening.op, evening.people
    live.mode(bob, "+g", "bob")
    game = evening.deal()
    live.until(lambda: "/accept" in game.said)
    live.mode(op, "+m")
    live.server.log_in(BOT, "croupier")

    mark = len(op.heard)
    status = live.ask(op, "!casino status", "Tables: 1")
    assert not op.public(mark)
    assert re.search(r"bob \([^)]*\+g", status)
    assert re.search(rf"{CHANNEL} \([^)]*\+m", status)
    assert "croupier" in status


def test_where_voice_does_not_lift_a_demand_for_accounts_players_are_not_told_so(open_live):
    evening = Evening(live := open_live("ngircd"))
    game = evening.deal()
    game.next_prompt()
    live.mode(evening.op, f"+v {BOT}")
    live.mode(evening.op, "+M")
    live.until(lambda: "my owner can give me an account" in live.wire())
    assert "give me voice" not in live.wire()
