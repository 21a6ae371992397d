"""A name on a bridge is any text, and gives its owner nothing but their own seat."""

import csv
import io
import json
import re
import unicodedata
from random import Random

import pytest

from sopel_casino.core.bridged import nick_for
from sopel_casino.irc.relayed import RelayReader
from sopel_casino.scoreboard import export
from sopel_casino.scoreboard.page import render
from sopel_casino.scoreboard.report import gather
from tests.support.books import audit
from tests.support.bridges import FORMS, Bridge, staked_blackjack

PIECES = (
    *("dana", "DANA", "alice", "Casino", "/discord", "/bridge", "[discord] ", "<dana> ", "dana> "),
    *("!give alice 5 ", "!leave ", "stand ", "Command sent from Discord by dana:", " | Turn: "),
    *("<script>", "=1+1", "{nick}", "%s", "@everyone", "\x01", "\x07", "\u202e", "\u2028", "\xa0"),
    *("\ufdd0red\ufdd1", "名前", "دانا", "🎲", "e\u0301", "x" * 40, *" <>:,;!@*?\"'\\/.-_~·#"),
)


def odd(random, most=4):
    return "".join(random.choices(PIECES, k=random.randint(1, most)))


def as_a_bridge_shows(name):
    """Nobody could tell names apart that differ in white space and control codes alone."""
    return " ".join(re.sub("[\x01\x07\ufdd0\ufdd1]", "", name).split())


@pytest.fixture
def winner(chat, bridge):
    """alice has winnings to give, and Dana Smith has spoken."""
    chat.script("alice !blackjack 100", "alice !start", "alice stand")
    assert chat.chips("alice") > 1000
    bridge.say("Dana Smith", "hello")


@pytest.mark.usefixtures("winner")
@pytest.mark.parametrize(
    "typed",
    ["Dana Smith", "dana_smith", "@Dana Smith:", "Dana Smith/discord", "Dana·Smith/discord"],
)
def test_a_name_can_be_typed_as_it_reads(chat, bridge, typed):
    assert chat.say("alice", f"!give {typed} 10").text == "alice gives Dana·Smith/discord 10 chips."
    chat.restart()
    assert chat.say("alice", f"!chips {typed}").text == "Dana·Smith/discord has 1,010 chips."
    assert "Dana·Smith/discord" in chat.say("alice", f"!stats {typed}").text
    assert "Dana·Smith/discord" in chat.say("alice", f"!blackjack stats {typed} alltime").text
    assert "1,015" in chat.say("owner", f"!casino grant {typed} 5").text


@pytest.mark.usefixtures("winner")
def test_a_name_captures_nothing_that_is_meant_for_someone_on_irc(chat, bridge):
    chat.say("bob", "!daily")
    for name in ("bob", "bob 10"):
        bridge.say(name, "hello")
    assert chat.say("alice", "!give bob 10 thanks").text == "alice gives bob 10 chips."
    chat.quit("bob")
    assert "I do not see" in chat.say("alice", "!give bob 10").text
    assert "gives bob/discord" in chat.say("alice", "!give bob/discord 10").text


def test_an_admin_removes_a_seat_by_its_name(chat, bridge):
    bridge.say("Dana Smith", "!blackjack")
    chat.say("dana", "!join")
    assert "removes Dana·Smith/discord" in chat.say("owner", "!unoremove Dana Smith").text


def test_a_name_that_two_bridges_have_is_asked_about(chat, bridge):
    chat.script("bridge [discord] <dana> hi", "bridge [telegram] <dana> hi")
    assert "dana/discord or dana/telegram?" in chat.say("bob", "!chips dana").refusal_for("bob")


@pytest.mark.parametrize("name", ["dana", "Dana Smith", "42", "*", "a!b@c"])
def test_a_ban_holds_that_name_and_nobody_else(chat, bridge, name):
    bridge.say(name, "hello")
    typed = name if name[-1].isalnum() else nick_for(name, "discord")
    assert "is banned" in chat.say("op", f"!casino ban {typed} 1h").text
    chat.restart()
    assert not bridge.say(name, "!blackjack")
    assert "opens" in bridge.say("eve", "!blackjack").text
    assert "joins" in chat.say("dana", "!join").text
    assert "lifted" in chat.say("op", f"!casino unban {nick_for(name, 'discord')}").text
    assert "joins" in bridge.say(name, "!join").text


def test_a_command_in_what_may_be_the_rest_of_a_long_line_is_asked_for_again(chat, bridge):
    staked_blackjack(bridge)
    bridge.say("eve", "so " * 130)
    assert "type it again" in bridge.say("dana", "stand").text
    assert chat.awaited() == "dana/discord"
    assert "stands" in bridge.say("dana", "stand").text


@pytest.mark.parametrize("form", FORMS)
def test_a_line_is_its_speakers_or_nobodys(form):
    random, reader, read = Random(1), RelayReader(), 0
    for second in range(3000):
        name, text = odd(random), odd(random)
        for line in form(name, text):
            relayed = reader.read(line, second)
        if relayed and relayed.name:
            assert relayed.name == as_a_bridge_shows(name), (name, text)
            read += 1
    assert read > 1000


def test_different_names_get_different_harmless_nicks():
    random = Random(2)
    names = {as_a_bridge_shows(odd(random, most=3)) for _ in range(1500)} - {""}
    nicks = {nick_for(name, "discord") for name in names}
    assert len(nicks) == len(names)
    for nick in nicks:
        assert re.fullmatch(r"(?![-.'])[^\s/<>!@*?|:,\"=+{}%\\]{1,29}/discord", nick)
        assert not any(unicodedata.category(letter)[0] in "CZ" for letter in nick)


@pytest.mark.parametrize("form", FORMS)
def test_no_name_or_text_moves_another_seat_or_wallet(chat, form):
    bridge, random = Bridge(chat, form).trusted(), Random(3)
    staked_blackjack(bridge)
    before = chat.table()
    for _ in range(250):
        name = odd(random)
        text = random.choice(["!leave", "stand", "!give alice 5", odd(random)])
        if as_a_bridge_shows(name) != "dana":
            bridge.say(name, text)
    assert (chat.table().seats, chat.table().state) == (before.seats, before.state)
    assert chat.chips("alice") == 990
    audit(chat.engine)


def test_no_name_breaks_a_line_a_page_or_an_export(chat, bridge):
    random, played = Random(4), set()
    while len(played) < 20:
        name = odd(random)
        chat.now += 20
        if lines := bridge.say(name, "!blackjack 10"):
            played.add(chat.seated()[0])
            lines += bridge.say(name, "!start") + bridge.say(name, "stand") + chat.wait(20)
            assert chat.table() is None
            for line in lines:
                assert len(line.raw.encode()) < 450
                assert not re.search("[\x01\x07\u202e\u2028\ufdd0]|^[!./]|@everyone", line.raw)
    services = chat.runtime.casino.services
    report = gather(services.database, services.policy.calendar, "#cards", chat.now)
    rows = json.loads(export.as_json(report))["games"]["blackjack"]["boards"]["alltime"]["rows"]
    assert {row["player"] for row in rows} == played
    assert {row["player"] for row in csv.DictReader(io.StringIO(export.as_csv(report)))} == played
    page = render(report)
    assert page.count("<script") == 1
    assert all(nick in page for nick in played if "'" not in nick)
