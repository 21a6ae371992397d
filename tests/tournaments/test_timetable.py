"""Scheduled tournaments: times as people type them, entries, reminders and the start."""

from datetime import datetime

import pytest
import pytz

from sopel_casino.core.phrases import Refusal
from sopel_casino.store.scores.calendar import Calendar
from sopel_casino.tournaments import times
from tests.support.books import audit
from tests.support.chat import START, Lines
from tests.tournaments.support import NICKS, begin, champion, finish, heats, tables

PARIS = Calendar("Europe/Paris", 14)
DAY = 24 * 3600


def paris(text):
    return pytz.timezone("Europe/Paris").localize(datetime.fromisoformat(text)).timestamp()


def jump(chat, to):
    chat.now = to - 1
    return Lines(chat.wait(2))


def enter(chat, players):
    for nick in NICKS[:players]:
        assert "You are in." in chat.say(nick, "!enter").refusal_for(nick)


@pytest.mark.parametrize(
    ("typed", "starts"),
    [
        ("at 20:00", "10 20:00"),
        ("20:00", "10 20:00"),
        ("at 9:05", "11 09:05"),
        ("at 13:00", "11 13:00"),
        ("at 8pm", "10 20:00"),
        ("at 12:30 am", "11 00:30"),
        ("in 2h", "10 15:00"),
        ("in 1 hour 30 min", "10 14:30"),
        ("tomorrow 20:00", "11 20:00"),
        ("at 20:00 on friday", "13 20:00"),
        ("tue at 12:00", "17 12:00"),
        ("every friday 20:00", "13 20:00"),
        ("at 8pm every tuesday", "10 20:00"),
    ],
)
def test_times_are_read_in_the_casinos_zone(typed, starts):
    """It is Tuesday 10 March, 13:00."""
    start = times.read(typed.split(), PARIS, START)
    assert start.at == paris(f"2026-03-{starts}")
    assert (start.weekly is not None) == ("every" in typed)


@pytest.mark.parametrize(
    "typed",
    [
        *("at", "at 8", "at 25:00", "at 20:60", "at 20:0", "at 2O:00", "at 13pm", "at 20:00 utc"),
        *("in", "in 2", "in 2x", "in -5m", "in 2h please", "in 1h30", "in 0s", "in 99999d"),
        *("every 20:00", "every friday", "every firday 20:00", "every day 20:00", "today 9:00"),
        *("at 20:00 in 2h", "friday monday 20:00", "at \uff12\uff10:00"),
    ],
)
def test_a_mistyped_time_is_refused(typed):
    with pytest.raises(Refusal, match=r"Nothing is scheduled.*(Try at 20:00|within the next)"):
        times.read(typed.split(), PARIS, START)


@pytest.mark.parametrize(
    ("day", "expected"), [("2026-03-28", "03-29 03:30 CEST"), ("2026-10-24", "10-25 02:30 CET")]
)
def test_a_time_that_the_clocks_skip_or_repeat_comes_once(day, expected):
    start = times.read(["every", "sunday", "2:30"], PARIS, paris(day))
    assert f"{PARIS.local(start.at):%m-%d %H:%M %Z}" == expected
    following = times.next_weekly(start.weekly, PARIS, start.at)
    assert (f"{PARIS.local(following):%H:%M}", round((following - start.at) / DAY)) == ("02:30", 7)


def test_what_is_mistyped_or_not_allowed_opens_and_schedules_nothing(chat):
    for line, advice in {
        "op !tournament uno at 25:00": "Try at 20:00",
        "op !holdem tournament 100 at 8": "Try at 20:00",
        "op !tournament uno 1oo at 20:00": "with 100 for an entry",
        "op !tournament uno -5": "with 100 for an entry",
        "op !tournament holdem 100 200": "Try at 20:00",
        "op !tournament uno 5 in 2h": "from 10 to 5,000",
        "op !tournament poker": "Try !tournament uno",
        "bob !tournament uno in 2h": "Only an operator",
        "bob !tournament cancel": "Only an operator",
        "bob !enter": "!tournament uno opens one",
    }.items():
        assert advice in chat.script(line).refusal_for(line.split()[0])
    assert "No tournament is open or scheduled" in chat.say("bob", "!tournament").text


def test_entrants_are_reminded_and_absentees_get_their_entry_back(open_chat):
    chat = open_chat(hand_size=1)
    said = chat.say("op", "!uno tournament 100 20:00").public.text
    assert "on Tue 10 Mar, 20:00 UTC, in 8 h. Entry is 100 chips. !enter signs you up." in said
    enter(chat, 8)
    assert "already" in chat.say("ala", "!enter").refusal_for("ala")
    assert "goes back" in chat.say("alh", "!withdraw").refusal_for("alh")
    assert [chat.chips(nick) for nick in ("ala", "alh")] == [900, 1000]
    chat.rename("alb", "alb|home")
    chat.quit("alc")
    chat.quit("ald")
    chat.join("ald", host="stranger.example")
    assert "same record" in chat.say("ald", "!withdraw").refusal_for("ald")
    assert "Entered: ala, alb|home, alc" in jump(chat, START + 8 * 3600 - 600).public.text
    assert not chat.restart(after=590).public
    chat.say("ale", "!poker")
    said = chat.wait(11).public.text
    assert "at another table: alc, ald and ale. Their entries go back. Round 1" in said
    assert sorted(s.nick for s in heats(chat)[0].people) == ["ala", "alb|home", "alf", "alg"]
    chat.say("ale", "!leave")
    assert "Pot: 400 to" in finish(chat).public[-1].text
    assert [chat.chips(nick) for nick in ("alc", "ald", "ale")] == [1000] * 3
    assert audit(chat.engine) == 0


def test_a_weekly_one_keeps_its_hour_through_restarts_and_a_change_of_the_clocks(open_chat):
    chat = open_chat(timezone="Europe/Paris", holdem_level_hands=1)
    chat.now = paris("2026-03-25 12:00")
    chat.say("op", "!tournament holdem 50 every friday 20:00")
    for friday, zone in (("2026-03-27", "CET"), ("2026-04-03", "CEST")):
        chat.restart(after=DAY)
        assert f"20:00 {zone}" in chat.say("bob", "!tournament").text
        enter(chat, 2)
        jump(chat, paris(f"{friday} 19:59:50"))
        assert not tables(chat)
        assert "tournament starts." in chat.wait(10).text
        assert champion(finish(chat)) in NICKS[:2]
    assert "the weeks after" in chat.say("op", "!tournament cancel").public.text
    assert not jump(chat, paris("2026-04-10 20:00"))
    assert audit(chat.engine) == 0


def test_one_that_was_missed_is_refunded_and_the_next_stands(chat):
    chat.say("op", "!tournament uno 100 every friday 20:00")
    enter(chat, 4)
    said = chat.restart(after=12 * DAY).public.text
    assert "on Fri 13 Mar, 20:00 UTC is called off" in said
    assert "Entries go back. The next is on Fri 27 Mar, 20:00 UTC." in said
    assert [chat.chips(nick) for nick in NICKS[:4]] == [1000] * 4
    assert "0 have entered" in chat.say("bob", "!tournament").text
    assert audit(chat.engine) == 0


@pytest.mark.parametrize(
    ("players", "then", "why"), [(3, "op hi", "takes 4"), (4, "op !uno off", "switched off")]
)
def test_one_that_cannot_start_is_refunded(chat, players, then, why):
    chat.say("op", "!tournament uno 100 in 1 min")
    enter(chat, players)
    chat.script(then)
    assert why in jump(chat, START + 60).public.text
    assert (chat.chips("ala"), tables(chat), audit(chat.engine)) == (1000, [], 0)


def test_each_of_several_says_how_to_enter_it(chat):
    asked = ("uno 10 in 1h", "holdem 20 in 2h", "uno 40 friday 20:00", "uno 80 friday 21:00")
    for words in asked:
        said = chat.say("op", f"!tournament {words}").text
        chat.say("bob", "!" + said.partition("!")[2].removesuffix(" signs you up."))
    assert chat.chips("bob") == 850
    assert "hold'em tournament on Tue" in chat.say("op", "!tournament cancel holdem").text
    chat.say("bob", "!withdraw friday")
    assert chat.chips("bob") == 910


def test_a_wallets_limits_and_bans_hold_for_entries(chat):
    chat.script("op !tournament uno 200 in 1h", "ala !daily", "alb !chips", "op !casino ban alb")
    chat.quit("ala")
    chat.join("ala", host="stranger.example")
    assert "a tenth" in chat.say("ala", "!enter").text
    chat.say("alb", "!enter")
    assert "0 have entered" in chat.say("op", "!tournament").text


def test_no_entry_is_taken_or_played_for_once_chips_are_off(chat):
    chat.say("op", "!tournament uno 100 in 1 min")
    enter(chat, 4)
    chat.say("op", "!casino set chips no")
    assert "You are in" not in chat.say("bob", "!enter").refusal_for("bob")
    assert "Entries go back" in jump(chat, START + 60).public.text
    assert (tables(chat), audit(chat.engine)) == ([], 0)


def test_an_entrant_who_sat_down_elsewhere_before_logging_in_is_left_out(chat):
    chat.say("op", "!tournament uno 100 in 20s")
    enter(chat, 4)
    chat.join("zoe", account="zoe")
    chat.say("zoe", "!enter")
    chat.quit("zoe")
    chat.say("guest", "!poker")
    chat.feed(f"{chat.source('guest')} ACCOUNT zoe")
    assert "at another table: zoe" in jump(chat, START + 20).public.text


def test_the_list_of_open_tables_has_neither_heats_nor_finished_games(chat):
    chat.script("zoe !poker", "zoe !start", "zoe !keep")
    begin(chat, "uno", 8)
    assert chat.say("zoe", "!unogames").text.count("#cards") == 1
