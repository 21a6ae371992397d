"""`!stats`, at real tables."""

import pytest

from sopel_casino.app.catalog import ALL, AT_A_TABLE, BY_NAME
from sopel_casino.games.blackjack import game
from tests.games.blackjack.stacked import cards


@pytest.fixture
def natural(monkeypatch):
    """The first seat is dealt a natural, which ends a lone player's round at once."""
    monkeypatch.setattr(game, "shuffled", lambda _shoe, _key: cards("A K 10 9 10 8 10 7"))


def stats(chat, words="", asker="alice", target="#cards"):
    (line,) = chat.say(asker, f"!stats {words}", target)
    return line.text


def test_one_line_has_this_channels_games_and_all_channels_chips(chat, natural):
    chat.script("alice !blackjack 100", "alice !deal")
    chat.script("alice !blackjack 20", "alice !deal", channel="#other")
    chat.script(
        "alice !uno", "bob jo", "alice !start", "alice dr", "alice pa", "bob dr", "bob !leave"
    )
    line = (
        "alice, all time here: UNO 1 win in 1 game · Blackjack 1 win in 1 round | "
        "1,180 chips · net won at all tables: +180"
    )
    assert stats(chat) == stats(chat, "ALICE,", "bob") == line
    assert stats(chat, "#cards alice", "bob", "Casino") == line
    chat.say("op", "!uno off")
    assert "UNO" not in stats(chat)


def test_grants_gifts_and_stakes_are_neither_won_nor_lost(chat, natural):
    chat.script("alice !blackjack 100", "alice !deal", "bob !daily", "alice !give bob 40")
    chat.script("owner !casino grant alice 7", "alice !blackjack 50")
    assert stats(chat).endswith("1,067 chips · 50 more at stake · net won at all tables: +150")
    assert stats(chat, "bob").endswith("1,240 chips · net won at all tables: 0")
    chat.script("alice !leave", "owner !casino merge alice bob")
    assert stats(chat, "bob").endswith("2,357 chips · net won at all tables: +150")


def test_a_forfeited_stake_is_lost_at_once(chat):
    chat.script("alice !uno 20", "bob jo", "carol jo", "alice !start", "bob !leave")
    assert stats(chat, "bob").endswith("980 chips · net won at all tables: -20")


def test_no_command_takes_anothers_verb():
    namesakes = {command.name for command in ALL if BY_NAME[command.name] is not command}
    assert namesakes <= AT_A_TABLE


def test_newcomers_and_strangers(chat):
    assert stats(chat) == "No games for alice here yet. | 1,000 chips · net won at all tables: 0"
    assert "nobody called" in chat.say("alice", "!stats zed").refusal_for("alice")
    assert "!stats #channel" in stats(chat, target="Casino")


@pytest.mark.parametrize("setting", [{"chips": "no"}, {"chips_need_account": "yes"}])
def test_chips_are_left_out_where_there_are_none(open_chat, setting):
    assert stats(open_chat(**setting)) == "No games for alice here yet."
