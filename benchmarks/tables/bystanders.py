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

Script = Sequence[tuple[str, str]]
"""What one bystander sends over and over, and to whom."""

_IN_THE_CHANNEL = [
    (CHANNEL, command)
    for command in (
        *("!casino me words off", "!status", "!daily", "!join", "!utop", "!give alice 1"),
        *("!uno help", "!leave", "!cut banana", "!stats", "!uwait", "!chips", "!rich"),
    )
]
_IN_A_LOBBY = [(ELSEWHERE, command) for command in ("!uno", "!uwait", "!leave", "!cut banana")]
_IN_PRIVATE = [(BOT, command) for command in ("!blackjack", "!stand", "!chips")]

AT_THE_TABLE = [_IN_THE_CHANNEL]
ALL_OVER = [_IN_THE_CHANNEL, _IN_A_LOBBY, _IN_PRIVATE]
"""Seven come and go in that lobby, so it never fills."""


def answer_times(
    checkout: Path, scripts: Sequence[Script], seconds: float, **server_options: object
) -> tuple[list[float], int]:
    """From each move to the last line of its answer; and how many lines the bystanders got."""
    live = Live("inspircd", throttled=True, **server_options)
    live.checkout, live.is_rigged = checkout, False
    try:
        alice, bob, *crowd = live.connect("alice", "bob", *(f"fan{n}" for n in range(BYSTANDERS)))
        for fan in crowd:
            fan.send(f"JOIN {ELSEWHERE}")
        # The other lobby never deals: its people would then be players, with an equal share.
        core = {"enable": "casino", "log_raw": "no"}
        live.configure(channels=(CHANNEL, ELSEWHERE), core=core, join_seconds=120)
        live.start_bot(alice)
        live.ask(alice, "!uno to 10000", "opens")
        live.ask(bob, "jo", "joins")
        alice.say("!start")
        times = _play(live, (alice, bob), crowd, scripts, seconds)
        return times, sum(line.target == fan.nick for fan in crowd for line in fan.heard)
    finally:
        live.close()


def _play(
    live: Live,
    players: Sequence[Client],
    crowd: Sequence[Client],
    scripts: Sequence[Script],
    seconds: float,
) -> list[float]:
    own = (islice(cycle(script), n, None) for n, script in enumerate(cycle(scripts)))
    turns = cycle(list(zip(crowd, own, strict=False)))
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
