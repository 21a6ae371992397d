"""Badges and `!vs`, as a channel sees them."""

import re

import pytest

from sopel_casino.games.outcome import Verdict
from sopel_casino.scoreboard.page import render
from sopel_casino.scoreboard.report import gather
from sopel_casino.store.database import Database
from sopel_casino.store.scores import rivals
from tests.commands.corrections.support import holds, play
from tests.scoreboard.club import UTC, Club, loss, placing, win
from tests.tables.series.support import finish_hand, sit
from tests.tournaments import support as tournaments


@pytest.fixture
def club(chat):
    return Club(Database(chat.engine), channel="#cards", now="2026-03-10 11:00")


def parting_shot(club, winner="alice"):
    return club.play({winner: win(50, out_on_draw_four=1), "bob": loss()})


def badges(chat, name="alice"):
    return chat.say("op", f"!badges {name}").text


def shelf(chat):
    page = render(gather(Database(chat.engine), UTC, "#cards", chat.now))
    return re.search(r'<div class="card badges">.*?</ul>', page, re.DOTALL)[0]


def test_a_badge_is_told_once_within_the_result(open_chat):
    chat = open_chat(hand_size=2)
    results = [play(chat, "!poker") for _ in range(6)]
    told = [
        re.search(r"wins.* \| New poker badges? for (\w+): First win", line) for line in results
    ]
    assert sorted(found[1] for found in told if found) == ["alice", "bob"]


def test_practice_earns_none(open_chat):
    chat = open_chat(hand_size=1)
    sit(chat, "tournament", players=1)
    while chat.table() and chat.table().is_under_way:
        finish_hand(chat, "!allin")
        chat.wait(1)
    assert "wins the tournament" in chat.heard.text
    assert "badge" not in chat.heard.text
    assert badges(chat).startswith("No badges for alice here yet.")


def test_a_title_is_a_badge_and_no_hand(chat):
    sit(chat, "tournament", players=2)
    while chat.table() and chat.table().is_under_way:
        finish_hand(chat, "!allin")
        chat.wait(1)
    champion = re.search(r"(\w+) wins the tournament.*: First win, Champion", chat.heard.text)[1]
    assert "· 0 hands ·" in chat.say("op", f"!holdem stats {champion}").text
    assert "Hold'em 1 win in 1 game" in chat.say("op", f"!stats {champion}").text


def test_an_uno_title_is_a_badge_too(open_chat):
    chat = open_chat(hand_size=1)
    tournaments.begin(chat, "uno", 4)
    lines = tournaments.finish(chat)
    winner = tournaments.champion(lines)
    assert lines.public[-1].text.endswith(f"New UNO badges for {winner}: First win, Champion")


def test_the_news_and_the_list(chat, club):
    assert parting_shot(club) == ["New UNO badges for alice: First win, Parting shot"]
    assert parting_shot(club) == []
    assert parting_shot(club) == ["New UNO badge for alice: Hat trick"]
    shared = club.play({"alice": win(), "bob": win(), "computer": win()}, "blackjack")
    assert shared == ["New blackjack badge for alice and bob: First win"]
    assert chat.say("alice", "!badges").text == (
        "Badges of alice here: 4 of 24 | UNO: First win, Hat trick, Parting shot | "
        "Blackjack: First win"
    )
    assert badges(chat, "op") == ("No badges for op here yet. !badges uno tells how to earn them.")
    assert "Parting shot (Go out on a Wild Draw Four)" in badges(chat, "UNO")
    assert badges(chat, "nobody") == 'I know nobody called "nobody".'
    assert chat.say("alice", "!badges #cards", "Casino").text.startswith("Badges of alice")


def test_imported_wins_are_no_first_win(club, tmp_path):
    (tmp_path / "UnoScores").write_text("alice 3 400\n")
    club.take_in(tmp_path / "UnoScores")
    assert parting_shot(club) == ["New UNO badge for alice: Parting shot"]


def test_void_takes_a_badge_unless_another_game_earned_it_too(chat, club):
    parting_shot(club), parting_shot(club)
    chat.say("owner", "!casino void 1")
    assert "Parting shot" in badges(chat)
    chat.say("owner", "!casino void 2")
    assert badges(chat).startswith("No badges")


def test_badges_follow_a_merge(chat, club):
    parting_shot(club, "carol"), club.beat("alice", "bob")
    chat.say("owner", "!casino merge carol alice")
    assert badges(chat).endswith("UNO: First win, Parting shot")
    assert parting_shot(club)[-1] == "New UNO badge for alice: Hat trick"
    assert not holds(shelf(chat), "carol")


def test_a_hidden_players_badges_are_told_nowhere(chat, club):
    club.beat("alice", "bob")
    assert holds(shelf(chat), "alice")
    chat.say("owner", "!casino hide alice")
    assert parting_shot(club) == []
    assert not holds(shelf(chat), "alice")
    for asker, question in (("bob", "!badges alice"), ("bob", "!vs alice"), ("alice", "!vs bob")):
        assert chat.say(asker, question).text == "The scores of alice are hidden."
    chat.say("owner", "!casino unhide alice")
    assert "Parting shot" in badges(chat)


def test_a_forgotten_player_has_none(chat, club):
    parting_shot(club)
    asked = chat.say("owner", "!casino forget alice").text
    chat.say("owner", re.search(r"!casino forget alice \w+", asked)[0])
    assert "I know nobody" in badges(chat)
    assert "<bdi>" not in shelf(chat)


def test_the_page_names_who_did_it_most_and_folds_the_rest_away(chat, club):
    for name in ("a", "b", "<c>", "d", "e", "e"):
        parting_shot(club, name)
    summary, rest = re.search(
        r"Parting shot.*?<summary>(.*?)</summary>(.*?)</d", shelf(chat), re.S
    ).groups()
    assert summary.startswith("<bdi>e</bdi>")
    assert "and 2 more" in summary
    assert rest.count("<bdi>") == 2
    assert "<c>" not in shelf(chat)


def test_a_record_against_one_person(chat, club):
    for winner, loser in ("alice", "bob"), ("alice", "bob"), ("bob", "alice"), ("alice", "carol"):
        club.beat(winner, loser)
    club.play({"alice": loss(), "bob": loss(), "carol": win()})
    club.play({"alice": win(), "bob": win()}, "blackjack")
    club.play({"alice": loss(), "bob": placing(Verdict.WALKOVER)}, "poker")
    Club(club.database, channel="#other").beat("alice", "bob")
    assert chat.say("alice", "!vs Bob").text == (
        "alice against bob here: 2 to 2 | UNO 2 to 1 in 4 games · Blackjack 0 to 0 in 1 game · "
        "Poker 0 to 1 in 1 game"
    )
    chat.script("owner !casino void 1", "owner !casino merge carol alice")
    assert "bob against alice here: 2 to 2 | UNO 1 to 2 in 3" in chat.say("bob", "!vs alice").text
    assert chat.say("op", "!vs bob").text == "op against bob here: no games together."
    for words in ("", "alice", "carol"):
        assert "Name someone else" in chat.say("alice", f"!vs {words}").text


def test_a_record_says_when_it_is_not_of_all_time(chat, club, monkeypatch):
    monkeypatch.setattr(rivals, "MOST_SEATS", 2)
    club.beat("carol", "alice")
    for _ in range(3):
        club.beat("alice", "bob")
    assert "bob here, since 10 Mar 2026: 2 to 0" in chat.say("alice", "!vs bob").text
    assert "carol here: 0 to 1" in chat.say("alice", "!vs carol").text
