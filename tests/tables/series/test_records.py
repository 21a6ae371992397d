"""What a table leaves behind: proofs, hand histories and scores."""

import csv
import io
import json
import re
import time

import pytest

from sopel_casino.cli.main import main
from tests.support import fairness_manual
from tests.tables.series.support import CARD, finish_hand, sit, skip_ahead, written_hands


@pytest.fixture
def run(capsys):
    def run_command(*words):
        assert main(list(map(str, words))) == 0
        out, err = capsys.readouterr()
        assert not err
        return out

    return run_command


@pytest.fixture
def export(chat, run, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: chat.now)
    words = ("export", "-c", chat.config_path, "--channel", "#cards", "--format")
    return lambda *more: run(*words, *more)


def play_evening(chat):
    """A showdown, a hand that is shown after it won, and side pots."""
    chat.script("alice !holdem 500", "bob !join 300", "carol !join 200", "alice !start")
    finish_hand(chat)
    chat.wait(5)
    chat.script("carol f", "alice f", "bob !show")
    chat.wait(5)
    chat.script("alice !raise to 400", "bob c", "carol c")


def test_the_seed_stays_secret_until_the_table_closes_and_then_gives_every_hand(chat, run):
    chat.refuse("dave", 716)
    sit(chat, players=4)
    seed = chat.table().round.seed
    assert "The hand is void" in skip_ahead(chat, 120).text
    chat.wait(1)
    hands = []
    for _ in range(3):
        seats = [seat.nick for seat in chat.table().dealt_seats]
        held = [set(re.findall(CARD, chat.say(nick, "!hand").text)) for nick in seats]
        number = int(re.findall(r"Hand (\d+):", chat.heard.text)[-1])
        board = re.findall(CARD, finish_hand(chat).public.text.rpartition("Board:")[2])[:5]
        hands.append((number, held, board))
        chat.script("bob !fair", "bob !fair last", "bob !last")
        chat.wait(5)
    assert seed not in chat.heard.text
    chat.script("op !stop", "alice !fair", "carol !fair", "dave !fair")
    words = chat.say("bob", "!fair").text.partition("sopel-casino ")[2].split()
    for number, held, board in hands:
        cards = re.findall(CARD, run(*words, "--hand", number))
        assert cards == [f"[{card}]" for card in fairness_manual.deck(words[1:], number)]
        assert [set(cards[at : at + 2]) for at in (0, 2, 4)] == held
        assert cards[6:11] == board


def test_a_history_gains_a_hand_only_when_it_is_shown(chat):
    sit(chat)
    assert written_hands(chat.engine) == []
    chat.script("bob f", "carol f")
    assert written_hands(chat.engine)[0].count("????") == 3
    assert "You can show" in chat.say("bob", "!show").refusal_for("bob")
    assert chat.say("alice", "!show").text == "alice shows [10♥] [2♠]: ten high"
    [text] = written_hands(chat.engine)
    assert '"d dh p1 ????", "d dh p2 Th2s", "d dh p3 ????"' in text.replace("2sTh", "Th2s")


def test_replay_and_pokerkit_end_exported_hands_with_the_stacks_of_the_table(
    chat, run, export, tmp_path
):
    play_evening(chat)
    told = [
        [int(n.replace(",", "")) for n in re.findall(r"\d[\d,]*\d|\d", stacks)]
        for stacks in re.findall(r"Stacks: ([^|]*)", chat.heard.text)
    ]
    assert len(told) == 3
    stream, folder = tmp_path / "all.phhs", tmp_path / "hands"
    stream.write_text(export("phh"), encoding="utf-8")
    folder.mkdir()
    export("phh", "--out", folder)
    files = sorted(folder.iterdir())
    for paths in ([stream], files):
        lines = run("replay", "--json", *paths).splitlines()
        assert [json.loads(line)["finishing_stacks"] for line in lines] == told

    reader = pytest.importorskip("pokerkit", reason="it needs Python 3.11").HandHistory
    from_stream = reader.load_all(io.BytesIO(stream.read_bytes()))
    from_files = (reader.load(io.BytesIO(path.read_bytes())) for path in files)
    for hands in (from_stream, from_files):
        assert [list(hand)[-1].stacks for hand in hands] == told


def test_the_boards_and_exports_count_hands_big_blinds_and_pots(chat, export):
    sit(chat)
    chat.script("bob !allin", "carol c", "alice f")
    assert "1. bob 51.00 · 2. alice -1.00 · 3. carol -50.00" in chat.say("op", "!holdem top").text
    for when in ("", "current"):
        assert ": 1 hand · 0 tournaments" in chat.say("op", f"!holdem stats {when}").text
    assert "Biggest pot: bob, 1,010 chips" in chat.say("op", "!holdem stats").text
    assert chat.say("op", "!holdem stats Bob").text.replace("\u200b", "") == (
        "bob at hold'em, all time: +51.00 big blinds · 1 hand · biggest pot: 1,010 chips · "
        "0 tournaments won · 0 tournament points · place 1 of 3"
    )
    assert "nothing played" in chat.say("op", "!holdem stats bob last").text
    assert "a player's nick" in chat.say("op", "!holdem stats nobody").text
    wanted = {"player": "bob", "plays": 1, "net_big_blinds": 51.0, "biggest_pot": 1010}
    best = json.loads(export("json"))["games"]["holdem"]["boards"]["alltime"]["rows"][0]
    assert wanted.items() <= best.items()
    row = next(r for r in csv.DictReader(io.StringIO(export("csv"))) if r["player"] == "bob")
    assert (float(row["net_big_blinds"]), row["tournaments_won"]) == (51, "0")
    assert "Net big blinds" in export("html")


def test_the_last_hand_is_retold_with_cards_that_were_shown_after_it(chat):
    sit(chat)
    chat.script("bob f", "carol f")
    before = chat.say("op", "!last").text
    shown = chat.say("alice", "!show").text
    assert shown not in before
    assert chat.say("op", "!last").text == before.replace("| alice wins", f"| {shown} | alice wins")
    assert shown in chat.say("op", "!last").text
