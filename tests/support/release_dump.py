"""Writes the database that later releases are tested against, and its dump."""

import sqlite3
import sys
import tempfile
from pathlib import Path

from sopel_casino.cli.main import main as sopel_casino
from tests.support.bridges import Bridge
from tests.support.chat import Chat
from tests.tables.series.support import finish_hand, skip_ahead
from tests.tournaments.support import begin, finish

OLD_SCORES = Path(__file__).parents[1] / "fixtures" / "scores" / "marky" / "UnoScores"


def single_games(chat):
    chat.script("alice !daily", "bob !casino me message")
    chat.play_out(chat.script("alice !uno", "bob jo", "alice !start"))
    chat.bot_joins("#uno")
    chat.say("op", "!casino set hand_size 5", "#uno")
    for channel, opener in (
        ("#uno", "!uno official"),
        ("#blackjack", "!blackjack"),
        ("#duel", "!blackjack duel"),
        ("#poker", "!poker"),
        ("#lobby", "!uno"),
    ):
        chat.script(f"alice {opener} 20", "alice !join", "bob !join 20", channel=channel)
        if channel != "#lobby":
            chat.say("alice", "!start", channel)
        assert chat.table(channel), f"the game in {channel} ended at the deal"
    chat.say(chat.awaited("#uno"), "dr", "#uno")
    chat.say("alice", "!draw 14", "#poker")
    chat.say("bob", "!cut word", "#lobby")


def corrections(chat):
    for _ in range(2):
        chat.play_out(chat.script("carol !uno 30", "erin jo", "carol !start"))
    chat.join("mallory")
    chat.script("owner !casino void last", "erin !casino me hide", "op !casino ban mallory")
    chat.bot_joins("#karten")
    chat.script("op !casino set language de", "erin !casino me language fr", channel="#karten")
    sopel_casino(["import", str(OLD_SCORES), "--channel", "#cards", "-c", str(chat.config_path)])


def series(chat):
    chat.script("carol !holdem 300", "dave jo", "carol !start")
    finish_hand(chat)
    skip_ahead(chat, 6)
    chat.say(chat.awaited(), "r 20")
    chat.script("carol !holdem tournament 40", "dave jo", "carol !start", channel="#tournament")
    chat.say(chat.awaited("#tournament"), "!fold", "#tournament")
    chat.script("carol !uno mixed to 2 25", "dave jo", "carol !start", "erin jo", channel="#match")
    chat.script("carol !blackjack 10", "carol !start", "carol !auto 3", channel="#auto")
    chat.say("dave", "!blackjack 15", "Casino")


def past_tournament(chat):
    chat.say("op", "!casino set hand_size 2")
    begin(chat, "uno 10", 4)
    finish(chat)


def card_night(chat):
    chat.script("op !tournament holdem 50 every friday 20:00", "zed !enter")
    begin(chat, "uno 100", 8)
    chat.say("op", "!casino unset hand_size")


def several_tables(chat):
    chat.script("fay !uno slow 30", "gus jo", "fay !start", channel="#room")
    bridge = Bridge(chat, channel="#room").trusted()
    for line in ("!poker 10", "!daily"):
        bridge.say("Dana Smith", line)
    chat.script("fay !join poker", "fay !start", "gus !blackjack 40", "gus !start", channel="#room")


def main(target):
    with tempfile.TemporaryDirectory() as folder:
        chat = Chat(Path(folder))
        chat.accounts |= {name: name for name in ("alice", "bob", "carol", "dave", "erin")}
        past_tournament(chat)
        single_games(chat)
        corrections(chat)
        card_night(chat)
        series(chat)
        several_tables(chat)
        chat.stop()
        Path(folder, "bot.casino-stopped").unlink()  # the dump would name this folder
        dump = sqlite3.connect(Path(folder, "bot.db")).iterdump()
        target.write_text("\n".join(dump) + "\n", encoding="utf-8")
        sopel_casino(
            ["dump", "--out", str(target.with_suffix(".dump")), "-c", str(chat.config_path)]
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
