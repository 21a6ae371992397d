"""What release 2.0 stores that 1.1 did not, from its database and from its dump."""

import pytest

from tests.support.books import audit
from tests.support.bridges import Bridge
from tests.support.releases import install
from tests.tables.moves import BOT
from tests.tournaments.support import NICKS, finish

HOSTS = dict(zip(NICKS, (1, 2, 3, 4, 12, 13, 14, 15), strict=False)) | {"fay": 17, "gus": 18}


@pytest.fixture(params=["2.0.sql", "2.0.dump"])
def chat(request, tmp_path, open_chat):
    install(request.param, tmp_path)
    chat = open_chat()
    yield chat
    audit(chat.engine)


def arrive(chat, nicks, channel="#cards"):
    for nick in nicks:
        chat.join(nick, channel, host=f"host{HOSTS[nick]}.test")


def test_titles_badges_and_the_timetable_hold(chat):
    assert "ald (UNO, 10 Mar)" in chat.say("op", "!champions").text
    assert "First win, Champion" in chat.say("op", "!badges ald").text
    assert "every week. Entry is 50 chips. 1 has entered." in chat.say("op", "!tournament").text


def test_a_tournament_goes_on_to_its_prizes(chat):
    arrive(chat, NICKS[:8])
    before = sum(map(chat.chips, NICKS[:8]))
    assert " wins the tournament" in finish(chat).public.text
    assert sum(map(chat.chips, NICKS[:8])) == before + 800


def test_a_bridged_player_a_second_table_and_a_slow_game_play_on(chat):
    arrive(chat, ["fay", "gus"], "#room")
    bridge = Bridge(chat, channel="#room", host="host19.test")
    assert "1,190" in bridge.say("Dana Smith", "!chips").text
    bridge.say("Dana Smith", "!fold")
    assert "Pot: 20 to fay" in chat.heard.text
    assert "Chips: gus" in chat.say("gus", "stand", "#room").text
    assert "Pot: 60 to fay" in chat.say("gus", "!leave slow", BOT).text
