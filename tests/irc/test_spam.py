import threading

from sopel_casino.app.commands.reply_limit import BURST_LINES
from sopel_casino.irc.worker import MOST_JOBS, MOST_PER_SOURCE, Worker


def test_the_queue_is_bounded_per_person_and_overall_but_takes_the_tick():
    worker = Worker()
    assert sum(worker.submit("spammer", bool) for _ in range(500)) == MOST_PER_SOURCE
    assert worker.submit("someone else", bool)
    assert sum(worker.submit(n, bool) for n in range(9000)) == MOST_JOBS - MOST_PER_SOURCE - 1
    assert [worker.submit_once("tick", bool) for _ in range(2)] == [True, False]


def test_a_flood_from_one_person_leaves_room_for_anothers_move(open_chat):
    chat = open_chat(limited=True)
    chat.script("eve hi", "alice !uno", "bob jo", "alice !start")
    mover, release = chat.awaited(), threading.Event()
    chat.runtime.worker.submit("busy", release.wait)
    start = len(chat.heard)
    for line in [chat.line("eve", "!status")] * (MOST_JOBS + 1) + [chat.line(mover, "dr")]:
        chat.bot.on_message(line)
    release.set()
    chat.runtime.drain()
    assert len(chat.heard) - start == BURST_LINES + 2
    assert sum("You drew" in line.text for line in chat.heard[start:]) == 1


def test_a_spammers_moves_still_count_and_the_allowance_comes_back(open_chat):
    chat = open_chat(limited=True)
    chat.script("alice !uno", "bob jo", "alice !start")
    mover = chat.awaited()
    assert 0 < sum(len(chat.say(mover, "pl nonsense")) for _ in range(100)) <= BURST_LINES
    assert "You drew" in chat.say(mover, "dr").text
    assert sum(len(chat.say("eve", "!utop")) for _ in range(100)) == BURST_LINES + 1
    chat.rename("eve", "mallory")
    assert not chat.say("mallory", "!utop")
    chat.wait(2)
    assert chat.say("mallory", "!utop")


def test_joining_and_leaving_over_and_over_is_limited_too(open_chat):
    chat = open_chat(limited=True)
    chat.say("alice", "!uno")
    said = [line.text for text in ["jo", "!leave"] * 50 for line in chat.say("eve", text)]
    assert said[0].startswith("eve joins")
    assert BURST_LINES <= len(said) <= BURST_LINES + 1


def test_a_spammer_can_still_leave_a_lobby_with_their_stake(open_chat):
    chat = open_chat(limited=True)
    chat.script("alice !blackjack 500", *["alice !casino rules"] * 10, "alice !leave")
    assert chat.chips("alice") == 1000
