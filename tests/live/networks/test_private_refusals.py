"""A player refuses the bot's private lines, or the server refuses the bot more people."""

import pytest

from tests.live.networks.evening import MARKS, NICKS, STAKE, TWO_TURNS, Evening
from tests.support.live import BOT

pytestmark = MARKS

ADVICE = {"g": f"/accept {BOT}", "R": "/mode bob -R"}
PAIRS = {
    ("alice", "bob"): 18,
    ("carol", "dave"): 1,
    ("erin", "frank"): 6,
    ("gina", "hal"): 13,
    ("ivy", "jack"): 2,
    ("kate", "leo"): 5,
}
"""Each with a seed for a short game."""


def refusing(live, mode, nicks=NICKS[:2]):
    evening = Evening(live, nicks)
    live.mode(evening.people[1], f"+{mode}", "bob")
    return evening


@pytest.mark.parametrize(
    ("kind", "options", "mode"),
    [
        ("inspircd", {}, "g"),
        ("inspircd", {}, "R"),
        ("inspircd", {"without": ["ircv3_echomessage"]}, "R"),
        ("solanum", {}, "g"),
        ("solanum", {}, "R"),
        ("solanum", {"echoes_first": True}, "g"),
        ("unrealircd", {}, "R"),
    ],
    ids=["+g", "+R", "+R, no echo", "solanum +g", "solanum +R", "+g, false echo", "unrealircd +R"],
)
def test_a_player_who_does_as_the_channel_is_told_plays_the_whole_game(
    open_live, kind, options, mode
):
    evening = refusing(live := open_live(kind, **options), mode)
    _, bob = evening.people
    game = evening.deal()
    game.move()
    live.until(lambda: ADVICE[mode] in game.said)
    game.sit_still(TWO_TURNS)
    assert not game.prompted, "bob was timed out"
    assert "Your cards:" not in bob.text()

    bob.send(ADVICE[mode].removeprefix("/"))
    bob.say("done")
    game.finish()
    (advice,) = (line for line in game.said.splitlines() if ADVICE[mode] in line)
    assert "bob" in advice


@pytest.mark.parametrize(("kind", "mode"), [("inspircd", "R"), ("solanum", "g")])
def test_the_game_goes_on_without_a_player_who_never_got_a_hand(open_live, kind, mode):
    evening = refusing(live := open_live(kind), mode, NICKS[:3])
    game = evening.deal()
    game.play_until(lambda: game.pot_is_won)
    assert game.said.count(ADVICE[mode]) == 1
    assert evening.balances() == [1000 - STAKE, 1000, 1000 + STAKE]

    loser = "carol" if "alice wins" in game.said else "alice"
    assert "1 loss" in live.ask(evening.op, f"!ustats {loser} alltime", loser)
    assert "1 loss" not in live.ask(evening.op, "!ustats bob alltime", "bob")


def test_a_duel_with_a_player_who_never_got_a_hand_is_refunded(open_live):
    evening = refusing(live := open_live("inspircd"), "g")
    game = evening.deal()
    game.move()
    live.until(lambda: ADVICE["g"] in game.said and "Turn: bob" in game.said)
    live.wait(5)
    mark = len(evening.op.heard)
    live.until(lambda: "bob" in evening.op.public(mark))
    assert evening.balances() == [1000, 1000]


def test_a_bot_that_is_logged_in_reaches_a_player_with_plus_r(open_live):
    evening = refusing(live := open_live("inspircd"), "R")
    live.server.log_in(BOT, "casino")
    game = evening.deal()
    game.finish()
    assert "/mode" not in game.said


@pytest.mark.parametrize("kind", ["solanum", "ircu"])
def test_beyond_the_target_limit_players_are_asked_to_message_the_bot(open_live, kind):
    game = Evening(open_live(kind, first_targets=4), NICKS[:5]).deal()
    game.finish()
    assert game.asked_to_message == {"dave", "erin"}, "the channel is a target too"
    assert "voic" in game.said


def test_a_voiced_bot_gets_past_the_target_limit_with_cnotice(open_live):
    live = open_live("ircu", first_targets=4)
    game = Evening(live, NICKS[:5], voiced=True).deal()
    game.finish()
    assert not game.asked_to_message
    assert "CNOTICE erin" in live.wire()


def test_five_play_where_a_bot_with_no_account_may_write_to_four(open_live):
    live = open_live("unrealircd")
    Evening(live, NICKS[:5]).deal().finish()
    assert " 439 " in live.wire()


def test_ten_play_there_once_the_bot_is_logged_in(open_live):
    evening = Evening(live := open_live("unrealircd"), NICKS)
    live.server.log_in(BOT, "casino")
    evening.deal().finish()
    assert " 439 " not in live.wire()


@pytest.mark.parametrize("voiced", [True, False], ids=["voiced", "unvoiced"])
def test_twelve_different_people_play_in_a_row_on_solanum(open_live, voiced):
    live = open_live("solanum")
    evening = Evening(live, [nick for pair in PAIRS for nick in pair], voiced)
    for pair, seed in PAIRS.items():
        evening.deal([client for client in evening.people if client.nick in pair], seed).finish()
    assert (" 707 " in live.wire()) != voiced
