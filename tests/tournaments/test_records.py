"""Finished and scheduled tournaments under the corrections, the page and the upkeep commands."""

import re

import pytest

from sopel_casino.cli.main import main
from sopel_casino.scoreboard import page, report
from tests.support.books import audit
from tests.support.chat import CHANNEL, Chat
from tests.tournaments.support import NICKS, begin, champion, finish, heats, tables


@pytest.fixture
def chat(open_chat):
    return open_chat(hand_size=1)


def hold(chat):
    begin(chat, "uno 100", 5)
    return champion(finish(chat))


def champions(chat, channel=CHANNEL):
    return chat.say("op", "!champions", channel).text


def gathered(chat):
    services = chat.runtime.casino.services
    return report.gather(services.database, services.policy.calendar, CHANNEL, chat.now, chips=True)


def on_the_page(chat):
    found = re.search('<section class="game" id="tournaments".*?</section>', html(chat), re.DOTALL)
    return re.findall(r"<bdi>(.*?)</bdi>", found[0]) if found else []


def html(chat):
    return page.render(gathered(chat))


def upkeep(chat, *words):
    return main([*map(str, words), "-c", str(chat.config_path)])


def test_champions_of_tournaments_and_of_periods_are_remembered(chat):
    assert "Nobody has won" in champions(chat)
    first = hold(chat)
    assert champions(chat) == f"Tournaments: {first} (UNO, 10 Mar)"
    chat.now += 30 * 24 * 3600
    second = hold(chat)
    assert champions(chat).splitlines() == [
        f"Tournaments: {second} (UNO, 9 Apr) · {first} (UNO, 10 Mar)",
        f"Periods: {first} (UNO, 9 Mar to 22 Mar)",
    ]
    hall = page.hall_grid(gathered(chat))
    columns = zip(*([cell.value for cell in line.cells] for line in hall.lines), strict=True)
    assert list(map(sum, columns)) == [2, 6, 10, 1000]
    assert hall.lines[0].name in (first, second)
    assert "325 chips" in html(chat)


def test_void_takes_back_the_title_and_the_prizes(chat):
    hold(chat)
    chat.say("owner", "!casino void last")
    assert [chat.chips(nick) for nick in NICKS[:5]] == [1000] * 5
    assert "Nobody has won" in champions(chat)
    assert not on_the_page(chat)


@pytest.mark.parametrize("correction", ["hide {}", "forget {} confirm"])
def test_someone_hidden_or_forgotten_is_on_no_list(chat, correction):
    winner = hold(chat)
    assert winner in on_the_page(chat)
    chat.say("owner", f"!casino {correction.format(winner)}")
    assert winner not in champions(chat)
    assert set(on_the_page(chat)) == set(NICKS[:5]) - {winner}


def test_a_merge_carries_titles_and_entries(chat):
    winner = hold(chat)
    other = next(nick for nick in NICKS if nick != winner)
    chat.script("op !tournament uno 50 in 1 min", *(f"{nick} !enter" for nick in NICKS[:5]))
    chat.say("owner", f"!casino merge {winner} {other}")
    assert other in champions(chat)
    assert [one.name for one in gathered(chat).tournaments[0].finishers].count(other) == 1
    chat.wait(61)
    assert tables(chat)[0].pot == 200
    finish(chat)
    assert audit(chat.engine) == 0


def test_forget_takes_an_entry_off_the_timetable_and_waits_for_a_running_tournament(chat):
    chat.script("op !tournament uno 50 in 1h", "zed !enter", "owner !casino forget zed confirm")
    assert "0 have entered" in chat.say("op", "!tournament").text
    assert audit(chat.engine) == 0
    assert "zed" not in "".join(chat.engine.raw_connection().iterdump())
    begin(chat, "uno", 4)
    assert "still needs" in chat.script("ala !leave", "owner !casino forget ala confirm").text


@pytest.mark.parametrize("flags", [(), ("--resume",)])
def test_a_dump_carries_titles_the_timetable_and_a_running_tournament(chat, tmp_path, flags):
    winner = hold(chat)
    chat.script("op !tournament holdem 50 every friday 20:00", "zed !enter")
    balances = [chat.chips(nick) for nick in NICKS[:5]] + [1000] * 3
    begin(chat, "uno 100", 8)
    assert upkeep(chat, "check") == upkeep(chat, "dump", "--out", tmp_path / "all.dump") == 0
    (tmp_path / "new").mkdir()
    moved = Chat(tmp_path / "new", hand_size=1)
    try:
        moved.stop()
        assert upkeep(moved, "restore", tmp_path / "all.dump", *flags) == 0
        moved.members, moved._hosts = chat.members, chat._hosts
        moved.start()
        assert winner in champions(moved)
        assert "1 has entered" in moved.say("op", "!tournament").text
        if flags:
            assert champion(finish(moved))
        else:
            assert [moved.chips(nick) for nick in NICKS[:8]] == balances
        assert audit(moved.engine) == 0
    finally:
        moved.stop()


def test_rename_channel_moves_titles_and_the_timetable(chat, capsys):
    winner = hold(chat)
    chat.script("op !tournament holdem 50 in 1h", "yan !enter", "zed !enter")
    begin(chat, "uno 100", 4)
    assert upkeep(chat, "rename-channel", CHANNEL, "#new") != 0
    assert upkeep(chat, "rename-channel", CHANNEL, "#new", "--stop-game") == 0
    assert "1 scheduled tournament" in capsys.readouterr().out
    chat.restart()
    assert not heats(chat)
    assert winner in champions(chat, "#new")
    for nick in ("yan", "zed"):
        chat.join(nick, "#new")
    chat.now += 3600
    assert "tournament starts." in chat.wait(1).to("#new").text
    assert audit(chat.engine) == 0


def test_the_timetable_and_the_results_on_every_database(database_url, open_chat):
    chat = open_chat(name="other", core={"db_url": database_url}, hand_size=1)
    chat.script("op !tournament uno 50 every tuesday 12:01", *(f"{n} !enter" for n in NICKS[:6]))
    chat.script("ale !withdraw", "owner !casino forget alf confirm")
    chat.now += 60
    chat.wait(1)
    winner = champion(finish(chat))
    assert winner in champions(chat)
    chat.say("owner", f"!casino hide {winner}")
    assert set(on_the_page(chat)) == set(NICKS[:4]) - {winner}
    assert "17 Mar" in chat.say("op", "!tournament").text
    assert audit(chat.engine) == 0
