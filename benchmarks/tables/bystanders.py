"""Two people play UNO on InspIRCd's defaults, while twenty others each send a command a second."""

import time
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path

from tests.support.chat import CHANNEL
from tests.support.live import Live
from tests.support.rigs.client import BOT, Client

BYSTANDERS = 20
THINKING_SECONDS = 2
ELSEWHERE = "#elsewhere"

AT_THE_TABLE = [
    (CHANNEL, command)
    for command in (
        *("!casino me words off", "!status", "!daily", "!join", "!utop", "!give alice 1"),
        *("!uno help", "!leave", "!cut banana", "!stats", "!uwait", "!chips", "!rich"),
    )
]
ALL_OVER = [
    *((CHANNEL, "!status"), (ELSEWHERE, "!poker"), (BOT, "!blackjack"), (ELSEWHERE, "!deal")),
    *((BOT, "!stand"), (ELSEWHERE, "!leave"), (BOT, "!chips"), (ELSEWHERE, "!cut banana")),
]
"""Also at private tables, and in and out of another channel's lobby."""


def answer_times(
    checkout: Path, commands: Sequence[tuple[str, str]], seconds: float, **server_options: object
) -> tuple[list[float], int]:
    """From each move to the last line of its answer; and how many lines the bystanders got."""
    live = Live("inspircd", throttled=True, **server_options)
    live.checkout = checkout
    try:
        alice, bob, *crowd = live.connect("alice", "bob", *(f"fan{n}" for n in range(BYSTANDERS)))
        for fan in crowd:
            fan.send(f"JOIN {ELSEWHERE}")
        live.configure(channels=(CHANNEL, ELSEWHERE), core={"enable": "casino", "log_raw": "no"})
        live.start_bot(alice)
        live.ask(alice, "!uno to 10000", "opens")
        live.ask(bob, "jo", "joins")
        alice.say("!start")
        times = _play(live, (alice, bob), crowd, commands, seconds)
        return times, sum(line.target == fan.nick for fan in crowd for line in fan.heard)
    finally:
        live.close()


def _play(
    live: Live,
    players: Sequence[Client],
    crowd: Sequence[Client],
    commands: Sequence[tuple[str, str]],
    seconds: float,
) -> list[float]:
    turns = cycle([(fan, islice(cycle(commands), n, None)) for n, fan in enumerate(crowd)])
    times: list[float] = []
    move: tuple[float, Client, str] | None = None
    moved_at = None
    crowd_at = start = time.perf_counter()
    while (now := time.perf_counter()) < start + seconds:
        while crowd_at <= now:
            fan, script = next(turns)
            fan.send("PRIVMSG {} :{}".format(*next(script)))
            crowd_at += 1 / len(crowd)
        if move and move[0] <= now:
            move[1].say(move[2])
            move, moved_at = None, now
        for client, line in live.poll(0.01):
            is_private, now = line.target == client.nick, time.perf_counter()
            command = client in players and is_private and client.player.respond(line.text, True)
            if moved_at and (command or (line.target == CHANNEL and "Match:" in line.text)):
                times.append(now - moved_at)
                moved_at = None
            if command:
                # Not in step with the server, which lets a line through on each full second.
                move = now + THINKING_SECONDS + len(times) % 7 / 7, client, command
    # A move that is still waiting counts too.
    return [*times, now - moved_at] if moved_at else times
