"""Bots on two networks that share one database."""

import pytest

from sopel_casino.cli.main import main
from sopel_casino.irc.notes import LOOK_SECONDS
from sopel_casino.store.tenants import REMEMBERED_SECONDS

WARNING = "shares its database"


@pytest.fixture
def open_bot(open_chat):
    return lambda name, port: open_chat(name=name, core={"db_filename": "all.db", "port": port})


def test_the_second_bot_warns_at_its_start_and_the_first_soon_after(open_bot, caplog):
    first = open_bot("first", 6667)
    assert WARNING not in caplog.text
    open_bot("second", 6668)
    assert f"127.0.0.1:6668, {WARNING} with first.cfg, which was on 127.0.0.1:6667" in caplog.text
    for _ in range(2):
        first.now += LOOK_SECONDS
        first.wait(1)
    assert caplog.text.count(f"{WARNING} with second.cfg") == 1


def test_behind_one_bouncer_the_networks_names_decide(open_bot, caplog):
    for name, network in (("one", "Oak"), ("two", "Oak"), ("three", "Elm")):
        assert WARNING not in caplog.text
        chat = open_bot(name, 6667)
        chat.feed(f":server 005 Casino NETWORK={network} :are supported by this server")
        chat.wait(1)
    assert f"Elm (127.0.0.1:6667), {WARNING} with one.cfg, which was on Oak" in caplog.text


def test_a_bot_that_changes_its_server_is_not_its_own_neighbour(open_bot, caplog):
    open_bot("bot", 6667).stop()
    open_bot("bot", 6697)
    assert WARNING not in caplog.text


def test_a_bot_that_has_moved_out_is_forgotten(open_bot, caplog):
    open_bot("gone", 6667).stop()
    chat = open_bot("bot", 6668)
    caplog.clear()
    chat.restart(after=REMEMBERED_SECONDS)
    assert WARNING not in caplog.text


def test_check_gives_the_warning_too(open_bot, capsys, monkeypatch):
    first, second = open_bot("first", 6667), open_bot("second", 6668)
    monkeypatch.setattr("time.time", lambda: first.now)
    assert main(["check", "-c", str(second.config_path)]) == 0
    assert f"{WARNING} with first.cfg" in capsys.readouterr().out
