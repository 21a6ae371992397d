"""Writes a database with a table of every game in every phase, each in a channel of its own.

Run it as a file, with the release to be recorded on PYTHONPATH.
"""

import sqlite3
import sys
import tempfile
from itertools import product
from pathlib import Path

from tests.support.chat import Chat
from tests.support.player import Player

OPENERS = {"uno": "!uno", "blackjack": "!blackjack", "duel": "!blackjack duel", "poker": "!poker"}
PHASES = ("lobby", "running", "paused")
STAKES = {"free": "", "staked": "10"}


def seat(chat, channel, opener, stake="", others=("bob",)):
    joins = (f"{nick} !join {stake}" for nick in ("alice", *others))
    chat.script(f"alice {opener} {stake}", *joins, channel=channel)


def deal(chat, channel, opener, stake="", others=("bob",)):
    seat(chat, channel, opener, stake, others)
    said = chat.say("alice", "!start", channel)
    assert chat.table(channel), f"the game in {channel} ended at the deal"
    return said


def play_uno_until(chat, channel, opener, is_reached, reword=str):
    while not (chat.table(channel) and is_reached(chat.table(channel).state)):
        if not chat.table(channel):
            deal(chat, channel, opener)
        mover = chat.awaited(channel)
        ((_, move),) = chat.answers(chat.say(mover, "ca", channel), [Player(mover)], channel)
        chat.say(mover, reword(move), channel)


def every_phase(chat):
    for game, phase, money in product(OPENERS, PHASES, STAKES):
        channel = f"#{game}-{phase}-{money}"
        (seat if phase == "lobby" else deal)(chat, channel, OPENERS[game], STAKES[money])
        if phase == "paused":
            chat.say("op", "!upause", channel)


def odd_moments(chat):
    for game, opener in OPENERS.items():
        deal(chat, f"#{game}-leaver", opener, "10", ("carol", "bob"))
        chat.say("carol", "!leave", f"#{game}-leaver")
    chat.script("alice !uno", "alice !aijoin simple", channel="#computer-lobby")
    deal(chat, "#computer-running", "!uno", others=())
    play_uno_until(
        chat, "#colour", "!uno", lambda s: s.owes_colour, lambda move: move.replace(" blue", "")
    )
    play_uno_until(chat, "#challenge", "!uno official", lambda state: state.attack)
    deal(chat, "#absent", "!uno", "10", ("bob", "dave"))
    chat.quit("dave")
    deal(chat, "#unsent", "!uno", "10")
    chat.wait(1)
    chat.runtime.network.outbox.close()
    chat.bot.on_message(chat.line("bob", "!leave", "#unsent"))


def main(target):
    with tempfile.TemporaryDirectory() as folder:
        chat = Chat(Path(folder), hand_size=3)
        chat.join("alice", account="alice")
        for nick in ("bob", "carol", "dave"):
            chat.join(nick, host=f"{nick}.test")
        chat.seeds = iter(range(100, 1000))
        every_phase(chat)
        odd_moments(chat)
        chat.stop()
        dump = sqlite3.connect(Path(folder, "bot.db")).iterdump()
        Path(target).write_text("\n".join(dump) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
