import logging
from itertools import pairwise

import pytest

from sopel_casino.store.database import Database
from tests.commands.corrections.support import balances, load_first_release, play
from tests.scoreboard.club import Club
from tests.support.books import audit
from tests.tables.series.support import NICKS, finish_hand, sit
from tests.tables.series.test_match import first_hand


@pytest.fixture
def chat(open_chat):
    chat = open_chat(hand_size=2)
    yield chat
    audit(chat.engine)


def void(chat, word="last"):
    return chat.say("owner", f"!casino void {word}").text


def has_no_games(chat, *nicks):
    return all("No games for" in chat.say("op", f"!stats {nick}").text for nick in nicks)


@pytest.mark.parametrize("opener", ["!uno 50", "!poker 50", "!blackjack duel 50"])
def test_a_game_for_a_pot_is_taken_back_once(chat, opener, caplog):
    caplog.set_level(logging.INFO)
    play(chat, opener)
    assert sorted(balances(chat)) == [950, 1050]
    assert "Only an admin" in chat.say("op", "!casino void").refusal_for("op")
    said = void(chat)
    assert said.startswith("Game 1 is void: ")
    assert "+50" in said
    assert "-50" in said
    assert "Game 1 is void" in caplog.text
    assert void(chat) == void(chat, "1") == "Game 1 is void already."
    assert balances(chat) == [1000, 1000]
    assert has_no_games(chat, "alice", "bob")


def test_the_house_gives_and_takes_back_each_hand_of_a_sitting_by_itself(chat):
    wallets = [1000]
    chat.script("alice !blackjack 40", "alice !start")
    for _ in range(5):
        if wallets[1:]:
            chat.say("alice", "again")
        chat.say("alice", "!stand")
        wallets.append(chat.chips("alice"))
    changes = [after - before for before, after in pairwise(wallets)]
    assert min(changes) < 0 < max(changes)
    for number in (2, 5, 1, 4, 3):
        before = chat.chips("alice")
        void(chat, number)
        assert chat.chips("alice") == before - changes[number - 1]
    assert audit(chat.engine) == 0


def test_losers_share_what_the_winner_still_has(chat):
    nicks = NICKS[:3]
    play(chat, "!uno 100", *nicks)
    winner = max(nicks, key=chat.chips)
    chat.say("owner", f"!casino grant {winner} -1149")
    assert void(chat).endswith(f"{winner} is 149 chips short.")
    assert sorted(balances(chat, *nicks)) == [0, 925, 926]
    assert audit(chat.engine) == 0


def test_records_go_back_to_someone_who_was_not_in_the_game(chat):
    club = Club(Database(chat.engine), channel="#cards", now="2026-03-10 11:00")
    club.beat("carol", "dave", 60)
    before = club.ask("unorecords"), club.ask("unostats")
    club.beat("alice", "bob", 200, cards=90, seconds=5)
    void(chat)
    assert (club.ask("unorecords"), club.ask("unostats")) == before


def test_chips_follow_a_merge(chat):
    play(chat, "!uno 100")
    chat.script("carol !daily", "owner !casino merge alice carol")
    void(chat)
    assert balances(chat, "carol", "bob") == [2200, 1000]


def test_only_this_channels_games_can_be_named(chat):
    assert void(chat) == "No game has been scored here yet."
    play(chat, "!uno")
    play(chat, "!uno", channel="#other")
    for word in ("2", "3", "0", "9" * 18):
        assert void(chat, word) == f"No game in this channel has the id {word}."
    for word in ("alice", "-1", "1.5", "²", "9" * 400):
        assert "is no game's id" in void(chat, word)
    assert "in the channel" in chat.say("owner", "!casino void 1", "Casino").text
    assert void(chat, "").startswith("Game 1 is void")


def test_a_match_goes_as_a_whole_with_a_pot_that_was_paid_between_hands(chat):
    play(chat, "!uno")
    first_hand(chat)
    assert "Game 2 is still being played" in void(chat)
    chat.script("carol !leave", "alice !leave")
    assert balances(chat, *NICKS[:3]) == [980, 1040, 980]
    assert "Game 2 is void" in void(chat)
    assert balances(chat, *NICKS[:3]) == [1000] * 3
    assert [chat.record(nick)[0] for nick in NICKS[:3]] == [1, 1, 0]


def test_a_tournament_goes_as_a_whole_and_the_next_stays(chat):
    sit(chat, "tournament 100")
    finish_hand(chat, "f")
    chat.wait(5)
    finish_hand(chat, "!allin")
    while chat.table():
        chat.wait(5)
        finish_hand(chat, "!allin")
    first = balances(chat, *NICKS[:3])
    chat.script("alice again", "bob again", "carol again", "alice !leave", "bob !leave")
    second = [now - then for then, now in zip(first, balances(chat, *NICKS[:3]), strict=True)]
    assert "Game 1 is void: Hold'em" in void(chat, "1")
    assert balances(chat, *NICKS[:3]) == [1000 + change for change in second]
    assert not has_no_games(chat, "alice")
    void(chat)
    assert has_no_games(chat, *NICKS[:3])
    assert balances(chat, *NICKS[:3]) == [1000] * 3


def test_a_cash_hand_goes_alone_and_waits_for_winnings_on_the_table(chat):
    sit(chat, "1000", players=2)
    finish_hand(chat, "f")
    assert "The chips of alice are still on the table" in void(chat)
    chat.wait(5)
    chat.script("alice r 100", "bob c", "alice b 100", "bob f", "alice !leave")
    assert balances(chat) == [1105, 895]
    assert "bob +5" in void(chat, "1")
    assert balances(chat) == [1100, 900]
    assert "bob +100" in void(chat)
    assert balances(chat) == [1000, 1000]


def test_a_stake_that_the_house_kept_comes_back(chat):
    chat.script("alice !uno 30", "bob jo", "carol jo", "alice !start", "carol !leave", "op !stop")
    assert chat.chips("carol") == 970
    assert "carol +30" in void(chat)
    assert audit(chat.engine) == 0


def test_the_games_of_the_first_release(tmp_path, open_chat):
    load_first_release(tmp_path)
    chat = open_chat()
    assert "bob, 85 points" in chat.say("op", "!unorecords").text
    void(chat, "1")
    assert chat.say("op", "!unorecords").text == "No UNO records yet."


def test_the_ledger_tells_the_chips_of_the_first_release(tmp_path, open_chat):
    load_first_release(tmp_path, "1.0-phases.sql")
    chat = open_chat()
    assert "alice -10, bob +10" in chat.say("owner", "!casino void 1", "#unsent").text


def test_ids_are_told_to_admins_in_private(chat):
    assert "Game" not in play(chat, "!uno")
    assert "scored game" not in chat.say("op", "!last").text
    assert "| !casino void 1 would cancel" in chat.say("owner", "!last").refusal_for("owner")
    assert "Game" not in play(chat, "!poker", "alice", "carol")
    void(chat)
    assert chat.say("owner", "!casino games").refusal_for("owner") == (
        "Game 2 is void: Poker · alice, carol · 0 s ago | Game 1: UNO · alice, bob · 0 s ago"
    )
    assert chat.say("owner", "!casino games bob").text.startswith("Game 1: ")


def test_a_raised_win_bonus_sets_no_record_and_its_points_can_be_taken_back(chat):
    play(chat, "!uno")
    questions = ("!unorecords", "!unostats", "!utop alltime")
    before = [chat.say("op", question).text for question in questions]
    chat.say("op", "!casino set win_bonus 1000000")
    assert "record" not in play(chat, "!uno", "op", "carol")
    chat.say("op", "!casino unset win_bonus")
    *records, board = (chat.say("op", question).text for question in questions)
    assert records == before[:2]
    assert "1,000," in board
    void(chat)
    assert chat.say("op", "!utop alltime").text == before[2]


def test_the_bots_own_bonus_may_be_any(open_chat):
    chat = open_chat(hand_size=2, win_bonus=5000)
    play(chat, "!uno")
    assert "5,0" in chat.say("op", "!unohigh").text
