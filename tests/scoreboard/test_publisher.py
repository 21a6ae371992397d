import os
import subprocess
import sys
import threading

import pytest

from sopel_casino.scoreboard.publishing import PageFolder, Publisher
from sopel_casino.store.database import Unavailable


@pytest.fixture
def pages(tmp_path):
    return tmp_path / "www"


@pytest.fixture
def publisher(pages):
    publisher = Publisher(PageFolder(pages), "<p>Zoë in {}".format)
    yield publisher
    publisher.close()


def test_a_page_is_written_for_all_to_read(publisher, pages):
    umask = os.umask(0o077)
    try:
        publisher.refresh("#Games")
        publisher.close()
    finally:
        os.umask(umask)
    (page,) = pages.iterdir()
    assert page.name == "games.html"
    assert [path.stat().st_mode & 0o777 for path in (pages, page)] == [0o755, 0o644]
    assert page.read_text(encoding="utf-8") == "<p>Zoë in #Games"


def test_the_last_request_for_a_page_wins(publisher, pages):
    publisher.refresh("#a")
    publisher.withdraw("#A")
    publisher.withdraw("#b")
    publisher.refresh("#b")
    publisher.close()
    assert [page.name for page in pages.iterdir()] == ["b.html"]


def test_requests_wait_for_no_page_and_are_served_together(pages):
    drawing, may_go_on, drawn = threading.Event(), threading.Event(), []

    def draw_slowly(channel):
        drawn.append(channel)
        drawing.set()
        may_go_on.wait(30)
        return channel

    publisher = Publisher(PageFolder(pages), draw_slowly)
    publisher.refresh("#games")
    assert drawing.wait(30)
    for _ in range(20):
        publisher.refresh("#games")
    may_go_on.set()
    publisher.close()
    assert len(drawn) == 2


def test_a_failure_is_logged_and_the_other_pages_are_still_written(publisher, pages, caplog):
    (pages / "a.html").mkdir(parents=True)
    publisher.refresh("#a")
    publisher.refresh("#b")
    publisher.close()
    assert "a.html" in caplog.text
    assert all(record.name.startswith("sopel.") for record in caplog.records)
    assert sorted(page.name for page in pages.iterdir()) == ["a.html", "b.html"]


def test_a_page_is_written_once_the_database_is_back(pages, monkeypatch):
    monkeypatch.setattr("sopel_casino.scoreboard.publishing.REST_SECONDS", 0)
    outages, is_back = [Unavailable("down")], threading.Event()

    def draw(channel):
        if outages:
            raise outages.pop()
        is_back.set()
        return channel

    publisher = Publisher(PageFolder(pages), draw)
    publisher.refresh("#games")
    assert is_back.wait(10)
    publisher.close()
    assert (pages / "games.html").read_text() == "#games"


def test_the_thread_runs_only_from_first_use_until_closing(pages):
    before = set(threading.enumerate())
    publisher = Publisher(PageFolder(pages), str)
    assert set(threading.enumerate()) <= before
    publisher.withdraw("#a")
    publisher.close()
    publisher.refresh("#a")
    assert set(threading.enumerate()) <= before


def test_jinja_is_not_loaded_until_a_page_is_drawn():
    code = "import sys, sopel_casino.scoreboard.publishing; print('jinja2' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
