import threading
from functools import partial

from sopel_casino.app.reply_limit import BURST_LINES
from sopel_casino.core.messages import Priority
from sopel_casino.irc.worker import BEHIND_SECONDS, MOST_JOBS, MOST_PER_SOURCE, Worker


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


def test_a_move_gets_into_a_full_queue_and_passes_the_bystanders_once_it_is_behind():
    now, done = [0.0], []
    worker = Worker(players=lambda: {"alice"}, monotonic=lambda: now[0])
    for number in range(MOST_JOBS):
        worker.submit(number, partial(done.append, number))
    worker.submit_always(partial(done.append, "0 quits"), 0)
    worker.submit_once("tick", partial(done.append, "tick"))
    assert worker.submit("alice", partial(done.append, "move"))
    assert not worker.submit("eve", bool)
    now[0] += BEHIND_SECONDS
    worker.start()
    worker.drain()
    worker.close(1)
    assert done == ["tick", "move", *range(MOST_JOBS), "0 quits"]


def test_score_commands_that_pile_up_wait_for_a_move(chat):
    fans = [f"fan{number}" for number in range(10)]
    chat.script(*(f"{fan} hi" for fan in fans), "alice !uno", "bob jo", "alice !start")
    release, start = threading.Event(), len(chat.heard)
    chat.runtime.worker.submit_always(release.wait)
    for line in [*(chat.line(fan, "!utop") for fan in fans), chat.line(chat.awaited(), "dr")]:
        chat.bot.on_message(line)
    chat.now += 1
    release.set()
    chat.runtime.drain()
    assert ["You drew" in line.text for line in chat.heard[start:]] == [True] + [False] * 10


def test_each_line_has_the_priority_of_whom_it_serves(chat, monkeypatch):
    with chat.runtime.network.outbox.locked() as courier:
        backlog, seen = courier.backlog, []
    monkeypatch.setattr(backlog, "_ranked", lambda _, sent: seen.extend(sent) or sent)

    def priorities(*lines, target="#cards"):
        seen.clear()
        chat.script(*lines, channel=target)
        return {message.priority for message in seen}

    assert priorities("alice !uno", "bob jo", "eve !uwait", "eve !cut it") == {Priority.LOBBY}
    assert priorities("alice !start") == {Priority.GAME}
    assert priorities(f"{chat.awaited()} dr") == {Priority.GAME}
    assert priorities("bob pl b44", "bob ca", "bob !chips", "bob !daily") == {Priority.PLAYER}
    for text in ("!status", "!daily", "!casino me words off", "!join", "!leave", "!cut x", "!utop"):
        assert priorities(f"eve {text}") == {Priority.BYSTANDER}
    assert priorities("eve !poker", "eve !hand", target="Casino") == {Priority.PRIVATE_GAME}
    assert priorities("op !upause") == {Priority.GAME}
