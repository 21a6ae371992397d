"""Writes the database that later releases are tested against."""

import sqlite3
import sys
import tempfile
from pathlib import Path

from tests.support.chat import Chat


def main(target):
    with tempfile.TemporaryDirectory() as folder:
        chat = Chat(Path(folder))
        chat.accounts |= {"alice": "alice", "bob": "bob"}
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
        chat.stop()
        dump = sqlite3.connect(Path(folder, "bot.db")).iterdump()
        Path(target).write_text("\n".join(dump) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
