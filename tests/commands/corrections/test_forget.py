import gzip
import logging

import pytest

from sopel_casino.cli.main import main
from sopel_casino.store.database import Database
from tests.commands.corrections.support import columns_with, holds, load_first_release, play
from tests.scoreboard.club import Club
from tests.support.books import audit
from tests.support.chat import Lines
from tests.tables.series.support import finish_hand

NAMES = ("Zebedee", "zaccount", "Zold", "zalias", "zanyish")


@pytest.fixture
def chat(open_chat, tmp_path):
    return open_chat(hand_size=2, admins="zaccount", web_dir=tmp_path / "web")


def forget(chat, name, where="#cards"):
    return chat.say("owner", f"!casino forget {name} confirm", where).text


def leave_traces(chat, folder):
    """One person, under an old nick, an imported one, an account and two nicks while logged in."""
    club = Club(Database(chat.engine), channel="#cards")
    (scores := folder / "UnoScores-zold").write_text("Zold 3 900\nbob 1 40\n")
    club.take_in(scores)
    chat.bot.db.alias_nick("Zold", "zalias")
    chat.say("op", "!casino set web on")
    play(chat, "!uno 20", "zalias", "bob")
    chat.join("zanyish", account="zaccount")
    play(chat, "!poker 20", "zanyish", "bob", channel="#other")
    chat.rename("zanyish", "Zebedee")
    chat.script("owner !casino merge Zold Zebedee", "Zebedee !casino grant bob 5")
    chat.script("Zebedee !casino me words on", "Zebedee !notify")
    chat.script("Zebedee !holdem 300", "bob !join", "bob !start")
    finish_hand(chat, "c")
    chat.say("bob", "!leave")
    chat.say("Zebedee", "!blackjack 10", "Casino")
    chat.say("Zebedee", "!stand", "Casino")
    chat.script("bob !poker", "bob jo", "Zebedee jo", "bob !start")
    chat.refuse("#cards", only=lambda line: "again" in line.text)
    chat.script("bob !keep", "Zebedee !keep")
    chat.script("op !casino ban Zold", channel="#other")


def test_the_names_are_nowhere_afterwards(chat, tmp_path, caplog, capsys):
    leave_traces(chat, tmp_path)
    found = set().union(*(columns_with(chat.engine, name) for name in NAMES))
    assert found >= {
        *("players.name", "identities.name", "imported_totals.name", "imports.source"),
        *("ledger.reason", "proofs.words", "proofs.result", "unsent.text", "tables.body"),
        "bans.nick",
    }
    club = Club(Database(chat.engine), channel="#cards")
    bobs = chat.say("op", "!stats bob", "#other").text, club.ask("ustats bob alltime")
    caplog.set_level(logging.INFO)
    caplog.clear()

    assert "forget Zebedee confirm" in chat.say("owner", "!casino forget Zebedee", "#other").text
    assert columns_with(chat.engine, "zaccount")
    assert forget(chat, "zaccount", "Casino") == "The record is erased. 1 ban went with it."
    chat.accept("#cards")
    afterwards = chat.feed(":server MODE #cards -m") + chat.wait(3)
    assert (chat.say("op", "!stats bob", "#other").text, club.ask("ustats bob alltime")) == bobs
    audit(chat.engine)
    logged = caplog.text
    chat.restart()

    config = ("--config", str(chat.config_path))
    for kind in ("csv", "json", "html", "phh"):
        assert main(["export", "--channel", "#cards", "--format", kind, *config]) == 0
    dump = tmp_path / "dump.gz"
    assert main(["dump", "--out", str(dump), *config]) == 0
    written = [
        capsys.readouterr().out,
        (tmp_path / "web" / "cards.html").read_text("utf-8"),
        gzip.decompress(dump.read_bytes()).decode(),
    ]
    assert all("bob" in text for text in written)
    lines = "\n".join([*written, logged, Lines(afterwards).text]).splitlines()
    for name in NAMES:
        assert columns_with(chat.engine, name) == set()
        assert [line for line in lines if holds(line, name)] == []
    assert "by owner!user@host" in logged
    assert ": casino forget\n" in logged


def test_whoever_is_at_a_table_stays_until_it_closes(chat):
    chat.join("ally", account="alice")
    chat.script("ally !holdem 300", "bob !join", "carol !join", "ally !start")
    assert "The table in #cards still needs the name" in forget(chat, "alice")
    chat.say("ally", "!leave")
    for _ in range(2):
        finish_hand(chat, "f")
        chat.wait(5)
    assert "still needs the name" in forget(chat, "alice"), "the seed's proof has her nick"
    chat.script("bob !leave", "carol !leave")
    assert forget(chat, "alice") == "The record is erased."
    assert not columns_with(chat.engine, "ally")
    audit(chat.engine)


@pytest.mark.parametrize("name", ["al", "wins", "uno", "points"])
def test_a_common_word_or_part_of_a_name_erases_nothing_else(chat, name):
    play(chat, "!uno", name, "bob", channel="#other")
    play(chat, "!uno")
    asked = ("!last", "!fair", "!utop", "!unorecords")
    before = [chat.say("op", question).text for question in asked]
    assert forget(chat, name) == "The record is erased."
    assert [chat.say("op", question).text for question in asked] == before
    assert "no result" in chat.say("op", "!last", "#other").text


@pytest.mark.parametrize("name", ["net", "user"])
def test_a_name_that_is_part_of_a_host_frees_nobody_else(chat, name):
    chat.join("troll", host="user/troll")
    chat.join("spammer", host="dsl.spam.net")
    chat.join("lurker", host="user/lurker")
    for target in ("troll", "*!*@*.spam.net", "*!*@user/lurker"):
        chat.say("op", f"!casino ban {target}")
    chat.say(name, "!daily")
    assert forget(chat, name) == "The record is erased."
    chat.rename("troll", "llort")
    for nick in ("llort", "spammer", "lurker"):
        assert not chat.say(nick, "!uno").public


def test_the_ban_on_another_nick_stays_without_the_name_in_its_mask(chat):
    chat.join("troll", host="alice.users.example.org")
    chat.script("alice !daily", "op !casino ban troll")
    assert forget(chat, "alice") == "The record is erased."
    assert not columns_with(chat.engine, "alice")
    assert "troll" in chat.say("op", "!casino bans").text


def test_they_start_anew_and_their_old_games_can_still_be_voided(chat):
    play(chat, "!uno 100")
    loser, winner = sorted(("alice", "bob"), key=chat.chips)
    assert "Only an admin" in chat.say("op", f"!casino forget {loser} confirm").text
    forget(chat, loser)
    assert (chat.chips(loser), chat.record(loser)) == (1000, (0, 0, 0))
    assert "a forgotten player" in chat.say("owner", "!casino void").text
    assert (chat.chips(winner), audit(chat.engine)) == (1000, 100)


def test_a_namesake_is_pointed_out(chat):
    chat.join("robert", account="bob")
    chat.script("robert !daily", "bob !daily")
    assert "Another record" in forget(chat, "account:bob")
    assert chat.chips("bob") == 1200


def test_what_the_first_release_stored(tmp_path, open_chat):
    load_first_release(tmp_path)
    chat = open_chat()
    assert "still needs the name" in forget(chat, "alice")
    chat.now += 7 * 86400
    chat.restart()
    chat.wait(2)
    assert forget(chat, "alice") == "The record is erased."
    chat.runtime.casino.services.recount.wait()
    assert not columns_with(chat.engine, "alice")
    assert chat.record("bob") == (1, 1, 0)


def test_void_hide_and_forget_on_every_database(database_url, open_chat):
    chat = open_chat(name="other", core={"db_url": database_url}, hand_size=2)
    play(chat, "!uno 20", "Zoë", "bob")
    play(chat, "!uno 50", "Zoë", "bob")
    assert "+50" in chat.say("owner", "!casino void").text
    assert " | Game 1: UNO" in chat.say("owner", "!casino games bob").text
    chat.say("bob", "!casino me hide")
    assert "bob" not in chat.say("op", "!rich").text + chat.say("op", "!unorecords").text
    assert forget(chat, "Zoë") == "The record is erased."
    assert not columns_with(chat.engine, "Zoë")
    audit(chat.engine)
