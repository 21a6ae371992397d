"""The page, as a channel's operator turns it on and shapes it."""

import errno
import json
import os
import tempfile

import pytest

from sopel_casino.cli.main import main
from sopel_casino.commands.policy import Policy
from sopel_casino.scoreboard.publishing import Pages
from sopel_casino.store.scores import summaries


def switch(chat, word):
    return chat.say("op", f"!casino set web {word}").text


def failing(number):
    """Permissions do not hold for root, and a test cannot fill a disk."""

    def fail(**_):
        raise OSError(number, os.strerror(number))

    return fail


def test_web_on_without_a_folder(chat):
    assert switch(chat, "on") == (
        "web is on here, but the page cannot be published yet. The bot's owner has not set web_dir."
    )


@pytest.mark.parametrize("web_dir", ["taken", "taken/cards"])
def test_web_on_with_a_file_in_the_way(open_chat, tmp_path, caplog, web_dir):
    (tmp_path / "taken").write_text("mine")
    chat = open_chat(web_dir=web_dir)
    assert switch(chat, "on").endswith("published yet. The bot's web_dir is not a folder.")
    assert str(tmp_path / web_dir) in caplog.text
    assert (tmp_path / "taken").read_text() == "mine"

    (tmp_path / "taken").unlink()
    chat.wait(3601)
    chat.stop()  # which waits for the page
    assert [path.name for path in (tmp_path / web_dir).iterdir()] == ["cards.html"]
    chat.start()


def test_web_on_with_a_folder_in_the_pages_place(open_chat, tmp_path):
    (tmp_path / "www/cards.html").mkdir(parents=True)
    assert switch(open_chat(web_dir="www"), "on").endswith("cards.html is a folder.")


@pytest.mark.parametrize(
    ("number", "words"), [(errno.EACCES, "no permission"), (errno.ENOSPC, "its log says why")]
)
def test_a_folder_that_takes_no_more_files(open_chat, monkeypatch, caplog, number, words):
    chat = open_chat(web_dir="www")
    assert switch(chat, "on") == "This channel's leaderboards are published."
    chat.restart()
    monkeypatch.setattr(tempfile, "TemporaryFile", failing(number))
    assert words in switch(chat, "on")
    assert os.strerror(number) in caplog.text
    assert "may stay up" in switch(chat, "off")


def test_the_page_and_its_export_follow_the_channel(open_chat, tmp_path, own_languages, capsys):
    own_languages.add("ru", {"Leaderboards": "Таблицы"})
    chat = open_chat(web_dir="www")

    def after(*lines):
        chat.wait(1)
        chat.script(*lines)
        chat.wait(1)
        chat.stop()
        html = (tmp_path / "www/cards.html").read_text("utf-8")
        chat.start()
        return html

    def exported(form):
        config = ["--config", str(chat.config_path)]
        assert main(["export", "--channel", "#Cards", "--format", form, *config]) == 0
        return capsys.readouterr().out

    assert 'id="chips"' in after("op !casino set web on")
    assert 'id="chips"' in exported("html")
    assert 'id="chips"' not in after("op !casino set chips off")
    for html in (after("op !casino set language ru"), exported("html")):
        assert '<html lang="ru">' in html
        assert "Таблицы" in html
        assert 'id="chips"' not in html
    assert list(json.loads(exported("json"))["games"]) == ["uno", "blackjack", "poker", "holdem"]


def test_a_stop_waits_for_no_recount_and_leaves_the_old_page(club, tmp_path, monkeypatch):
    monkeypatch.setattr(summaries, "GAMES_PER_STEP", 1)
    for _ in range(3):
        club.beat("alice", "bob")
    policy = Policy(
        bot_name="bot", prefix="!", timezone="UTC", period_days=7, defaults={}, web_dir=tmp_path
    )
    pages = Pages(policy, club.database, lambda: club.now)
    advance = summaries.Summary.advance

    def advance_once_stopping(summary):
        pages._closing.wait(30)
        return advance(summary)

    monkeypatch.setattr(summaries.Summary, "advance", advance_once_stopping)
    (tmp_path / "games.html").write_text("old")
    pages.refresh("#games")
    pages.close()
    assert (tmp_path / "games.html").read_text() == "old"
