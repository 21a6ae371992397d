"""Hand after hand of blackjack on a real server, and what it takes to get from one to the next."""

import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path

from tests.support.live import PATIENCE, Live
from tests.support.rigs.client import BOT, Client, Heard
from tests.support.servers import ROOT


class Way(Enum):
    AGAIN = "again"
    START = "!blackjack, !join, !start"
    WAIT = "!blackjack, !join"


@dataclass
class Cost:
    commands: int = 0
    lines: int = 0
    seconds: list[float] = field(default_factory=list)
    """One for each hand."""


class Players:
    """The people at one table, who type to `target`."""

    def __init__(self, clients: Sequence[Client], target: str = "", think: float = 0) -> None:
        self.clients, self.target = clients, target or clients[0].channel
        self._think = think
        self._due: list[tuple[float, Client, str]] = []

    def plan(self, client: Client, command: str) -> None:
        self._due.append((time.perf_counter() + self._think, client, command))

    def type_what_is_due(self) -> None:
        while self._due and self._due[0][0] <= time.perf_counter():
            self.type(*self._due.pop(0)[1:])

    def type(self, client: Client, command: str) -> None:
        client.send(f"PRIVMSG {self.target} :{command}")

    def hear(self, client: Client, line: Heard) -> None:
        raise NotImplementedError


class Blackjack(Players):
    """All bet 10 and stand on two cards. The counting begins with the first hand's result."""

    def __init__(
        self, clients: Sequence[Client], way: Way, target: str = "", think: float = 0
    ) -> None:
        super().__init__(clients, target, think)
        self.hands = -1
        self.in_hands, self.between = Cost(), Cost()
        self.waits: list[float] = []
        """From each `!enough` to the line that answers it."""
        self._way, self._stage, self._since = way, Cost(), 0.0
        self._stood_at: float | None = None
        self.plan(clients[0], "!blackjack 10")

    def type(self, client: Client, command: str) -> None:
        super().type(client, command)
        self._stage.commands += 1
        if command == "!enough":
            self._stood_at = time.perf_counter()

    def hear(self, client: Client, line: Heard) -> None:
        if line.target == client.channel and client is not self.clients[0]:
            return
        if "Dealer:" in line.text and self._stage is self.between:
            self._enter(self.in_hands)
        self._stage.lines += 1
        if "Dealer:" not in line.text:
            self._sit_down(line.text)
            return
        if self._stood_at:
            self.waits.append(time.perf_counter() - self._stood_at)
            self._stood_at = None
        if turn := re.search(r"Turn: (\w+)", line.text):
            self.plan(next(c for c in self.clients if c.nick == turn[1]), "!enough")
            return
        self.hands += 1
        self._enter(self.between)
        if self._way is Way.AGAIN:
            for player in self.clients:
                self.plan(player, "again")
        else:
            self.plan(self.clients[0], "!blackjack 10")

    def _sit_down(self, text: str) -> None:
        if not (seats := re.search(r"opens blackjack|.*\((\d) of \d+ seats\)", text)):
            return
        if (seated := int(seats[1] or 1)) < len(self.clients):
            self.plan(self.clients[seated], "!join 10")
        elif self._way is Way.START or self.hands < 0:
            self.plan(self.clients[0], "!start")

    def _enter(self, stage: Cost) -> None:
        now = time.perf_counter()
        self._stage.seconds.append(now - self._since)
        self._stage, self._since = stage, now


@contextmanager
def casino(
    checkout: Path, kind: str, people: Sequence[int], throttled: bool = False
) -> Iterator[tuple[Live, list[list[Client]]]]:
    """A running bot, and a channel for each number of people."""
    with closing(Live(kind, throttled)) as live:
        live.checkout, live.is_rigged = checkout, checkout == ROOT  # computers never rest
        groups = [
            [live.dial(f"p{number}s{seat}", f"#table{number}") for seat in range(size)]
            for number, size in enumerate(people)
        ]
        clients = [client for group in groups for client in group]
        live.until(lambda: all(client.saw(client.nick, "JOIN") for client in clients))
        channels = [group[0].channel for group in groups]
        live.configure(channels=channels, core={"enable": "casino", "log_raw": "no"})
        live.start_bot(*clients)
        live.ask(clients[-1], "!chips", "has")
        yield live, groups


def play(live: Live, tables: Sequence[Players], is_done: Callable[[], bool]) -> None:
    table_of = {client: table for table in tables for client in table.clients}
    heard_at = time.monotonic()
    while not is_done():
        if time.monotonic() > heard_at + PATIENCE:
            raise TimeoutError(f"{BOT} fell silent after {tables[0].clients[0].heard[-3:]}")
        for table in tables:
            table.type_what_is_due()
        for client, line in live.poll(0.01):
            if table := table_of.get(client):
                heard_at = time.monotonic()
                table.hear(client, line)


def measure(checkout: Path, way: Way, hands: int) -> Iterator[Blackjack]:
    """A table of one and then a table of three, whose people answer at once."""
    with casino(checkout, "ngircd", (1, 3)) as (live, groups):
        for group in groups:
            table = Blackjack(group, way)
            play(live, [table], lambda table=table: table.hands == hands)
            yield table
