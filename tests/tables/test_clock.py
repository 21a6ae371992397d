import pytest

from sopel_casino.core.messages import Fate, Receipt
from tests.tables.exits.support import verdicts
from tests.tables.moves import tables
from tests.tables.series.support import skip_ahead


def deal(chat):
    chat.script("alice !uno", "bob jo", "carol jo", "alice !start")
    return chat.awaited()


def test_a_private_warning_comes_before_the_timeout(chat):
    for _ in range(3):  # or it would come early
        mover = chat.awaited() if chat.table() else deal(chat)
        chat.script(f"{mover} dr", f"{mover} pa")
    idler = chat.awaited()
    assert not chat.wait(69)
    assert "20 s left" in chat.wait(1).refusal_for(idler)
    assert not chat.wait(19)
    said = chat.wait(1)
    assert chat.awaited() != idler
    assert "Playable:" in said.to(chat.awaited()).text


def test_a_one_second_timer_warns_and_runs_out(open_chat):
    chat = open_chat(turn_seconds=1)
    idler = deal(chat)
    said = chat.wait(2)
    assert said[0].target == idler
    assert chat.awaited() != idler


def test_a_game_that_everyone_has_abandoned_ends_unscored(chat):
    deal(chat)
    assert "ends unscored" in chat.wait(3 * 90).public[-1].text
    assert chat.table() is None
    assert chat.games_recorded() == 0


def test_the_clock_waits_for_the_prompt_to_go_out(chat):
    deal(chat)
    clocks = chat.runtime.casino.tables.find("#cards").clocks
    clocks.prompt = Receipt()
    assert not chat.wait(200)
    clocks.prompt.fate = Fate.ACCEPTED
    assert not chat.wait(89).public
    assert chat.wait(1).public


def test_a_move_just_before_its_timeout_counts_and_the_timeout_does_not(chat):
    chat.script("alice !poker", "alice !deal", "bob !deal", "alice !start", "bob !keep")
    chat.wait(44)
    chat.now += 1
    chat.bot.on_message(chat.line("alice", "!draw 12"))
    chat.runtime.tick()
    chat.runtime.drain()
    assert "took 2" in chat.heard.text
    assert chat.games_recorded() == 1


def test_a_move_just_after_its_timeout_does_nothing(chat):
    chat.script("alice !poker", "alice !deal", "bob !deal", "alice !start", "bob !keep")
    chat.wait(44)
    chat.now += 1
    chat.runtime.tick()
    chat.say("alice", "!draw 12")
    assert "Time is up" in chat.heard.text
    assert "took 2" not in chat.heard.text
    assert chat.games_recorded() == 1


def test_a_move_at_the_deadline_gives_the_next_player_a_whole_turn(chat):
    mover = deal(chat)
    chat.wait(89)
    chat.now += 1
    for text in ("dr", "pa"):
        chat.bot.on_message(chat.line(mover, text))
    chat.runtime.tick()
    chat.runtime.drain()
    assert len(chat.table().state.open_seats) == 1
    assert not chat.wait(14)
    assert "75 s left" in chat.wait(1).refusal_for(chat.awaited())


def test_a_pause_stops_moves_and_time_for_at_most_ten_minutes(chat):
    mover = deal(chat)
    chat.wait(10)
    chat.say("bob", "!upause").refusal_for("bob")
    chat.say("op", "!upause")
    assert "paused" in chat.say(mover, "dr").refusal_for(mover)
    assert not chat.wait(599)
    chat.say("eve", "!stop").refusal_for("eve")
    assert f"Turn: {mover}" in chat.wait(1).text
    assert "10 s" in chat.say("bob", "ti").text
    assert "You drew" in chat.say(mover, "dr").text


def test_upause_again_resumes(chat):
    mover = deal(chat)
    assert f"Turn: {mover}" in chat.script("op !upause", "owner !upause").text


def test_a_game_with_chips_always_has_timers(open_chat):
    chat = open_chat(turn_seconds=0)
    chat.script("alice !uno 20", "bob jo", "alice !start")
    assert "Pot:" in chat.wait(180).text
    assert chat.chips("alice") + chat.chips("bob") == 2000


def test_the_computer_waits_three_seconds_to_catch_a_missed_call(open_chat):
    chat = open_chat(hand_size=2, uno_call="manual", wild_draw_four="free")
    while True:
        said = chat.script("alice !uno", "alice !start")
        assert said
        cards = said.to("alice").text.partition("Playable: ")[2].split()
        if chat.table() and cards and cards[0][1:2].isdigit():
            chat.say("alice", f"pl {cards[0]}")
            if len(chat.table().state.seats[0].hand) == 1:
                break
        chat.say("op", "!stop")
    assert not chat.wait(2)
    assert "catches" in chat.wait(1).text


def test_nobody_times_out_while_the_link_may_be_dead(chat, monkeypatch):
    chat.script("alice !poker", "alice !deal", "bob !deal", "alice !start", "bob !keep")
    with monkeypatch.context() as patch:
        patch.setattr(chat.runtime.network, "has_caught_up", lambda since: False)
        assert not chat.wait(100).public
    assert " wins" in chat.wait(1).text


@pytest.mark.parametrize("target", ["#cards", "Casino"])
@pytest.mark.parametrize("game", ["uno", "poker", "holdem", "holdem tournament", "blackjack 50"])
def test_alone_there_is_no_turn_clock_and_ten_idle_minutes_count_as_leaving(
    open_chat, game, target
):
    ends = []
    for name in ("leaves", "idles"):
        chat = open_chat(name=name)
        for text in (f"!{game}", "!join", "!start")[: 3 if target == "#cards" else 1]:
            chat.say("alice", text, target)
        if name == "leaves":
            chat.say("alice", "!leave", target)
        else:
            (warning,) = skip_ahead(chat, 597)
            assert "The table closes after" in warning.text
            assert "alice has not moved for 10 min" in skip_ahead(chat, 3).text
        assert not any(table.is_under_way for table in tables(chat))
        ends.append((chat.chips("alice"), verdicts(chat)))
    assert ends[0] == ends[1]


def test_the_clock_starts_afresh_when_a_person_is_waiting(chat):
    chat.script("alice !blackjack", "alice !start")
    skip_ahead(chat, 300)
    chat.say("bob", "!join")
    assert not chat.wait(59).public
    assert "alice is out of time" in chat.wait(1).text
