"""Kicks, removals and breaks, where a tournament is more than one table's business."""

import pytest
import sqlalchemy as sa

from sopel_casino.store import schema
from sopel_casino.store.scores.schema import seats
from tests.support.books import audit
from tests.support.chat import CHANNEL
from tests.tournaments.support import NICKS, begin, heats, play_until, tables


def own(chat):
    return next(table for table in tables(chat) if not table.part_of)


def playing(chat):
    return [seat.nick for table in tables(chat) for seat in table.people]


def kick(chat, by, who):
    """With what comes of it when they stay away."""
    del chat.members[CHANNEL][who]
    chat.feed(f"{chat.source(by)} KICK {CHANNEL} {who} :out")
    return chat.wait(62)


def first_out(chat):
    def out():
        return [s.nick for s in own(chat).seats if s.left and s.nick not in playing(chat)]

    play_until(chat, out)
    return out()[0]


def test_a_kick_that_closes_a_heat_takes_both_out_of_the_tournament(chat):
    begin(chat, "uno 100", 6)
    kicker, victim, third = (seat.nick for seat in heats(chat)[0].people)
    said = kick(chat, kicker, victim).to(third).text
    assert "forfeits" in said
    assert "counts as a loss" not in said
    assert set(playing(chat)) <= set(NICKS[:6]) - {kicker, victim}
    chat.say("op", "!tournament cancel")
    assert [chat.chips(nick) for nick in (kicker, victim, third)] == [900, 1000, 1000]
    audit(chat.engine)


@pytest.mark.parametrize("players", [5, 14])
def test_a_kicker_who_is_out_already_forfeits_too(chat, players):
    begin(chat, "holdem 100", players)
    kicker = first_out(chat)
    victim = playing(chat)[0]
    assert f"{kicker} has kicked {victim}, and forfeits" in kick(chat, kicker, victim).public.text
    chat.say("op", "!tournament cancel")
    assert [chat.chips(nick) for nick in (kicker, victim)] == [900, 1000]
    audit(chat.engine)


def test_an_admin_who_plays_removes_no_rival_from_another_heat(open_chat):
    chat = open_chat(admins="ala!*@*")
    begin(chat, "uno 100", 6)
    other = next(h for h in heats(chat) if "ala" not in [seat.nick for seat in h.people])
    said = chat.say("ala", f"!unoremove {other.people[0].nick}")
    assert "part of a tournament" in said.refusal_for("ala")
    assert len(playing(chat)) == 6


def test_a_tournament_that_was_held_up_for_a_day_is_closed_in_one_line(chat):
    begin(chat, "uno 100", 6)
    said = chat.restart(after=25 * 3600) + chat.wait(2)
    assert ["held up for too long" in line.text for line in said] == [True]
    assert chat.chips("ala") == 1000


def test_a_knockout_ends_auto_so_that_a_seat_elsewhere_holds_up_nobody(chat):
    begin(chat, "holdem 100", 3)
    chat.script(*(f"{nick} !auto" for nick in NICKS[:3]))
    out = first_out(chat)
    assert "!auto is off" in chat.heard.to(out).text
    leaver = playing(chat)[0]
    chat.say(out, "!blackjack")
    assert "wins the tournament" in chat.say(leaver, "!leave").public.text
    assert playing(chat).count(out) == 1


def test_a_walkover_is_no_win_on_the_boards(chat):
    begin(chat, "uno", 4)
    play_until(chat, lambda: all(seat.moved for seat in heats(chat)[0].people))
    said = chat.script(*(f"{nick} !leave" for nick in NICKS[1:4])).public.text
    assert "has no winner" in said
    assert "First win" not in said
    assert chat.record("ala") == (1, 0, 0)
    assert " 0 points" in chat.say("op", "!ustats ala").text


def test_no_cut_is_offered_that_would_be_refused(chat):
    begin(chat, "holdem", 10)
    assert "!cut" not in chat.say("op", "!fair").text


@pytest.mark.parametrize("players", [2, 10])
def test_neither_a_prompt_nor_a_warning_shows_the_board_twice(chat, players):
    begin(chat, "holdem", players)
    for _ in range(len(tables(chat)[-1].people) + 1):  # one move into the flop
        chat.say(tables(chat)[-1].awaited[0].nick, "c", "Casino")
    assert "Board:" in chat.wait(31).to(tables(chat)[-1].awaited[0].nick).text
    assert [line.text for line in chat.heard if line.text.count("Board:") > 1] == []


def verdicts(chat):
    players = schema.players
    query = sa.select(players.c.name, seats.c.verdict).where(players.c.id == seats.c.player_id)
    with chat.engine.connect() as connection:
        return [tuple(row) for row in connection.execute(query)]


@pytest.mark.parametrize(("game", "players"), [("uno", 6), ("holdem", 3)])
def test_a_cancelled_tournament_is_one_loss_for_whoever_had_left_it(chat, game, players):
    begin(chat, f"{game} 100", players)
    chat.script("alb !leave", "op !tournament cancel")
    assert verdicts(chat) == [("alb", "loss")]
    assert "Nobody has won" in chat.say("op", "!champions").text
    assert chat.chips("alb") == 900
    audit(chat.engine)


def test_cancelling_the_heats_is_a_loss_for_an_admin_who_plays_in_them(open_chat):
    chat = open_chat(admins="ala!*@*")
    begin(chat, "uno", 6)
    assert "counts as a loss for ala" in chat.say("ala", "!tournament cancel").public.text
    assert [chat.record(nick) for nick in ("ala", "alb")] == [(1, 0, 1), (0, 0, 0)]


def test_a_merged_record_withdraws_all_its_entries(chat):
    chat.script("op !tournament uno 100 in 1h", "ann !enter", "bob !enter")
    chat.script("owner !casino merge bob ann", "ann !withdraw")
    assert "0 have entered" in chat.say("ann", "!tournament").text
    assert chat.chips("ann") == 2000
    audit(chat.engine)
