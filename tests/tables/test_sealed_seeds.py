"""A hold'em seed shows every folded hand, so it takes the word of all who sat."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sopel_casino.games.fairness import Proof
from tests.tables.series.support import finish_hand, sit

RELEASE = Path(__file__).parents[1] / "fixtures" / "releases" / "1.1.sql"


def test_the_seed_waits_for_everyone_who_sat_and_their_word_survives_a_restart(chat):
    sit(chat, players=2)
    seed = chat.table().round.seed
    chat.script("carol !join", "alice !fair", "bob !fair", "carol !fair last")
    finish_hand(chat, "f")
    chat.wait(5)
    chat.say("carol", "!leave")
    finish_hand(chat, "f")
    chat.wait(5)
    chat.script("op !stop", "owner !fair", "eve !fair last", "eve !last")
    assert "alice, bob and carol" in chat.say("eve", "!fair").text
    chat.script("alice !fair", "alice !fair", "eve !uno", "bob !fair last")
    chat.restart()
    assert "for carol." in chat.say("eve", "!fair last").text
    assert seed not in chat.heard.text
    assert seed in chat.say("carol", "!fair last").text
    assert seed in chat.say("eve", "!fair last").text


def test_a_stranger_on_a_players_nick_gives_no_word_for_them(chat):
    sit(chat, players=2)
    seed = chat.table().round.seed
    chat.script("op !stop", "alice !fair")
    chat.quit("bob")
    chat.join("bob", host="far.example")
    assert seed not in chat.say("bob", "!fair").text


def test_a_table_that_the_bot_had_to_close_keeps_its_seed_too(chat):
    sit(chat, players=2)
    seed = chat.table().round.seed
    assert "closed" in chat.restart(after=30 * 86400).text + chat.wait(2).text
    assert seed not in chat.script("eve !fair", "alice !fair").text
    assert seed in chat.say("bob", "!fair").text


def test_whoever_played_only_computers_needs_no_other_word(chat):
    chat.script("alice !holdem", "alice !start")
    seed = chat.table().round.seed
    assert seed not in chat.script("alice !stop", "eve !fair").text
    assert seed in chat.say("alice", "!fair").text


def test_a_proof_of_release_1_1_waits_for_the_players_that_it_noted(tmp_path, open_chat):
    seed = "5" * 64
    with closing(sqlite3.connect(tmp_path / "bot.db")) as database, database:
        database.executescript(RELEASE.read_text(encoding="utf-8"))
        [[dave]] = database.execute("SELECT id FROM casino_players WHERE name = 'dave'")
        for channel, deck in (("#shut", "holdem"), ("#open", "uno")):
            words = " ".join(Proof.of(seed, deck, ["dave", "holdem"], []).words())
            row = channel, words, str(dave)
            database.execute("INSERT INTO casino_proofs VALUES ('bot', ?, ?, NULL, ?)", row)
    chat = open_chat()
    assert seed in chat.say("eve", "!fair", "#open").text
    assert seed not in chat.say("eve", "!fair", "#shut").text
    chat.join("dave", "#shut", account="dave")
    assert seed in chat.say("dave", "!fair", "#shut").text
