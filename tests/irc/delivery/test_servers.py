"""Whole games on the model of each server, with its own pace and its own ways to lose a line."""

import re
from statistics import mean

import pytest

from tests.support.chat import CHANNEL
from tests.support.evening import ADVICE, NICKS, STAKE, TWO_TURNS, Evening, deal_long_hands
from tests.support.live import BOT

PAIRS = {
    ("alice", "bob"): 18,
    ("carol", "dave"): 1,
    ("erin", "frank"): 6,
    ("gina", "hal"): 13,
    ("ivy", "jack"): 2,
    ("kate", "leo"): 5,
}
"""Each with a seed for a short game."""


def refusing(live, mode, nicks=NICKS[:2], **casino):
    evening = Evening(live, nicks, **casino)
    live.mode(evening.people[1], f"+{mode}", "bob")
    return evening


# Pace


@pytest.mark.parametrize(
    ("kind", "seconds"), [("solanum", 1.3), ("ergo", 1.3), ("hybrid", 2.7), ("ircu", 5.5)]
)
def test_ten_play_at_the_servers_pace_without_a_false_freeze(simulate, kind, seconds):
    live = simulate(kind, first_targets=20)
    evening = Evening(live, NICKS, voiced=True)
    game = evening.deal()
    game.finish()
    assert "answering again" not in game.said
    assert mean(game.turn_seconds[3:]) <= seconds
    assert mean(game.turn_seconds) <= 1.5 * seconds, "the first turns share the link with the deal"


@pytest.mark.parametrize(("kind", "seconds"), [("ircu", 6), ("unrealircd", 4)])
@pytest.mark.parametrize("tips", [False, True])
def test_ten_full_hands_are_no_freeze_where_bytes_cost_time(simulate, kind, seconds, tips):
    live = simulate(kind, first_targets=20)
    live.teaches = tips
    evening = Evening(live, NICKS, hand_size=7, turn_seconds=90)
    live.server.log_in(BOT, "casino")
    game = evening.deal(seed=0)
    live.wait(60)  # a move would be a sign of the server
    assert all(client.text().count("Your cards:") == 1 for client in evening.people[1:])
    game.play_until(lambda: len(game.moved_at) > 40)
    assert not re.search("answering again|out of time", game.said)
    assert mean(game.turn_seconds) <= seconds + tips, "the bytes of a tip cost about a second"


def test_eight_long_hands_arrive_on_ircu(simulate):
    deal_long_hands(simulate("ircu"))


def test_a_game_is_played_under_a_flood_mode_that_drops_lines(simulate):
    evening = Evening(live := simulate("unrealircd"))
    for change in ("+o alice", "+o bob", "+f [3t#d]:12"):
        live.mode(evening.op, change)
    evening.deal().finish()


@pytest.mark.parametrize("nicks", [NICKS[:3], NICKS], ids=len)
def test_an_unvoiced_bot_leaves_room_for_the_players_in_solanums_count(simulate, nicks):
    evening = Evening(live := simulate("solanum", first_targets=20), nicks, ranked=False)
    game = evening.deal(pause=0.5)
    game.finish()
    assert "throttled" not in live.wire()
    assert not any(client.saw("irc.test", "NOTICE") for client in evening.people)


def test_ergo_is_not_taken_for_a_bouncer(simulate):
    live = simulate("ergo")
    Evening(live).deal().finish()
    assert " 421 " not in live.wire()


@pytest.mark.parametrize(
    ("kind", "tag"), [("solanum", "+channel-context"), ("ergo", "+draft/channel-context")]
)
def test_a_hand_names_its_channel_by_the_tag_that_the_server_relays(simulate, kind, tag):
    evening = Evening(live := simulate(kind))
    alice = evening.people[0]
    alice.send("CAP REQ message-tags")
    evening.deal()
    live.until(lambda: "Your cards:" in alice.text())
    assert [line.tags for line in alice.heard if "Your cards:" in line.text] == [{tag: CHANNEL}]


# Channels that do not hear the bot


@pytest.mark.parametrize(
    ("kind", "options", "modes"),
    [
        ("solanum", {}, [f"q {BOT}!*@*"]),
        ("solanum", {"echoes_first": True}, [f"q {BOT}!*@*"]),
        ("solanum", {}, ["z", "q C?sino!*@*"]),
        ("solanum", {}, [f"b {BOT}!*@*", "z"]),
        ("solanum", {}, ["z", "m"]),
        ("ergo", {}, ["U"]),
    ],
    ids=["quiet", "quiet, false echo", "+z and a quiet", "a ban and +z", "+zm", "+U"],
)
def test_no_clock_runs_while_the_players_cannot_hear_the_bot(simulate, kind, options, modes):
    evening = Evening(live := simulate(kind, **options))
    bob = evening.people[1]
    game = evening.deal()
    game.next_prompt()
    for mode in modes:
        live.mode(evening.op, f"+{mode}")
    game.move()
    game.sit_still(5 * TWO_TURNS)
    assert "Turn: bob" not in bob.public()
    assert "out of time" not in game.said

    for mode in modes:
        live.mode(evening.op, f"-{mode}")
    live.until(lambda: "Turn: bob" in bob.public())
    game.finish()


@pytest.mark.parametrize(
    ("mask", "waits"),
    [
        *((mask, False) for mask in ("troll!*@*", "*!*@cafe.example", "troll!*@192.0.2.1", "$a")),
        *((mask, True) for mask in ("*!*@192.0.2.1", "*!*@192.0.2.0/24", "*!*@2001:db8:*")),
        *((mask, True) for mask in ("$~a", "$j:#bans", "cas*!*@*$#elsewhere")),
    ],
)
def test_under_plus_z_only_a_quiet_that_may_cover_the_bot_makes_it_wait(simulate, mask, waits):
    evening = Evening(live := simulate("solanum"))
    for change in (f"+q {mask}", "+z"):
        live.mode(evening.op, change)
    live.wait(5)
    alice = evening.people[0]
    answer = live.ask(alice, "!uno", "opens|voice")
    assert ("voice" in answer) == waits
    live.mode(evening.op, f"+v {BOT}")
    live.ask(alice, "!chips", "alice has")


# People who do not hear the bot


@pytest.mark.parametrize(
    ("kind", "options", "mode"),
    [
        ("solanum", {}, "g"),
        ("solanum", {}, "R"),
        ("solanum", {"echoes_first": True}, "g"),
        ("unrealircd", {}, "R"),
        ("ergo", {}, "R"),
        ("hybrid", {}, "g"),
        ("hybrid", {}, "R"),
    ],
)
def test_a_player_who_does_as_the_channel_is_told_plays_the_whole_game(
    simulate, kind, options, mode
):
    Evening(simulate(kind, **options)).play_with_bob_refusing(mode)


@pytest.mark.parametrize(("kind", "mode"), [("hybrid", "R"), ("solanum", "g")])
def test_the_game_goes_on_without_a_player_who_never_got_a_hand(simulate, kind, mode):
    evening = refusing(live := simulate(kind), mode, NICKS[:3])
    game = evening.deal()
    game.play_until(lambda: game.pot_is_won)
    assert game.said.count(ADVICE[mode]) == 1
    assert evening.balances() == [1000 - STAKE, 1000, 1000 + STAKE]

    loser = "carol" if "alice wins" in game.said else "alice"
    assert "1 loss" in live.ask(evening.op, f"!ustats {loser} alltime", loser)
    assert "1 loss" not in live.ask(evening.op, "!ustats bob alltime", "bob")


@pytest.mark.parametrize("kind", ["solanum", "hybrid"])
def test_a_duel_with_a_player_who_never_got_a_hand_is_refunded(simulate, kind):
    evening = refusing(live := simulate(kind), "g", turn_seconds=90)
    game = evening.deal()
    game.move()
    live.until(lambda: ADVICE["g"] in game.said and "Turn: bob" in game.said)
    live.wait(5)
    mark = len(evening.op.heard)
    live.until(lambda: "bob" in evening.op.public(mark))
    assert evening.balances() == [1000, 1000]


@pytest.mark.parametrize("kind", ["solanum", "ircu"])
def test_beyond_the_target_limit_players_are_asked_to_message_the_bot(simulate, kind):
    game = Evening(simulate(kind, first_targets=4), NICKS[:5]).deal()
    game.finish()
    assert game.asked_to_message == {"dave", "erin"}, "the channel is a target too"
    assert "voic" in game.said


def test_a_voiced_bot_gets_past_the_target_limit_with_cnotice(simulate):
    live = simulate("ircu", first_targets=4)
    game = Evening(live, NICKS[:5], voiced=True).deal()
    game.finish()
    assert not game.asked_to_message
    assert "CNOTICE erin" in live.wire()


def test_five_play_where_a_bot_with_no_account_may_write_to_four(simulate):
    live = simulate("unrealircd")
    game = Evening(live, NICKS[:5]).deal()
    game.finish()
    assert " 439 " in live.wire()
    assert not re.search("/msg|voice", game.said), "neither helps on this server"


def test_ten_play_there_as_fast_as_new_targets_come_and_the_owner_is_told_once(simulate, caplog):
    game = Evening(simulate("unrealircd"), NICKS).deal()
    game.finish()
    assert max(game.turn_seconds) < 2 * 15, "a hand to look at took the place of a turn"
    assert not re.search("/msg|voice|answering again", game.said)
    assert caplog.text.count("With an account") == 1


def test_ten_play_there_once_the_bot_is_logged_in(simulate):
    evening = Evening(live := simulate("unrealircd"), NICKS)
    live.server.log_in(BOT, "casino")
    evening.deal().finish()
    assert " 439 " not in live.wire()


@pytest.mark.parametrize("voiced", [True, False], ids=["voiced", "unvoiced"])
def test_twelve_different_people_play_in_a_row_on_solanum(simulate, voiced):
    live = simulate("solanum")
    evening = Evening(live, [nick for pair in PAIRS for nick in pair], voiced)
    for pair, seed in PAIRS.items():
        evening.deal([client for client in evening.people if client.nick in pair], seed).finish()
    assert (" 707 " in live.wire()) != voiced
