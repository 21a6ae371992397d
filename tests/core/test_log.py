"""One line for each admin action, refusal and finished game, and never a hand in play."""

import logging
import re

import pytest

from sopel_casino.core.log import LOGGER
from sopel_casino.tables import play
from tests.support.chat import CHANNEL
from tests.tables.series.support import finish_hand, sit


@pytest.fixture
def log(caplog):
    caplog.set_level(logging.DEBUG, LOGGER.name)

    def take():
        lines = [record.getMessage() for record in caplog.records if record.name == LOGGER.name]
        caplog.clear()
        return lines

    return take


@pytest.mark.parametrize(
    "command",
    [
        *("casino ban bob 1h", "casino unban eve", "casino grant bob 5", "casino merge bob alice"),
        *("casino set hints no", "casino unset hints", "casino off", "uno off", "poker on"),
        *("upause", "unoremove bob", "unokick bob"),
    ],
)
def test_an_admin_action_is_one_line(chat, log, command):
    chat.script("op !casino ban eve", "alice !uno", "bob jo", "carol jo", "alice !start")
    chat.join("owner", account="boss", host="staff.test")
    log()
    chat.say("owner", f"!{command}")
    (line,) = log()
    who = "owner!user@staff.test (account boss)"
    assert line.startswith(f"Admin action in #cards by {who}: {command}")


def test_what_changes_nothing_or_needs_no_rank_is_not_logged(chat, log):
    chat.script("op !casino bans", "op !casino status", "op !casino rules", "op !casino set x 1")
    chat.script("bob !casino ban op", "op !casino grant op 1", "op !daily", "op !stop")
    chat.script("op !casino me words on", "bob !uno", "bob !stop")
    assert log() == []


def test_a_finished_game_is_one_line_without_a_card(chat, log):
    chat.play_out(chat.script("alice !uno", "bob jo", "alice !start"))
    sit(chat, players=2)
    finish_hand(chat, "f")
    chat.say("op", "!stop")
    chat.script("carol !uno", "carol !stop", channel="Casino")
    lines = [re.sub(r"round \w{32}", "round N", line) for line in log()]
    assert re.fullmatch(
        r"Game over in #cards: uno \(\w+\), round N, game 1: alice (win, bob loss|loss, bob win)",
        lines[0],
    )
    assert lines[1:3] == [
        "Game over in #cards: holdem (cash), round N, game 2: alice win, bob loss",
        "Game over in #cards: holdem (cash), round N: closed without a hand's result",
    ]
    assert [line.partition(":")[0] for line in lines[3:]] == [
        "Admin action in #cards by op!user@host0.test",
        "Game over in private with carol",
    ]


@pytest.mark.parametrize(("target", "numeric"), [("bob", 716), ("bob", 707), (CHANNEL, 404)])
def test_each_refusal_by_the_server_is_one_line_without_its_text(chat, log, target, numeric):
    chat.script("alice !uno", "bob jo")
    chat.refuse(target, numeric, "Not now")
    chat.say("alice", "!start")
    lines = [line for line in log() if "cannot speak" not in line]
    assert chat.refused
    expected = f"The server refused a line to {target}: {numeric} Not now"
    assert lines == [expected] * len(chat.refused)


def test_another_plugins_refusal_is_not_logged(chat, log):
    chat.feed(":server 404 Casino #cards :Not now")
    assert log() == []


@pytest.mark.parametrize("trigger", ["move", "timeout"])
def test_a_traceback_has_its_frames_and_no_hand(chat, caplog, faults, monkeypatch, trigger):
    def fail(change, step):
        try:
            {}[repr(step.state)]
        except KeyError as error:
            raise ValueError(step.state, change.table.round.seed) from error

    chat.script("alice !uno", "bob jo", "alice !start")
    table = chat.table()
    monkeypatch.setattr(play, "take", fail)
    chat.say(chat.awaited(), "dr") if trigger == "move" else chat.wait(125)
    assert table.round.seed in faults[0]
    faults.clear()
    for kept in ("in fail", "KeyError", "ValueError"):
        assert kept in caplog.text
    assert table.round.seed not in caplog.text
    assert "State(" not in caplog.text
