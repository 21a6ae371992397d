"""Three scripted players a table, playing UNO against a real bot on a real server."""

import heapq
import re
import time
from collections import Counter
from dataclasses import dataclass, field
from itertools import count, islice, product
from pathlib import Path
from string import ascii_lowercase

from tests.support.live import Live
from tests.support.rigs.client import BOT, Client, Heard

PLAYERS = 3
NICK_LETTERS = 3
BURST_SECONDS = 20
"""By then a throttled bot has spent the lines that a server allows at once."""


@dataclass
class Figures:
    lines: int = 0
    """All that the bot sent, public and private."""
    lobby_lines: int = 0
    public_characters: int = 0
    """From the deal to the result, as they read: without colour codes."""
    steady_lines_per_second: float = 0.0
    """Of those lines, after the first `BURST_SECONDS`."""
    turns: Counter[str] = field(default_factory=Counter)
    latencies: list[float] = field(default_factory=list)
    """In the order measured."""
    games: int = 0
    disconnects: int = 0
    kilobytes_per_table: float = 0.0


def percentile(values: list[float], fraction: float) -> float:
    return sorted(values)[min(len(values) - 1, int(len(values) * fraction))]


class _Table:
    def __init__(self, clients: list[Client], figures: Figures) -> None:
        self.clients, self.figures = clients, figures
        self._moved_at: float | None = None

    def sent(self, client: Client, command: str) -> None:
        client.say(command)
        is_move = command.split()[0] in ("pl", "dr", "pa", "co")
        self._moved_at = time.perf_counter() if is_move else None

    def react(self, client: Client, line: Heard) -> tuple[Client, str, bool] | None:
        """Who types what in answer, and whether they think first."""
        first = self.clients[0]
        if line.target != client.channel:
            self.figures.lines += 1
            command = client.player.respond(line.text, private=True)
            if command and "Your cards:" in line.text:
                self._end_turn()
            return (client, command, "Your cards:" in line.text) if command else None
        if client is not first:
            return None
        self.figures.lines += 1
        seats = re.search(r"opens UNO|\((\d) of \d+ seats\)\.$", line.text)
        self.figures.public_characters += 0 if seats else len(line.text)
        if re.search(r"\bwins\b", line.text):
            self.figures.games += 1
            self.figures.turns[first.channel] += 1
            self._moved_at = None
            return first, "!uno", True
        if seats:
            self.figures.lobby_lines += 1
            seated = int(seats[1] or 1)
            return (
                (first, "!start", False)
                if seated == PLAYERS
                else (self.clients[seated], "jo", False)
            )
        return None

    def _end_turn(self) -> None:
        # The bot sends the hand after the prompt, so it is the later of the two.
        if self._moved_at:
            self.figures.turns[self.clients[0].channel] += 1
            self.figures.latencies.append(time.perf_counter() - self._moved_at)
            self._moved_at = None


def measure(
    checkout: Path,
    kind: str,
    throttled: bool,
    tables: int,
    think: float,
    seconds: float,
    **server_options: object,
) -> Figures:
    """A player thinks once a turn, and answers a drawn card at once."""
    live, figures = Live(kind, throttled, **server_options), Figures()
    live.checkout, live.is_rigged = checkout, False
    try:
        channels = [f"#table{number}" for number in range(tables)]
        nicks = map("".join, product(ascii_lowercase, repeat=NICK_LETTERS))
        seats = {c: [live.dial(nick, c) for nick in islice(nicks, PLAYERS)] for c in channels}
        clients = [client for table in seats.values() for client in table]
        live.until(lambda: all(client.saw(client.nick, "JOIN") for client in clients))
        live.configure(channels=channels, core={"enable": "casino", "log_raw": "no"})
        live.start_bot(*clients)
        live.ask(seats[channels[-1]][0], "!chips", "has")
        idle = _kilobytes(live)

        playing = {channel: _Table(seats[channel], figures) for channel in channels}
        _play(live, playing, figures, think, seconds)
        figures.kilobytes_per_table = (_kilobytes(live) - idle) / tables
        figures.disconnects = clients[0].saw(BOT, "QUIT")
        figures.turns.update(dict.fromkeys(channels, 0))
        return figures
    finally:
        live.close()


def _play(
    live: Live, tables: dict[str, _Table], figures: Figures, think: float, seconds: float
) -> None:
    order, start = count(), time.perf_counter()
    # Tables open spread over ten thinking times, not all in the same instant.
    spread = 10 * think * (len(tables) > PLAYERS) / len(tables)
    due = [
        (start + place * spread, next(order), table.clients[0], "!uno")
        for place, table in enumerate(tables.values())
    ]
    burst = 0
    while (now := time.perf_counter()) < start + seconds:
        if now < start + BURST_SECONDS:
            burst = figures.lines
        while due and due[0][0] <= now:
            *_, client, command = heapq.heappop(due)
            tables[client.channel].sent(client, command)
        for client, line in live.poll(min(0.05, due[0][0] - now) if due else 0.05):
            if reaction := tables[client.channel].react(client, line):
                speaker, command, thinks = reaction
                at = time.perf_counter() + think * thinks
                heapq.heappush(due, (at, next(order), speaker, command))
    figures.steady_lines_per_second = (figures.lines - burst) / (seconds - BURST_SECONDS)


def _kilobytes(live: Live) -> int:
    status = Path(f"/proc/{live.process.pid}/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0])
