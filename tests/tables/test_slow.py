"""Slow games, over simulated days."""

import random

import pytest

from tests.support.books import audit
from tests.support.chat import CHANNEL, Lines
from tests.support.player import Player
from tests.tables.moves import BOT, tables

HOUR = 3600
DAY = 24 * HOUR
HOMES = {"alice": "a1.isp.example", "bob": "b1.cable.example", "carol": "c1.net.example"}


def slow(chat):
    return next((table for table in tables(chat) if table.is_slow and table.is_open), None)


def on_turn(chat):
    return slow(chat).awaited[0].nick


def later(chat, seconds):
    chat.now += seconds
    return chat.wait(2)


def deal(chat, words="", nicks=("alice", "bob")):
    for nick in nicks:
        chat.join(nick, host=HOMES[nick])
    chat.script(f"alice !uno slow {words}", *(f"{nick} jo" for nick in nicks[1:]))
    return chat.say("alice", "!start")


@pytest.mark.parametrize(
    ("words", "seconds", "ante"),
    [
        *[("slow", DAY, 0), ("slow 12h", 12 * HOUR, 0), ("slow 2 days 50", 2 * DAY, 50)],
        *[("slow 50", DAY, 50), ("50 slow 1h 30m", 5400, 50), ("SLOW 12h quick", 12 * HOUR, 0)],
    ],
)
def test_the_time_of_a_turn_is_typed_as_people_do(chat, words, seconds, ante):
    chat.script(f"alice !uno {words}", "bob !join slow", "alice !start")
    assert (slow(chat).waiting().seconds, slow(chat).ante) == (seconds, ante)


@pytest.mark.parametrize(
    "typed",
    ["!uno slow 5s", "!uno slow 3 weeks", "!uno slow 12x", "!poker 50 slow", "!uno 50 slow 1h30"],
)
def test_a_mistyped_one_opens_nothing(chat, typed):
    assert chat.say("alice", typed).refusal_for("alice")
    assert not tables(chat)


def test_the_lobby_waits_a_turn_for_people_who_come_and_go(chat):
    chat.say("alice", "!uno slow")
    assert not chat.quit("alice") + later(chat, 9 * HOUR)
    assert "bob joins" in chat.say("bob", "!join slow").text
    assert "goes on in private" in later(chat, 15 * HOUR).public.text
    assert [seat.nick for seat in slow(chat).people] == ["alice", "bob"]


def test_a_lobby_that_nobody_joins_is_refunded(chat):
    chat.say("alice", "!uno slow 50")
    assert "Not enough players" in later(chat, DAY).text
    assert (tables(chat), chat.chips("alice")) == ([], 1000)


@pytest.mark.parametrize("seed", range(3))
def test_a_game_over_days_with_quits_new_nicks_restarts_and_strangers(open_chat, seed):
    chat, dice = open_chat(hand_size=3), random.Random(seed)
    chat.seeds, start = iter(range(seed * 100, 10**6)), chat.now
    chat.join("carol", account="carol")
    public = deal(chat, "100", tuple(HOMES)).public
    names = {seat.player_id: seat.nick for seat in slow(chat).seats}
    while table := slow(chat):
        mark, name = len(chat.heard), names[table.awaited[0].player_id]
        nick = table.awaited[0].nick
        if dice.random() < 0.3 and nick == name:
            chat.rename(name, nick := f"{name}|away")
        chat.quit(nick)
        for taken in {name, nick}:
            chat.join(taken, host="stranger.elsewhere.example")
        strangers = later(chat, dice.randrange(10 * HOUR))
        if dice.random() < 0.3:
            strangers += chat.restart(after=dice.choice([5, 3 * DAY]))
        for taken in {name, nick}:
            for text in ("ca", "!hand", "dr", "!hint", "!hand slow", "!join slow", "!leave slow"):
                strangers += chat.say(taken, text, dice.choice([BOT, CHANNEL]))
            strangers += chat.wait(1) + chat.quit(taken)
        assert "Your cards" not in strangers.text
        assert slow(chat).state == table.state
        home = f"line{dice.randrange(99)}.{HOMES[name].partition('.')[2]}"
        chat.join(name, host=home, account="carol" if name == "carol" else None)
        prompt = chat.wait(1).refusal_for(name)
        assert " left." in prompt
        chat.say(name, Player(name).respond(prompt, private=True), BOT)
        public += (line for line in Lines(chat.heard[mark:]).public if "[slow]" in line.text)
    assert chat.now - start > 2 * DAY
    assert [" wins " in line.text for line in public] == [False, True]
    assert sorted(map(chat.chips, HOMES)) == [900, 900, 1200]
    audit(chat.engine)


def test_an_accounts_seat_is_not_for_its_nick_at_the_same_address(chat):
    for nick in ("alice", "bob"):
        chat.join(nick, account=nick)
    deal(chat)
    nick = on_turn(chat)
    chat.quit(nick)
    assert not chat.join(nick) + chat.wait(2)
    chat.join("phone", account=nick)
    assert "Playable" in chat.wait(1).refusal_for("phone")


def test_a_turn_is_warned_of_and_runs_out_but_not_while_the_bot_is_gone(chat):
    deal(chat)
    first = on_turn(chat)
    assert not later(chat, 20 * HOUR)
    assert "4 h left" in chat.restart(after=5 * DAY).refusal_for(first).replace("3 h 59 min", "4 h")
    assert not later(chat, 2 * HOUR)
    (warning,) = later(chat, HOUR)
    assert (warning.command, warning.target) == ("PRIVMSG", first)
    lines = later(chat, HOUR)
    assert f"{first} is out of time" in lines.refusal_for(on_turn(chat))


def test_timers_alone_end_a_game_that_everyone_has_forgotten(chat):
    deal(chat, "100")
    for nick in ("alice", "bob"):
        chat.quit(nick)
    for _ in range(6):
        later(chat, DAY)
    assert (tables(chat), chat.chips("alice") + chat.chips("bob")) == ([], 2000)


def test_someone_who_was_away_hears_the_result(chat):
    deal(chat)
    chat.quit("bob")
    chat.say("alice", "!leave", BOT)
    later(chat, HOUR)
    chat.join("bob")
    assert "bob wins" in chat.wait(3).refusal_for("bob")
    assert "bob wins" in chat.say("bob", "!last", BOT).refusal_for("bob")


def test_a_kick_costs_its_victim_nothing(chat):
    deal(chat, "100")
    victim = on_turn(chat)
    chat.part(victim, kicked=True)
    later(chat, DAY)
    assert (slow(chat), chat.chips(victim), chat.record(victim)) == (None, 1000, (0, 0, 0))


def test_it_takes_no_place_and_marks_no_other_table(open_chat):
    chat = open_chat(tables_per_channel=1)
    deal(chat)
    assert chat.say("alice", "!uno").text.startswith("alice opens UNO")
    assert "slow game already" in chat.say("alice", "!uno slow", "#other").refusal_for("alice")
    assert "Table 10: slow UNO" in chat.say("op", "!tables").text


def test_the_channel_reaches_it_only_by_name(chat):
    deal(chat)
    before, nick = slow(chat), on_turn(chat)
    later(chat, HOUR // 2)
    assert not any(chat.say(nick, word) for word in ("pass", "draw", "red", "help", "?"))
    assert "in private" in chat.say(nick, "dr").refusal_for(nick)
    for who, word in ((nick, "!leave"), ("op", "!stop")):
        assert "Which one?" in chat.say(who, word).refusal_for(who)
    assert slow(chat) == before
    assert "op stops" in chat.say("op", "!stop slow").public.text


def test_a_private_move_is_for_the_game_that_waits_and_the_live_one_first(chat):
    deal(chat)
    nick, before = on_turn(chat), slow(chat)
    chat.script(f"{nick} !uno", "dave jo", f"{nick} !start")
    assert chat.awaited() == nick
    assert "[slow]" not in chat.say(nick, "dr", BOT).text + chat.say(nick, "pa", BOT).text
    assert "[slow]" not in chat.say(nick, "dr").text + chat.say(nick, "ca", BOT).text
    assert slow(chat) == before
    assert chat.say(nick, "!hand slow", BOT).text.startswith("[slow] Your cards")
    assert chat.say(nick, "dr", BOT).text.startswith("[slow] You drew")


def test_leaving_a_live_table_twice_does_not_forfeit_the_slow_game(chat):
    deal(chat, "100")
    chat.say("alice", "!poker", BOT)
    chat.say("alice", "!leave", BOT)
    assert "!leave slow" in chat.say("alice", "!leave", BOT).refusal_for("alice")
    assert "bob wins" in chat.say("alice", "!leave slow", BOT).public.text


def test_again_waits_for_a_rival_in_another_time_zone(open_chat):
    chat = open_chat(hand_size=1)
    deal(chat, "12h")
    while slow(chat):
        nick = on_turn(chat)
        chat.say(nick, Player(nick).respond(chat.say(nick, "ca", BOT).text, private=True), BOT)
    chat.quit("bob")
    later(chat, HOUR)
    assert "within 12 h" in chat.say("alice", "again", BOT).public.text
    later(chat, 8 * HOUR)
    chat.join("bob")
    chat.wait(1)
    assert "Your cards" in chat.say("bob", "again", BOT).to("bob").text
    assert slow(chat).waiting().seconds == 12 * HOUR


def test_a_refused_prompt_is_sent_again_once_it_can_be(chat):
    chat.refuse("bob", 716)
    deal(chat)
    assert "/accept" in chat.wait(3).public.text
    assert not later(chat, HOUR).public
    chat.accept("bob")
    assert "Your cards" in (chat.say("bob", "hello") + chat.wait(3))[-1].text


def test_a_computer_plays_along(chat):
    chat.script("alice !uno slow", "alice !start")
    later(chat, HOUR)
    lines = chat.say("alice", "dr", BOT) + chat.say("alice", "pa", BOT) + chat.wait(3)
    assert {line.target for line in lines} == {"alice"}
    assert "alice draws. Ada" in lines[-1].text


@pytest.mark.parametrize("restarts", [False, True])
def test_a_word_for_the_next_game_outlasts_a_quit(chat, restarts):
    deal(chat)
    chat.join("carol", host=HOMES["carol"])
    assert "has a seat for you" in chat.say("carol", "!join slow").text
    assert "You are in for the next game" in chat.say("bob", "!again slow").text
    chat.quit("bob")
    chat.quit("carol")
    if restarts:
        chat.restart()
    chat.say("alice", "!leave slow")
    assert [seat.nick for seat in slow(chat).people] == ["bob", "carol"]
    later(chat, 10)
    assert slow(chat).is_dealt


@pytest.mark.parametrize("nick", ["ann", "annie"])
def test_a_seat_goes_to_the_account_that_its_record_goes_to(chat, nick):
    chat.script("ann !uno slow 100", "bob !join slow", "ann !start")
    chat.quit("ann")
    chat.join(nick, account="ann", host="user/ann")
    chat.wait(2)
    assert "Your cards" in chat.say(nick, "!hand slow").to(nick).text


def test_an_absent_players_seat_goes_to_the_record_that_theirs_is_merged_into(chat):
    chat.script("ann !uno slow 100", "bob !join slow", "ann !start", "annie !daily")
    chat.quit("ann")
    chat.wait(2)
    chat.say("owner", "!casino merge ann annie")
    chat.now += 300
    chat.wait(2)
    assert "Your cards" in chat.say("annie", "!hand slow").to("annie").text
